categories:
  cluster_unreachable:
    description: The Kubernetes API server did not answer.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry; if it fails again, check the cluster and its agent.
    patterns:
      - match: '^Unable to connect to the server: |^The connection to the server \S+ was refused|[Kk]ubernetes cluster unreachable: |failed to download openapi: Get |^Error from server(?: \(ServiceUnavailable\)|: etcdserver: )'
        unless: "localhost:8080|credentials|x509|invalid configuration"
      - "etcdserver: (?:request timed out|leader changed|too many requests|no leader)|the server is currently unable to handle the request|the server was unable to return a response in the time|failed calling webhook .*(?:connection refused|deadline exceeded|no endpoints available)|http2: client connection lost"
    lasting:
      when: '\b(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b'
      advice: The kubeconfig points at this job's own container. Give it the cluster's real address.
    examples:
      match: ["Unable to connect to the server: dial tcp 192.0.2.1:6443: i/o timeout"]
      noMatch: ["The connection to the server localhost:8080 was refused - did you specify the right host or port?"]
  kubeconfig_missing:
    description: The job has no Kubernetes context to work with.
    family: config
    rootCause: ci_config
    advice: Check `KUBECONFIG`, the context's name, and that the agent's `ci_access` includes this project.
    patterns:
      # Without a configuration, the clients fall back on this address.
      - 'The connection to the server localhost:8080 was refused|(?:cluster unreachable|download openapi): Get "?http://localhost:8080/'
      - '^error: (?:no context exists with the name|current-context is not set|context "\S+" does not exist|error loading config file)|invalid configuration: no configuration has been provided'
    examples:
      match:
        - 'error: no context exists with the name: "acme/app:production"'
        - "The connection to the server localhost:8080 was refused - did you specify the right host or port?"
      noMatch: ['Switched to context "acme/app:production".']
  cluster_access_denied:
    description: The cluster rejected the job's credentials, or they lack a permission.
    family: auth
    rootCause: ci_config
    advice: Renew the credentials, or grant the verb and resource named to the job's service account.
    patterns:
      - 'You must be logged in to the server|is forbidden: User \\?"[^"]{1,300}" cannot '
      - "the server has asked for the client to provide credentials|getting credentials: exec: "
      - match: '^Error from server \(Forbidden\): '
        unless: "exceeded quota|admission webhook|violates PodSecurity"
    examples:
      match:
        - "error: You must be logged in to the server (Unauthorized)"
        - 'Error: UPGRADE FAILED: secrets is forbidden: User "system:serviceaccount:ci:deploy" cannot list resource "secrets"'
      noMatch: ["role.rbac.authorization.k8s.io/deploy unchanged"]
  manifest_rejected:
    description: The cluster rejected a Kubernetes manifest.
    family: deploy
    rootCause: code_change
    advice: Reproduce it with `kubectl apply --dry-run=server`; an immutable field needs the object recreated.
    patterns:
      - 'admission webhook \\?"[^"]{1,200}" denied the request|: field is immutable|no matches for kind \\?"|strict decoding error: |is forbidden: (?:exceeded quota|violates PodSecurity)|^The \w+ "[^"]{1,260}" is invalid|" is invalid: (?:spec|metadata|data)[.:[]|^Error from server \((?:Invalid|BadRequest)\): error when |Apply failed with \d+ conflicts?'
      - match: "error validating data: "
        unless: "failed to download openapi"
      - match: '^Error from server \((?:NotFound|AlreadyExists|Conflict)\): '
        strength: symptom
    commands: ['\b(?:kubectl|oc) (?:apply|create|patch|replace|set)\b']
    examples:
      match: ['The Deployment "web" is invalid: spec.selector: Invalid value: {}: field is immutable']
      noMatch: ["deployment.apps/web configured"]
  manifest_build_failed:
    description: The Kubernetes manifests could not be built, or failed validation.
    family: config
    rootCause: code_change
    advice: Run `kustomize build` or the validator on this commit, and check the path named.
    patterns:
      - "^[Ee]rror: (?:accumulating (?:resources|components): |unable to find one of 'kustomization|no matches for Id |no resource matches strategic merge patch|invalid Kustomization: )"
      - '^(?<file>\S+) - \w+ \S+ is invalid: '
    summaries:
      - '^Summary: \d+ resources? found .{1,60} Invalid: [1-9]'
    commands: ['\b(?:kustomize|kubeconform)\b']
    examples:
      match:
        - "Error: accumulating resources: accumulation err='accumulating resources from 'web.yaml': no such file or directory'"
      noMatch: ["Summary: 4 resources found in 2 files - Valid: 4, Invalid: 0, Errors: 0, Skipped: 0"]
  rollout_not_ready:
    description: The deployed workload did not become ready in time.
    family: deploy
    rootCause: unknown
    advice: Read the new pods' events and logs; they are crashing, unscheduled or failing a probe.
    patterns:
      - 'exceeded its progress deadline|^error: timed out waiting for the condition|resource (?:not ready, name: |\S+ not ready\. status: )'
      - '^Error: (?:(?:UPGRADE|INSTALLATION) FAILED: |release \S+ failed).{0,300}(?:timed out waiting for the condition|context deadline exceeded)'
      - match: '^\S+ +\d+/\d+ +(?:Init:)?(?:CrashLoopBackOff|ImagePullBackOff|ErrImagePull|CreateContainerConfigError) '
        strength: generic
    commands: ['\bkubectl\b.{0,200} (?:rollout|wait)\b']
    examples:
      match:
        - 'error: deployment "web" exceeded its progress deadline'
        - "Error: UPGRADE FAILED: context deadline exceeded"
      noMatch: ['deployment "web" successfully rolled out']
  helm_chart_invalid:
    description: A Helm chart does not render, or fails `helm lint`.
    family: config
    rootCause: code_change
    advice: Run `helm template --debug` with the job's values.
    patterns:
      - '^Error: (?:(?:UPGRADE|INSTALLATION) FAILED: )?(?:YAML parse error on |(?:parse|execution) error at \(|template: \S+/templates/|\S+/templates/\S+:\d+|values don''t meet the specifications of the schema)'
      - '^\[ERROR\] (?:templates/\S*|Chart\.yaml|values\.yaml): '
    summaries:
      - '\d chart\(s\) linted, [1-9]\d* chart\(s\) failed'
    commands: ['\bhelm (?:lint|template)\b']
    examples:
      match:
        - "Error: YAML parse error on app/templates/web.yaml: error converting YAML to JSON: yaml: line 9: did not find expected key"
      noMatch: ["1 chart(s) linted, 0 chart(s) failed"]
  helm_dependency_missing:
    description: Helm could not get a chart or one of its dependencies.
    family: dependency
    rootCause: dependency_upgrade
    advice: Add the repository, run `helm dependency update`, and check that the version is still published.
    patterns:
      - 'found in Chart\.yaml, but missing in charts/|\(Chart\.lock\) is out of sync with|Error: no (?:repository definition for|cached repo)|chart "\S+" (?:version "\S+"|matching \S*) not found in|can''t get a valid version for '
      - match: "is not a valid chart repository or cannot be reached"
        unless: 'dial tcp|timeout|\b(?:5\d\d|40[13]) [A-Z]'
    examples:
      match: ["Error: found in Chart.yaml, but missing in charts/ directory: db"]
      noMatch: ["Saving 2 charts"]
  helm_release_stuck:
    description: The Helm release is held by another operation, or by one that was interrupted.
    family: deploy
    rootCause: infrastructure
    advice: If no deployment is running, `helm rollback` the release; a `resource_group` keeps jobs from overlapping.
    patterns:
      - 'another operation \(install/upgrade/rollback\) is in progress|UPGRADE FAILED: "\S+" has no deployed releases|cannot re-?use a name that is still in use'
    examples:
      match: ["Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress"]
      noMatch: ["STATUS: deployed"]
  helm_release_failed:
    description: Helm could not install or upgrade the release.
    family: deploy
    rootCause: unknown
    strength: generic
    advice: Look at `helm history`, and at the hook or object that the error names.
    patterns:
      - match: "^Error: .{0,200}(?:(?:pre|post)-(?:install|upgrade)(?: hooks failed)?: .{0,200}BackoffLimitExceeded|cannot be imported into the current release)"
        strength: specific
      - "^Error: (?:UPGRADE|INSTALLATION) FAILED: "
    commands: ['\bhelm (?:upgrade|install)\b|\bhelmfile\b']
    examples:
      match: ["Error: UPGRADE FAILED: pre-upgrade hooks failed: job migrate failed: BackoffLimitExceeded"]
      noMatch: ['Release "web" has been upgraded. Happy Helming!']
  flux_reconciliation_failed:
    description: Flux could not apply a Kustomization or Helm release.
    family: deploy
    rootCause: code_change
    advice: Run `flux events` for the object named, and `flux diff` on this commit.
    patterns:
      - "(?:Kustomization|HelmRelease|GitRepository) reconciliation failed"
    commands: ['\bflux reconcile\b']
    examples:
      match: ["✗ Kustomization reconciliation failed: Deployment/web dry-run failed"]
      noMatch: ["✔ applied revision main@sha1:1a2b"]
  argocd_sync_failed:
    description: Argo CD could not bring the application to a synced, healthy state.
    family: deploy
    rootCause: code_change
    advice: Open the application in Argo CD, and look at the resource that is degraded or out of sync.
    patterns:
      - 'Operation has completed with phase: (?:Failed|Error)|timed out \(\d+s\) waiting for app |health state has transitioned from \w+ to Degraded|code = FailedPrecondition desc = another operation is already in progress'
      - match: "one or more (?:objects failed to apply|synchronization tasks (?:are not valid|completed unsuccessfully))"
        strength: symptom
    commands: ['\bargocd app\b']
    examples:
      match: ['level=fatal msg="Operation has completed with phase: Failed"']
      noMatch: ["Phase:              Succeeded"]
