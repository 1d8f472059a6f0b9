tools:
  terraform: { from: conda-forge, version: terraform --version }
  tofu: { from: conda-forge opentofu, version: tofu --version }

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
      {
        TF_HTTP_ADDRESS: "https://gitlab.example.com/api/v4/projects/7/terraform/state/production",
        TF_HTTP_LOCK_ADDRESS: "https://gitlab.example.com/api/v4/projects/7/terraform/state/production/lock",
        TF_HTTP_RETRY_WAIT_MAX: "1",
      }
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
