tools:
  terraform: { from: conda-forge, version: terraform --version }
  tofu: { from: conda-forge opentofu, version: tofu --version }
  tflint: { from: conda-forge, version: tflint --version }

projects:
  stack:
    files:
      main.tf: |
        variable "replicas" {
          type    = number
          default = 2
        }

        resource "terraform_data" "app" {
          input = var.replicas
        }
  remote-state:
    env:
      TF_HTTP_ADDRESS: "https://gitlab.example.com/api/v4/projects/7/terraform/state/production"
      TF_HTTP_LOCK_ADDRESS: "https://gitlab.example.com/api/v4/projects/7/terraform/state/production/lock"
      TF_HTTP_RETRY_WAIT_MAX: "1"
    files:
      main.tf: |
        terraform {
          backend "http" {}
        }

        resource "terraform_data" "app" {}

recipes:
  terraform-undeclared-variable:
    batch: 1
    tool: terraform
    project: stack
    files:
      outputs.tf: |
        output "region" {
          value = var.region
        }
    run:
      - terraform init
      - terraform validate
    family: config
    line: "Error: Reference"

  tofu-state-locked:
    batch: 1
    tool: tofu
    project: remote-state
    stub: { ^LOCK: [409, { ID: 6d1c0f5e, Operation: OperationTypeApply, Who: ci@runner-2 }] }
    run:
      - tofu init
      - tofu plan -out=plan.cache
    family: deploy
    transient: true
    line: "Error acquiring"

  terraform-fmt:
    batch: 2
    tool: terraform
    project: stack
    files:
      outputs.tf: |
        output "replicas" {
        value=var.replicas
        }
    run: terraform fmt -check -diff -recursive
    family: lint
    line: ["^outputs.tf", '^\$ terraform']

  terraform-state-unauthorized:
    batch: 2
    tool: terraform
    project: remote-state
    stub: { .: 401 }
    run: terraform init
    family: auth
    line: "requires auth"

  tofu-provider-registry-502:
    batch: 2
    tool: tofu
    files:
      main.tf: |
        terraform {
          required_providers {
            cloud = { source = "packages.example.com/acme/cloud" }
          }
        }
    stub: { well-known: [200, { providers.v1: /v1/providers/ }], .: 502 }
    run: tofu init
    family: network
    transient: true
    line: ["Error: Failed", "502|request failed"]

  tflint-unused-variable:
    batch: 3
    tool: tflint
    project: stack
    files:
      variables.tf: |
        variable "region" {}
    run: tflint
    family: lint
    line: "Warning"

  terraform-stale-plan:
    batch: 3
    tool: terraform
    project: stack
    setup: terraform init && terraform plan -out=plan.cache && terraform apply -auto-approve -var replicas=3
    run: terraform apply plan.cache
    family: deploy
    line: "Saved plan is stale"

  tofu-missing-variable:
    batch: 3
    tool: tofu
    project: stack
    files:
      variables.tf: |
        variable "database_name" {
          type = string
        }
    run:
      - tofu init
      - tofu plan -input=false
    family: config
    line: "No value for required"

  terraform-prevent-destroy:
    batch: 4
    tool: terraform
    project: stack
    files:
      database.tf: |
        resource "terraform_data" "database" {
          triggers_replace = var.replicas
          lifecycle {
            prevent_destroy = true
          }
        }
    setup: terraform init && terraform apply -auto-approve
    run: terraform plan -var replicas=3
    family: [deploy, config]
    line: "Instance cannot be destroyed"

  tofu-state-save-503:
    batch: 4
    tool: tofu
    project: remote-state
    stub: { LOCK: 200, ^GET: 404, ^POST: 503 }
    run:
      - tofu init
      - tofu apply -auto-approve
    family: [network, deploy]
    transient: true
    line: ["Failed to save state", "Error saving state"]

  terraform-module-missing:
    batch: 4
    tool: terraform
    project: stack
    files:
      network.tf: |
        module "network" {
          source = "./modules/network"
        }
    run: terraform init
    family: [config, dependency]
    line: "Unreadable module"

  terraform-provisioner-failed:
    batch: 5
    tool: terraform
    project: stack
    files:
      hooks.tf: |
        resource "terraform_data" "warm_cache" {
          provisioner "local-exec" {
            command = "echo 'the pool has no healthy members'; exit 3"
          }
        }
    run:
      - terraform init
      - terraform apply -auto-approve
    family: deploy
    line: ["local-exec provisioner error", "exit status 3"]

  tofu-backend-not-initialised:
    batch: 5
    tool: tofu
    project: remote-state
    run: tofu plan
    family: config
    line: "Backend initialization required"

  terraform-required-version:
    batch: 5
    tool: terraform
    project: stack
    files:
      versions.tf: |
        terraform {
          required_version = "~> 0.14.0"
        }
    run: terraform init
    family: [config, dependency]
    line: "Unsupported Terraform Core"

  terraform-cycle:
    batch: 6
    tool: terraform
    project: stack
    files:
      network.tf: |
        resource "terraform_data" "subnet" { input = terraform_data.route.id }
        resource "terraform_data" "route" { input = terraform_data.subnet.id }
    run:
      - terraform init
      - terraform plan
    family: config
    line: "Error: Cycle"

  tofu-test-assertion:
    batch: 6
    tool: tofu
    project: stack
    files:
      main.tftest.hcl: |
        run "has_spare_replicas" {
          assert {
            condition     = terraform_data.app.input > 2
            error_message = "Production needs three replicas."
          }
        }
    run:
      - tofu init
      - tofu test
    family: test
    line: ["Test assertion failed", 'needs three replicas\.$']

  terraform-module-download-reset:
    batch: 6
    tool: terraform
    files:
      main.tf: |
        module "network" {
          source = "https://downloads.example.com/modules/network.zip"
        }
    stub: { .: reset }
    run: terraform init
    family: network
    transient: true
    line: ["Failed to download module", "reset by|by peer"]

  tofu-invalid-value:
    batch: 7
    tool: tofu
    project: stack
    run:
      - tofu init
      - tofu plan -var replicas=many
    family: config
    line: "Invalid value"

  terraform-s3-backend-denied:
    batch: 7
    tool: terraform
    env: { AWS_ACCESS_KEY_ID: example, AWS_SECRET_ACCESS_KEY: example }
    files:
      main.tf: |
        terraform {
          backend "s3" {
            bucket = "acme-state"
            key    = "app"
          }
        }
    stub:
      .:
        - 403
        - <ErrorResponse><Error><Code>InvalidClientTokenId</Code><Message>The security token included in the request is invalid.</Message></Error></ErrorResponse>
    run: terraform init
    family: auth
    line: "Error: .*(validating|Retrieving)"
