categories:
  terraform_config_invalid:
    description: The Terraform configuration is invalid.
    family: config
    rootCause: code_change
    advice: Run `terraform validate` or `tofu validate` on this commit, with the job's variables and version.
    patterns:
      - match: '^(?:│ )?Error: (?:Reference to undeclared |Unsupported (?:argument|attribute|block type|(?:Terraform|OpenTofu) Core version)|Missing required argument|No value for required variable|Invalid (?:reference|value for|function argument|index|expression|count argument|for_each argument|resource type|block definition|template interpolation)|Duplicate (?:resource|variable|output|module)|Incorrect attribute value type|Argument or block definition required|Unclosed configuration block|Error in function call|Call to unknown function|Insufficient \w+ blocks)'
        followedBy: '^│? +(?:on \S+ line \d+|with \S+,$)'
      - "^│ Error: (?:Cycle: |No value for required variable)"
    commands: ['\b(?:terraform|tofu) validate\b']
    examples:
      match:
        - |
          │ Error: Reference to undeclared input variable
          │
          │   on main.tf line 1, in output "name":
      noMatch: ["Success! The configuration is valid.", "Error: Invalid value for '--port'"]
  terraform_init_failed:
    description: Terraform could not get a provider or module in the version asked for.
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `init -upgrade`, and commit `.terraform.lock.hcl` with checksums for the runner's platform.
    patterns:
      - "^(?:│ )?Error: (?:Inconsistent dependency lock file|Required plugins are not installed|Module not installed|Unreadable module directory|Incompatible provider version|Unresolvable module version constraint)"
      # A network error below these is the better answer.
      - match: "^(?:│ )?Error: Failed to (?:query available provider packages|install provider|download module|resolve provider packages)"
        strength: symptom
    commands: ['\b(?:terraform|tofu|terragrunt) init\b']
    examples:
      match: ["│ Error: Inconsistent dependency lock file"]
      noMatch: ["Terraform has been successfully initialized!"]
  terraform_backend_error:
    description: Terraform could not use its state backend.
    family: config
    rootCause: ci_config
    strength: symptom
    advice: Check the backend's address and credentials, and that `init` runs in this job.
    patterns:
      - "Error: (?:Backend (?:initialization required|configuration changed))"
      - match: "Error: (?:Failed to get existing workspaces|Error (?:loading|refreshing) state|Failed to (?:load|save) state)"
        strength: generic
    examples:
      match: ['│ Error: Backend initialization required, please run "terraform init"']
      noMatch: ["Initializing the backend..."]
  infrastructure_state_locked:
    description: Another run holds the lock on the infrastructure's state.
    family: deploy
    rootCause: infrastructure
    transient: true
    advice: Retry when that run is done, or release the lock if it died; a `resource_group` prevents overlaps.
    patterns:
      - "Error(?:: Error)? (?:acquiring the state lock|locking state)|error: the stack is currently locked by |Conflict: Another update is currently in progress|_IN_PROGRESS state and can ?not be updated"
    examples:
      match: ["│ Error: Error acquiring the state lock", "error: the stack is currently locked by 1 lock(s)."]
      noMatch: ["Acquiring state lock. This may take a few moments..."]
  terraform_plan_stale:
    description: The state changed after the saved Terraform plan was made.
    family: deploy
    rootCause: ci_config
    advice: Run the plan job again before applying; retrying only this job cannot work.
    patterns:
      - "Error: Saved plan (?:is stale|does not match the given state)"
    examples:
      match: ["│ Error: Saved plan is stale"]
      noMatch: ["Saved the plan to: plan.cache"]
  terraform_apply_failed:
    description: Terraform could not plan or change a resource.
    family: deploy
    rootCause: unknown
    strength: symptom
    advice: Read the provider's error for the resource named, and plan again, since part of the change may be applied.
    patterns:
      - match: "^(?:│ )?Error: "
        followedBy: '^│? {2,3}with [\w-]+\.\S.{0,300},$'
      - "^(?:│ )?Error: (?:Instance cannot be destroyed|Provider produced inconsistent |Error applying plan)"
    commands: ['\b(?:terraform|tofu|terragrunt) (?:apply|plan|destroy|run-all)\b']
    examples:
      match:
        - |
          │ Error: creating S3 Bucket (assets): BucketAlreadyExists
          │
          │   with aws_s3_bucket.assets,
      noMatch: ["Apply complete! Resources: 1 added, 0 changed, 1 destroyed."]
  terraform_lint_findings:
    description: Terraform files are not formatted, or TFLint reported issues.
    family: lint
    rootCause: static_analysis
    advice: Run `terraform fmt -recursive` and `tflint` on this commit.
    patterns:
      - match: '^(?<file>[\w./-]+\.(?:tf|tfvars|tofu))$'
        command: '\b(?:terraform|tofu) fmt\b'
      - '^--- old/(?<file>\S+\.(?:tf|tfvars|tofu))$'
      - match: '^(?:Error|Warning|Notice): .{1,300} \((?:terraform|aws|google|azurerm)_\w+\)$'
        with: ['^\d+ issue\(s\) found:']
    commands: ['\b(?:terraform|tofu) fmt\b|\btflint\b']
    examples:
      match:
        - "--- old/main.tf"
        - |
          1 issue(s) found:

          Warning: variable "name" is declared but not used (terraform_unused_declarations)
      noMatch: ["--- a/main.tf"]
  pulumi_update_failed:
    description: Pulumi could not preview or update the stack.
    family: deploy
    rootCause: unknown
    strength: symptom
    advice: Read the first entry under "Diagnostics", and run `pulumi preview` on this commit.
    patterns:
      - match: "^ {4}error: (?!(?:update|preview) failed$)"
        with: ["^Diagnostics:$", "pulumi:pulumi:Stack"]
        linesBefore: 1
      - "^error: (?:no stack named '|getting secrets manager: |PULUMI_ACCESS_TOKEN must be set)"
    summaries:
      - match: "^ *error: (?:update|preview) failed$"
        strength: generic
    commands: ['\bpulumi (?:up|preview|destroy|refresh)\b']
    examples:
      match:
        - |
          Diagnostics:
            pulumi:pulumi:Stack (app-production):
              error: Missing required configuration variable 'app:domain'
      noMatch: ["    3 unchanged"]
