categories:
  exunit_failure:
    description: An ExUnit test failed.
    family: test
    rootCause: code_change
    advice: Run `mix test` with the file and line named, and the seed that the log prints.
    patterns:
      - '^\s+\d+\) (?:test|doctest|property) (?<test>.+ \([A-Z][\w.]+\))$'
      - '^\s+\d+\) [A-Z][\w.]+: failure on setup_all'
    summaries:
      - '^(?:\d+ (?:doctests?|propert(?:y|ies)), )*\d+ tests?, [1-9]\d* failures?'
    commands: ['\bmix (?:test|coveralls)\b']
    examples:
      match: ["  1) test adds an item (Shop.CartTest)"]
      noMatch: ["12 tests, 0 failures"]
  beam_compile_error:
    description: Elixir or Erlang code does not compile.
    family: build
    rootCause: code_change
    advice: Compile this commit with the job's Elixir and OTP versions.
    patterns:
      - match: '^\s*warning: '
        with: ["^Compilation failed due to warnings while using"]
      - match: '^\*\* \((?:Compile|Syntax|TokenMissing|MismatchedDelimiter)Error\) '
        linesBefore: 1
      - '^== Compilation error (?:in|on) file (?<file>\S+)|^Compilation failed due to warnings while using'
      - '^(?<file>\S+\.[eh]rl):\d+(?::\d+)?: (?:syntax error|function \S+ undefined|variable ''\w+'' is unbound|undefined macro|can''t find include|record \S+ undefined|field \S+ undefined|head mismatch)'
      - match: '^(?<file>\S+\.[eh]rl):\d+(?::\d+)?: (?!Warning)'
        with: ['^(?:===> )?Compiling \S+\.erl failed']
    summaries:
      - '^(?:===> )?Compiling \S+\.erl failed|^ERROR: compile failed while processing'
    commands: ['\b(?:mix|rebar3?) compile\b']
    examples:
      match: ["** (CompileError) lib/cart.ex:9: undefined function total/0"]
      noMatch: ["Compiling 12 files (.ex)"]
  hex_dependency_failed:
    description: Mix or Rebar could not get dependencies that fit together.
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `mix deps.get` with the job's Elixir version, and commit the lockfile.
    patterns:
      - '\(Mix\) (?:Hex dependency resolution failed|Can''t continue due to errors on dependencies|No (?:package with name|matching version)|You''re trying to run .* on Elixir)|^Unchecked dependencies for environment|^could not compile dependency :|===> (?:Failed to fetch and copy dep|Package not found)|^Dependency not available: '
    commands: ['\bmix deps\.|\brebar3? get-deps\b']
    examples:
      match: ["** (Mix) Hex dependency resolution failed"]
      noMatch: ["Resolving Hex dependencies..."]
  beam_lint_findings:
    description: "`mix format`, Credo, Dialyzer or xref reported problems."
    family: lint
    rootCause: static_analysis
    advice: Run the same check on this commit; `mix format` fixes formatting.
    patterns:
      - 'mix format failed due to --check-formatted|^┃ \[[CDFRW]\] [↑↗→↘↓] |^(?<file>\S+\.exs?):\d+(?::\d+)?:(?:no_return|pattern_match|call|invalid_contract|unknown_\w+|unused_fun|guard_fail)'
      - match: '^(?<file>\S+\.erl):\d+(?::\d+)?: (?:Function|The (?:call|pattern|variable)|Invalid type|Guard test|Call to missing) '
        with: ['^done \(warnings were emitted\)']
      - match: '^Line \d+(?: Column \d+)?: |^\s+\d+: (?:Function|The (?:call|pattern|variable)|Invalid type) '
        with: ["Warnings occurred running dialyzer"]
        linesBefore: 1
    summaries:
      - '^done \(warnings were emitted\)|===> Warnings occurred running dialyzer|^ERROR: xref failed'
    commands: ['\b(?:mix format|credo|dialyzer|xref)\b']
    examples:
      match: ["lib/cart.ex:9:no_return Function total/0 has no local return."]
      noMatch: ["done (passed successfully)"]
  erlang_test_failure:
    description: An EUnit or Common Test case failed.
    family: test
    rootCause: code_change
    advice: Run the suite named, and read the case's log in the test output folder.
    patterns:
      - '(?<!\w)(?<test>\w+:\w+) failed on line \d+|^%%% \w+ ==> .*: FAILED|\.\.\.\*(?:failed|timed out)\*$'
      - '\*\*\* FAILED (?:test case \d+|\{)'
    summaries:
      - 'TEST COMPLETE, \d+ ok, [1-9]\d* failed|^\s*Failed: [1-9]\d*\. +Skipped: |^Failed \d+ tests\. Passed'
    commands: ['\brebar3? .*\b(?:eunit|ct)\b']
    examples:
      match: ["cart_SUITE:adds failed on line 41"]
      noMatch: ["TEST COMPLETE, 9 ok, 0 failed of 9 test cases"]
