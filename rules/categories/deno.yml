categories:
  deno_test_failure:
    description: A Deno test failed.
    family: test
    rootCause: code_change
    advice: Run `deno test --filter` with the test's name.
    patterns:
      - match: '^(?<test>\S.{0,300}?) => (?<file>\.\S+\.\w+):\d+:\d+$'
        with: ['^FAILED \| \d+ passed']
    summaries:
      - '^FAILED \| \d+ passed'
    commands: ['\bdeno test\b']
    examples:
      match:
        - |
          adds an item => ./cart_test.ts:1:6
          error: AssertionError: Values are not equal.
          FAILED | 0 passed | 1 failed (19ms)
      noMatch: ["ok | 3 passed | 0 failed (19ms)"]
  deno_check_failed:
    description: Deno could not resolve or type-check a module.
    family: build
    rootCause: code_change
    advice: Run `deno check` on this commit, and start with the first error.
    patterns:
      - '^(?:error: )?TS\d+ \[ERROR\]: '
      - '^error: (?:Module not found "|Relative import path "|Import "\S+" not a dependency|The module''s source code could not be parsed)'
    summaries:
      - '^error: Type checking failed\.'
    commands: ['\bdeno (?:check|compile)\b']
    examples:
      match: ["TS2322 [ERROR]: Type 'string' is not assignable to type 'number'."]
      noMatch: ["Check file:///builds/acme/app/main.ts"]
  deno_lint_findings:
    description: "`deno lint` or `deno fmt` reported problems."
    family: lint
    rootCause: static_analysis
    advice: Run `deno fmt` and `deno lint --fix` on this commit.
    patterns:
      - match: '^error\[[a-z-]+\]: '
        with: ['^\s+docs: \S+/lint/rules/']
      - match: '^from (?<file>/\S+):$'
        with: ['^error: Found \d+ not formatted file']
    summaries:
      - '^error: Found \d+ not formatted file'
    commands: ['\bdeno (?:lint|fmt)\b']
    examples:
      match: ["error: Found 1 not formatted file in 12 files"]
      noMatch: ["Checked 12 files"]
