categories:
  go_test_failure:
    description: A Go test failed.
    family: test
    rootCause: code_change
    advice: Run `go test -run` with the test's name in the package named.
    patterns:
      - '^=== FAIL: \S+ (?<test>\S+) \('
      - match: '^\s*--- FAIL: (?<test>\S+)'
        linesBefore: 6
      - match: '^\s*(?:• )?\[(?:FAILED|Fail|FAIL)\] (?<test>.+)'
        with: ["^FAIL! -- "]
      - '^FAIL: \S+\.go:\d+: (?<test>\S+)|^=== FAIL: '
    summaries:
      - '^FAIL\s+\S+\s+[\d.]+s$|^FAIL! -- \d+ Passed'
    commands: ['\bgo test\b|\b(?:gotestsum|ginkgo)\b']
    examples:
      match: ["--- FAIL: TestTotal (0.00s)"]
      noMatch: ["--- PASS: TestTotal (0.00s)"]
  go_test_timeout:
    description: A Go test hung until the package's time limit.
    family: test
    rootCause: unknown
    advice: Find the test under "running tests" or in the goroutine dump, and what it waits for.
    patterns:
      - match: '^panic: test timed out after |^\*\*\* Test killed.*ran too long|^fatal error: all goroutines are asleep'
        strength: decisive
    examples:
      match: ["panic: test timed out after 10m0s"]
      noMatch: ["go test -timeout 10m ./..."]
  data_race:
    description: The race detector found a data race.
    family: test
    rootCause: flaky_test
    strength: decisive
    advice: Guard the variable that the two stacks both touch; a retry would only hide it.
    patterns:
      - "^WARNING: (?:DATA RACE|ThreadSanitizer: )|^fatal error: concurrent map "
    summaries:
      - "race detected during execution of test"
    examples:
      match: ["WARNING: DATA RACE"]
      noMatch: ["go test -race ./..."]
  go_panic:
    description: A Go program panicked.
    family: test
    familyFromCommand: true
    rootCause: unknown
    strength: symptom
    advice: Start at the first frame of the goroutine's stack that is in the project.
    patterns:
      - match: "^panic: (?!test timed out)"
        with: ['^goroutine \d+ ']
    examples:
      match:
        - |
          panic: runtime error: index out of range [3] with length 3

          goroutine 1 [running]:
      noMatch: ["recovered from panic: closed"]
  go_compile_error:
    description: Go code does not compile.
    family: build
    rootCause: code_change
    advice: Run `go build ./...` and `go vet ./...` on this commit.
    patterns:
      - match: '^(?:vet: )?(?<file>\S+\.go):\d+(?::\d+)?: (?:undefined: |syntax error|cannot (?:use|convert|assign|refer|infer)|.* undefined \(|(?:too many|not enough) (?:arguments|return values)|.*(?:declared|imported) (?:and|but) not used|missing return|invalid operation|.* redeclared|unknown field|assignment mismatch|.* does not implement|expected ''|pattern \S+ no matching files)'
        unless: '\(typecheck\)$'
        linesBefore: 1
      - match: '^(?<file>\S+\.go):\d+:\d+: \S'
        with: ['\[build failed\]']
        linesBefore: 1
      - "import cycle not allowed|build constraints exclude all Go files"
      - match: '^(?<file>\S+\.go):\d+:\d+: [a-z]'
        command: '\bgo (?:build|install|run)\b'
        unless: ': (?:Get|reading) "?https?://'
        strength: symptom
    summaries:
      - '^FAIL\s+\S+ \[(?:build|setup) failed\]'
    commands: ['\bgo (?:build|install|generate)\b']
    examples:
      match: ["./cart.go:9:2: undefined: total"]
      noMatch: ["cart_test.go:9: total is 3"]
  go_vet_findings:
    description: "`go vet`, golint or gofmt reported problems."
    family: lint
    rootCause: static_analysis
    advice: Run `gofmt -w` and `go vet ./...` on this commit.
    patterns:
      - '^(?<file>\S+\.go):\d+(?::\d*)?:(?: .*(?:format %\S+ (?:has arg|reads arg)|copies lock|passes lock by value|unreachable code|unkeyed fields|struct field tag|should (?:have comment|be of the form|not|omit)|self-assignment|possible formatting directive|is not used on all paths)|(?:warning|error): .*\(\w+\)$)'
      - '^diff (?:-u )?\S+\.go(?:\.orig)? (?:gofmt/)?(?<file>\S+\.go)$|gofmt (?:needs|failed|found)|not (?:properly )?(?:gofmt''?ed|goimported)'
      # Staticcheck
      - '^(?<file>\S+\.go):\d+:\d+: .* \((?:SA|ST|S|U|QF)\d{4}\)$'
    commands: ['\b(?:go vet|gofmt|go fmt|goimports|golint|gometalinter)\b']
    examples:
      match: ["cart.go:9:2: fmt.Printf format %d has arg name of wrong type string"]
      noMatch: ["go vet ./..."]
  go_module_error:
    description: A Go module is missing, or `go.mod` and `go.sum` are out of date.
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `go mod tidy`, and commit both files.
    patterns:
      - 'missing go\.sum entry|updates to go\.mod needed|no required module provides package|cannot find (?:module providing )?package ["\w]|inconsistent vendoring|(?:invalid version: )?unknown revision \S+$|module declares its path as|go: errors parsing go\.mod|unrecognized import path|no matching versions for query'
      - match: '^go: error loading module requirements|go\.mod file not found in current'
        strength: generic
    commands: ['\bgo (?:mod|get)\b|\b(?:dep ensure|glide install)\b']
    examples:
      match: ["go: updates to go.mod needed; to update it:"]
      noMatch: ["go: downloading example.com/lib v1.2.0"]
  go_version_too_old:
    description: A module needs a newer Go than the job has.
    family: dependency
    rootCause: dependency_upgrade
    advice: Move the job's image to the Go version in `go.mod`.
    patterns:
      - match: 'requires go >= [\d.]+ \(running go|^note: module requires Go [\d.]+|invalid go version ''|package \S+ is not in (?:GOROOT|std) \('
        strength: decisive
    examples:
      match: ["go: go.mod requires go >= 1.23 (running go 1.21.5; GOTOOLCHAIN=local)"]
      noMatch: ["go version go1.23.0 linux/amd64"]
