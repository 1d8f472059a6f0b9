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
