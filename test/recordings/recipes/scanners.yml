tools:
  trivy: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep trivy }

recipes:
  trivy-database-503:
    batch: 1
    tool: trivy
    stub: { .: 503 }
    run: trivy fs --scanners vuln --db-repository registry.example.com/mirror/trivy-db:2 .
    family: network
    transient: true
    line: ["FATAL", "503"]
