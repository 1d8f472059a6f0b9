tools:
  trivy: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep trivy }
  bandit: { from: conda-forge, version: bandit --version }
  npm: { from: Node.js, version: npm --version }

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
        {
          lockfileVersion: 3,
          packages: { "": { dependencies: { acme-ui: ^2.0.0 } }, node_modules/acme-ui: { version: 2.1.0 } },
        }
    setup: publish_npm acme-ui 2.1.0
    stub:
      {
        bulk:
          [
            200,
            {
              acme-ui:
                [
                  {
                    id: 1,
                    url: "https://example.com/advisories/1",
                    title: Prototype Pollution in acme-ui,
                    severity: high,
                    vulnerable_versions: <2.1.4,
                  },
                ],
            },
          ],
      }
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
