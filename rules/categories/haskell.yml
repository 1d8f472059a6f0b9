categories:
  haskell_compile_error:
    description: Haskell code does not compile.
    family: build
    rootCause: code_change
    advice: Build this commit with the job's GHC version, and start with the first error.
    patterns:
      - '^(?:\S+ *> )?(?<file>\S+\.l?hsc?):(?:\d+:\d+(?:-\d+)?|\(\d+,\d+\)-\(\d+,\d+\)):(?: error\b|$)'
      - match: '^(?<file>\S+\.l?hs):\d+:\d+: [Ww]arning:'
        with: ["Failing due to -Werror"]
    summaries:
      - "Failing due to -Werror"
      - match: '^(?:Error: )?cabal(?:\.exe)?: Failed to build |While building (?:custom Setup\.hs for )?package '
        strength: wrapper
    commands: ['\b(?:stack|cabal) .*build\b']
    examples:
      match: ["src/Cart.hs:9:5: error: [GHC-88464]"]
      noMatch: ["src/Cart.hs:9:5: warning: [-Wunused-imports]"]
  haskell_resolution_failed:
    description: Cabal or Stack found no build plan.
    family: dependency
    rootCause: dependency_upgrade
    advice: Relax the bounds named, or add the package to `extra-deps`.
    patterns:
      - '^(?:Error: )?(?:cabal(?:\.exe)?: )?Could not resolve dependencies:$|While constructing the build plan|Encountered missing (?:or private )?dependencies'
    examples:
      match: ["cabal: Could not resolve dependencies:"]
      noMatch: ["Resolving dependencies..."]
  haskell_test_failure:
    description: A Haskell test suite failed.
    family: test
    rootCause: code_change
    advice: Run the suite with the pattern or seed that it prints.
    patterns:
      - '^\s+(?<test>\S.*?): +FAIL(?: \([\d.]+s\))?$|\*\*\* Failed! (?:Falsifi|Exception)|^### (?:Failure|Error) in: |: \[Failed\]$'
    summaries:
      - '^\d+ out of \d+ tests failed|^Test suite \S+: FAIL|Test suite failure for package|Test suite \S+ failed$'
    commands: ['\b(?:stack|cabal) .*test\b']
    examples:
      match: ["2 out of 40 tests failed (0.12s)"]
      noMatch: ["Test suite cart-test: PASS"]
  hlint_hints:
    description: HLint has hints.
    family: lint
    rootCause: static_analysis
    advice: Apply the suggestions, or ignore them in `.hlint.yaml`.
    patterns:
      - match: '^(?<file>\S+\.hs):\S+ (?:Suggestion|Warning|Error): .*'
        followedBy: "^Found:?$"
    commands: ['\bhlint\b']
    examples:
      match:
        - |
          src/Cart.hs:9:5-20: Suggestion: Redundant bracket
          Found:
      noMatch: ["No hints"]
