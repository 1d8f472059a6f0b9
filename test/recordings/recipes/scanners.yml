tools:
  trivy: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep trivy }
  bandit: { from: conda-forge, version: bandit --version }
  npm: { from: Node.js, version: npm --version }
  secretlint: { from: npm, version: secretlint --version }
  license-checker: { from: npm, version: jq .version $TOOLS/npm/node_modules/license-checker/package.json }
  checkov: { from: conda-forge, version: checkov --version }
  conftest: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep conftest }
  syft: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep syft }

recipes:
  trivy-database-503:
    batch: 1
    tool: trivy
    stub: { .: 503 }
    run: trivy fs --scanners vuln --db-repository registry.example.com/mirror/trivy-db:2 .
    family: network
    transient: true
    line: ["FATAL", "503"]

  npm-audit-high:
    batch: 2
    tool: npm
    files:
      package.json: { name: app, version: 1.4.0, dependencies: { acme-ui: ^2.0.0 } }
      package-lock.json:
        lockfileVersion: 3
        packages: { "": { dependencies: { acme-ui: ^2.0.0 } }, node_modules/acme-ui: { version: 2.1.0 } }
    setup: publish_npm acme-ui 2.1.0
    stub:
      bulk:
        - 200
        - acme-ui:
            - id: 1
              url: "https://example.com/advisories/1"
              title: Prototype Pollution in acme-ui
              severity: high
              vulnerable_versions: <2.1.4
    run: npm audit --audit-level=high
    family: lint
    line: ["Prototype Pollution", "^acme-ui"]

  bandit-shell-true:
    batch: 2
    tool: bandit
    files:
      app/export.py: |
        import subprocess

        def export(name):
            subprocess.run("zip " + name, shell=True)
    run: bandit -r app -ll
    family: lint
    line: "Issue:"

  trivy-misconfiguration:
    batch: 3
    tool: trivy
    files:
      Dockerfile: |
        FROM registry.example.com/acme/base:3.2
        USER root
    run: trivy config --skip-check-update --exit-code 1 --severity HIGH,CRITICAL .
    family: lint
    line: '\(HIGH\)'

  secretlint-finding:
    batch: 4
    tool: secretlint
    files:
      .secretlintrc.json: { rules: [{ id: "@secretlint/secretlint-rule-preset-recommend" }] }
    setup: |
      node_modules
      mkdir deploy && openssl genrsa -traditional -out deploy/server.pem
    run: secretlint --maskSecrets "deploy/*"
    family: lint
    line: "found private key"

  license-checker-denied:
    batch: 5
    tool: license-checker
    files:
      package.json: { name: app, version: 1.4.0, license: MIT, dependencies: { acme-pdf: 1.0.0 } }
      node_modules/acme-pdf/package.json: { name: acme-pdf, version: 1.0.0, license: AGPL-3.0 }
    run: license-checker --production --onlyAllow "MIT;ISC"
    family: lint
    line: "not permitted"

  npm-audit-endpoint-503:
    batch: 6
    tool: npm
    files:
      package.json: { name: app, version: 1.4.0, dependencies: { acme-ui: ^2.0.0 } }
      package-lock.json:
        lockfileVersion: 3
        packages: { "": { dependencies: { acme-ui: ^2.0.0 } }, node_modules/acme-ui: { version: 2.1.0 } }
    stub: { .: 503 }
    run: npm audit
    family: network
    transient: true
    line: ["503", "audit endpoint"]

  checkov-failed-checks:
    batch: 7
    tool: checkov
    files:
      Dockerfile: |
        FROM registry.example.com/acme/base:3.2
        EXPOSE 22
    run: checkov --skip-download --framework dockerfile -f Dockerfile
    family: lint
    line: ["FAILED for", "CKV_DOCKER_1:"]

  conftest-denied:
    batch: 7
    tool: conftest
    files:
      policy/images.rego: |
        package main
        deny contains "images must be pinned" if endswith(input.image, ":latest")
        warn contains "no owner is named" if not input.owner
      values.yaml: |
        image: app:latest
    run: conftest test values.yaml
    family: lint
    line: "FAIL"

  syft-registry-unauthorized:
    batch: 7
    tool: syft
    stub:
      .:
        - 401
        - { errors: [{ code: UNAUTHORIZED, message: authentication required }] }
        - { www-authenticate: Basic realm="registry" }
    run: syft registry:$CI_REGISTRY_IMAGE:1.4 -o cyclonedx-json
    family: auth
    line: "UNAUTHORIZED"
