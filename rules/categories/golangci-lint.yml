categories:
  golangci_lint_findings:
    description: golangci-lint reported issues.
    family: lint
    rootCause: static_analysis
    advice: Run `golangci-lint run` in the version that the job uses.
    patterns:
      - match: '^(?<file>\S+\.go):\d+:\d+: .{1,600} \([a-z][a-z0-9_]{2,25}\)$'
        unless: '\((?:u?int\d*|string|bool|error|float\d+|number|value|constant|variable|type)\)$'
      - match: '^(?<file>\S+\.go):\d+: .{1,600} \((?:gofmt|gofumpt|goimports|gci|lll|dupl|funlen|godox|goheader|whitespace|typecheck)\)$'
    summaries:
      - match: '^[1-9]\d* issues:$'
        followedBy: '^\* \w+: \d+$'
    commands: ['\bgolangci-lint\b']
    examples:
      match: ["cart.go:4:23: Error return value of `os.Remove` is not checked (errcheck)"]
      noMatch: ["0 issues.", "    cart_test.go:9: total is wrong (again)"]
  golangci_lint_misconfigured:
    description: golangci-lint could not use its configuration, or is too old for the code.
    family: config
    rootCause: ci_config
    advice: Pin a golangci-lint version that fits both `.golangci.yml` and the Go version in `go.mod`.
    patterns:
      - "^Error: (?:can't load config: |unknown linters: |you are using a configuration file for golangci-lint)|used to build golangci-lint is lower than"
    examples:
      match: ['Error: can''t load config: unsupported version of the configuration: ""']
      noMatch: ['level=info msg="[config_reader] Used config file .golangci.yml"']
  golangci_lint_timeout:
    description: golangci-lint ran into its own time limit.
    family: timeout
    rootCause: job_timeout
    transient: true
    advice: Raise `--timeout`, and cache Go's modules and build cache between jobs.
    patterns:
      - "Timeout exceeded: try increasing it by passing --timeout"
    examples:
      match: ['level=error msg="Timeout exceeded: try increasing it by passing --timeout option"']
      noMatch: ['level=info msg="Execution took 41s"']
