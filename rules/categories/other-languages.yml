categories:
  dart_test_failure:
    description: A Dart or Flutter test failed.
    family: test
    rootCause: code_change
    advice: Run the test named with `--plain-name`.
    patterns:
      - '\+\d+(?: ~\d+)? -\d+: (?<test>.+) \[E\]$|EXCEPTION CAUGHT BY FLUTTER TEST FRAMEWORK'
    summaries:
      - 'Some tests failed\.$'
    commands: ['\b(?:flutter|dart) test\b']
    examples:
      match: ["00:02 +4 -1: cart adds an item [E]"]
      noMatch: ["00:02 +5: All tests passed!"]
  dart_analysis_issues:
    description: The Dart analyzer reported issues.
    family: lint
    rootCause: static_analysis
    advice: Run `dart analyze` and `dart fix --apply`.
    patterns:
      - match: '^\s*(?:error|warning|info) [•-] .* [•-] .* [•-] [a-z_]+$'
        with: ['\b\d+ issues? found\.']
    commands: ['\b(?:flutter|dart) (?:analyze|format)\b']
    examples:
      match:
        - |2
            error • Undefined name 'total' • lib/cart.dart:9:5 • undefined_identifier
          1 issue found.
      noMatch: ["No issues found!"]
  clojure_test_failure:
    description: A Clojure test failed.
    family: test
    rootCause: code_change
    advice: Run the test named in a REPL, or with `lein test :only`.
    patterns:
      - '^(?:FAIL|ERROR) in \(?(?<test>[^\s)]+)\)? \(.*:\d*\)'
    summaries:
      - '^(?:[1-9]\d* failures, \d+|\d+ failures, [1-9]\d*) errors\.$'
    commands: ['\blein .*test\b']
    examples:
      match: ["FAIL in (adds-an-item) (cart_test.clj:9)"]
      noMatch: ["0 failures, 0 errors."]
  lisp_error:
    description: Clojure or Emacs Lisp code could not be compiled or loaded.
    family: build
    rootCause: code_change
    strength: symptom
    advice: Load the file named with the job's version of the language.
    patterns:
      - 'Syntax error (?:compiling|macroexpanding|reading source) |CompilerException|Could not locate \S+\.class|^(?<file>\S+\.el):\d+:\d+: ?Error: |^Debugger entered--Lisp error: |^Symbol.s (?:function definition|value as variable) is void'
    examples:
      match: ["Syntax error compiling at (shop/cart.clj:9:5)."]
      noMatch: ["Compiling shop.cart"]
  lua_test_failure:
    description: A Busted test failed.
    family: test
    rootCause: code_change
    advice: Run `busted --filter` with the test's name.
    patterns:
      - '^(?:Failure|Error) (?:→|->) (?<file>\S+\.lua) @ \d+|^\[ +(?:FAILED|ERROR) +\] \S+\.lua(?: @ |:)\d+'
      # LuaUnit
      - match: '^\d+\) (?<test>\S+)$'
        with: ['^Ran \d+ tests in [\d.]+ seconds, \d+ success']
    summaries:
      - '\b\d+ success(?:es)? / (?:[1-9]\d* failures?|\d+ failures? / [1-9]\d* errors?)'
    commands: ['\bbusted\b']
    examples:
      match: ["Failure → spec/cart_spec.lua @ 9"]
      noMatch: ["9 successes / 0 failures / 0 errors / 0 pending"]
  luacheck_warnings:
    description: Luacheck reported warnings.
    family: lint
    rootCause: static_analysis
    advice: Run `luacheck` on the files named.
    patterns:
      - match: '^\s+(?<file>\S+\.lua):\d+:\d+: '
        with: ['^Total: \d+ warnings? / ']
    summaries:
      - '^Total: (?:[1-9]\d* warnings? / \d+|0 warnings / [1-9]\d*) errors? in'
    commands: ['\bluacheck\b']
    examples:
      match: ["Total: 2 warnings / 0 errors in 9 files"]
      noMatch: ["Total: 0 warnings / 0 errors in 9 files"]
  julia_test_failure:
    description: A Julia test failed.
    family: test
    rootCause: code_change
    advice: Run `Pkg.test()` with the job's Julia version.
    patterns:
      - '(?:Test Failed|Error During Test) at (?<file>\S+\.jl):\d+'
    summaries:
      - 'Some tests did not pass: |Package \S+ errored during testing'
    examples:
      match: ["cart: Test Failed at /app/test/runtests.jl:9"]
      noMatch: ["Testing Cart tests passed"]
  lua_rock_missing:
    description: LuaRocks could not find or build a rock, or Lua could not load it.
    family: dependency
    rootCause: dependency_upgrade
    advice: Check that the rock has a release for the job's Lua version.
    patterns:
      - "No results matching query were found|Error: (?:Could not satisfy dependency|Failed installing dependency)|Error: Could not find (?:header|library|expected) file"
      - match: '\.lua:\d+: module ''\S+'' not found'
        strength: symptom
    commands: ['\bluarocks (?:install|make|build)\b']
    examples:
      match: ["Error: No results matching query were found for Lua 5.4."]
      noMatch: ["cart 1.0-1 is now installed in /usr/local"]
  compile_error:
    description: The code does not compile.
    family: build
    rootCause: code_change
    advice: Build this commit with the job's compiler version, and start with the first error.
    patterns:
      - '^(?<file>\S+\.(?:zig|dart|coffee|vala|sol|proto|hx|v)):\d+:\d+: [Ee]rror: '
      - '^(?<file>\S+\.(?:nim|d|pas))\(\d+(?:, ?\d+)?\):? (?:Error|Fatal): '
      - match: '^File "(?<file>[^"]+\.(?:mli?|rei?))", lines? [\d-]+, characters [\d-]+:$'
        with: ['^Error(?: \(warning \d+.*\))?: ']
      - '^-- (?:TYPE MISMATCH|NAMING ERROR|MISSING PATTERNS|TOO MANY ARGS) -+ (?<file>\S+)'
      - '^Error -{4,} (?<file>\S+\.jsx?):\d+:\d+'
      - '^(?<file>\S+\.proto):\d+:\d+: (?:"\S+" is (?:not|already) defined|Expected |Import |Field number )'
      # Cython, Fortran and early Flow
      - match: '^(?<file>\S+\.p(?:yx|xd|xi)):\d+:\d+: '
        with: ["^Error compiling Cython file"]
        linesBefore: 6
      - match: "^(?:Fatal )?Error: "
        with: ['^\S+\.[fF](?:90|95|03|08|or)?:\d+[:.]\d+(?:-\d+)?:$']
        linesBefore: 4
      - match: '^Error: (?<file>\S+\.jsx?):\d+$'
        with: ['^Found [1-9]\d* errors?$']
    commands: ['\b(?:zig|dune|nimble|dub|crystal|flutter) build\b|\belm make\b|\bflow check\b']
    examples:
      match: ["src/cart.zig:9:5: error: use of undeclared identifier 'total'"]
      noMatch: ["src/cart.zig:9:5: note: declared here"]
  dart_resolution_failed:
    description: Pub found no set of package versions that fits the constraints.
    family: dependency
    rootCause: dependency_upgrade
    advice: Read the chain of "Because" lines, and loosen the constraint or change the SDK version that it ends on.
    patterns:
      - match: '^(?:So, b|B)ecause .*version solving failed\.$'
        # Poetry uses the same solver, and puts versions in brackets.
        unless: '\([\^~<>=*\d]'
        linesBefore: 6
    commands: ['\bpub (?:get|upgrade)\b']
    examples:
      match:
        - "Resolving dependencies...\nBecause cart depends on money ^9.0.0 which doesn't match any versions, version solving failed."
      noMatch: ["Resolving dependencies...\nGot dependencies!"]
  julia_resolution_failed:
    description: Julia could not resolve or find a package.
    family: dependency
    rootCause: dependency_upgrade
    advice: Check the `[compat]` and `[deps]` entries of `Project.toml` for the package named.
    patterns:
      - 'Unsatisfiable requirements detected for package |ArgumentError: Package \S+ (?:not found in current path|does not have \S+ in its dependencies)|ERROR: The following package names could not be resolved'
    examples:
      match:
        - "ERROR: Unsatisfiable requirements detected for package Money [0a1b2c3d]:"
      noMatch: ["Resolving package versions..."]
  ocaml_test_failure:
    description: An OCaml test failed.
    family: test
    rootCause: code_change
    advice: Run `dune runtest` on this commit, and `dune promote` if the new output is right.
    patterns:
      - match: '^File "(?<file>[^"]+)", line 1, characters 0-0:$'
        followedBy: '\.(?:corrected|expected|output|actual)\b'
      - match: '^[>│ ] *\[(?:FAIL|ERROR)\] +(?<test>\S.*?)[ │]*$'
        with: ['^\d+ (?:failure|error)s?! in [\d.]+s']
    summaries:
      - '^\d+ (?:failure|error)s?! in [\d.]+s|^FAILED: Cases: \d+ Tried: '
    commands: ['\bdune (?:runtest|test)\b']
    examples:
      match:
        - "File \"test/cart.t\", line 1, characters 0-0:\ndiff --git a/test/cart.t b/test/cart.t.corrected"
      noMatch: ["Test Successful in 0.01s. 9 tests run."]
