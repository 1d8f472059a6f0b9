categories:
  tap_failure:
    description: A test that reports in TAP failed.
    family: test
    rootCause: code_change
    advice: Run the test named on the `not ok` line.
    patterns:
      - match: '^\s*not ok \d+(?: -)? ?(?<test>.*?)(?: (?:# )?in \d+ ?ms| # time=\S+)?$'
        unless: "# (?:TODO|SKIP|skip)"
      - "^Bail out!"
      # tap-spec
      - match: '^\s+✖ (?<test>\S.*)'
        followedBy: '^\s+operator: '
    summaries:
      - '^# (?:fail|FAIL:|ERROR:) +[1-9]|^# failed \d+ (?:among|of) \d+'
    commands: ['\b(?:tape?|bats)\b']
    examples:
      match: ["not ok 3 - adds an item"]
      noMatch: ["not ok 3 - rounds up # TODO later"]
  test_failure:
    description: A test failed.
    family: test
    rootCause: code_change
    strength: generic
    advice: Run the test named on this commit.
    patterns:
      - match: '^\s*(?:\[ *(?:FAIL(?:ED|URE)?) *\]|FAIL(?:ED)?:?|[✗✕✘]) +(?<test>[\w./"''].*)'
        unless: '^FAILED: (?:\S+\.o|Build |\[code=|\S+/\S+\.\w+ ?$)|^\W*Build failed|FAILED for resource|reconciliation failed|\b(?:forbidden|violations?|vulnerabilit|CVE-|licen[cs]e|not (?:sorted|formatted|allowed)|out of (?:date|sync)|policy|[Qq]uality [Gg]ate|is missing \d|has no \w+ (?:line|header)|over the (?:budget|limit))'
        notDuring: [lint, deploy, dependency, database]
      - match: '^\s*(?<test>\S.{0,200}?)(?:\s{2,}|\s*\.{2,}\s*|: )(?:\[ *)?(?:FAIL(?:ED)?|\*+FAILED\*+)(?: *\])?(?: \(.*\))?\s*$'
        unless: '^> Task |^Result: |\b(?:[Ss]can|[Gg]ate|[Pp]olicy|[Aa]udit|[Ll]int|[Bb]uild|BUILD|[Dd]eploy\w*|[Ss]tatus|STATUS)\b[^/]{0,20}$'
        notDuring: [lint, deploy, dependency, database]
      - match: '^\s*(?:ASSERT:|\d+\) (?:Failure|Error|FAILED)\b)|\| FAIL \|$|\S \[FAIL(?:ED)?\]$|^(?:Test|TEST) (?!Suites:|Files ).{1,200} (?:failed|FAILED)\b'
        notDuring: [lint, deploy, dependency, database]
      - '\bAssertion(?:Failed)?(?:Error|Exception)\b|[Aa]ssertion (?:.{1,200} )?failed'
      - '^\[(?:err|exception)\]: (?<test>.+)|^-- FAILED: \S|^==== .* FAILED$|Check failed with difference files'
      - '^Unexpected results:$|^Failed Tests \(\d+\):|thresholds on metrics .* have been crossed|some thresholds have failed|^error: ''\S+'' failed: |^\[FAIL[:.] .*\] \w+\(|^Failed tests? were found'
    summaries:
      - '(?i)\b[1-9]\d* (?:of \d+ )?(?:tests?|specs?|test ?cases?|test tasks?|examples?|assertions?) (?:have |has )?failed|\b(?:some|one or more) tests (?:have )?failed|^\W*(?:unit )?tests? (?:run |suite )?failed\b|\bfailed tests?: *(?:$|[1-9a-z])|\d+ passed, [1-9]\d* failed|\b[1-9]\d* failed, \d+ passed'
      - '(?i)\b(?:tests?|specs?|examples?|assertions?|passed)\b(?![./]\w).{0,40}(?:\b[1-9]\d* (?:failures?|failed)\b|\b(?:failures?|failed)[:=] *[1-9])'
    commands:
      - '\b(?:l3build check|distcheck|installcheck|trial|nodeunit|testem|wct|kitchen|molecule|themis|shunit2|shellspec|zunit)\b'
      - '^cmp\b|^grep -\w*q.*\.(?:log|out|txt|html)$|\| *grep -\w*q|^diff\b.*(?:expected|golden)'
    wording:
      - match: '(?i)\bexpected\b|\bactual\b|\bassert|\bmismatch|\bdiffers?\b|\b(?:tests?|specs?|scenarios?|cases?|suites?)\b.{0,80}\b(?:fail|did not pass|returned)|\bfail\w* .{0,30}\b(?:tests?|specs?)\b'
        during: [test]
        unless: '^npm (?:ERR!|error) |^\S+:\d+:\d+:? [A-Z]+\d{3}|[Ss]yntax ?[Ee]rror'
    examples:
      match:
        - "FAIL: cart/adds-an-item"
        - "3 tests failed"
      noMatch: ["12 passed, 0 failed"]
  test_timeout:
    description: A test ran into its own time limit.
    family: test
    rootCause: unknown
    strength: symptom
    advice: Check whether the test waits for something that never happens, or is merely slow on this runner.
    patterns:
      - 'Exceeded timeout of \d+ ?ms for a (?:test|hook)|Timeout of \d+ms exceeded|Async callback was not invoked within|Failed: Timeout >[\d.]+s|TestTimedOutException|ExUnit\.TimeoutError|^Tests? timed out|^\+{10,} Timeout \+{10,}$'
      - match: 'Test timed out in \d+ms|Test timeout of \d+ms exceeded'
        strength: generic
    examples:
      match: ["Error: Timeout of 2000ms exceeded."]
      noMatch: ["Default timeout is 2000ms"]
  no_tests_found:
    description: The test command found no tests to run.
    family: config
    rootCause: ci_config
    advice: Check the test paths and filters, and whether a shard was left empty.
    patterns:
      - "^No tests found, exiting with code 1|^Error: No test files found|^=* ?no tests ran in |No tests were executed!|No tests found for given includes|^ERROR: file or directory not found: |^No tests were found!!!"
      - "^No test files found, exiting with code [1-9]|^error: no tests to run"
      - '^=* ?\d+ deselected(?:, \d+ warnings?)? in [\d.]+s|^Error: No tests found$|no spec files were found|^NO TESTS RAN|No test is available in '
    examples:
      match: ["No tests found, exiting with code 1"]
      noMatch: ["Found 12 tests"]
  coverage_too_low:
    description: Test coverage is below the required minimum.
    family: test
    rootCause: static_analysis
    advice: Add tests for the lines that the change left uncovered.
    patterns:
      - match: 'coverage threshold for \w+ \([\d.]+%\) not met|Coverage for \w+ \([\d.]+%\) does not meet|Required test coverage of [\d.]+% not reached|Coverage failure: total of|is below the expected minimum coverage|Rule violated for \w+ .*covered ratio|Coverage checks have not been met|SimpleCov failed with exit 2'
        strength: symptom
      # These tools print their count of passed tests afterwards.
      - match: '^Jest: .{1,200} threshold for \w+ \([\d.]+%\) not met|^FAIL Required test coverage of '
        with: ['^Tests: +(?:\d+ (?:skipped|todo), )*\d+ passed|^=* ?\d+ passed\b.* in [\d.]+s']
      - match: 'have no test coverage!|[Cc]overage .{0,60}(?:is )?(?:below|less than|lower than|under) (?:the )?(?:required |minimum |threshold|\d)|Failure\. Coverage is below'
        strength: symptom
    examples:
      match:
        - "FAIL Required test coverage of 90% not reached. Total coverage: 81.20%"
        - |
          Jest: "global" coverage threshold for lines (90%) not met: 80%
          Tests:       12 passed, 12 total
        - |
          FAIL Required test coverage of 90% not reached. Total coverage: 81.20%
          ===== 12 passed in 0.52s =====
      noMatch: ["Required test coverage of 90% reached. Total coverage: 93.10%"]
  generated_files_outdated:
    description: Files in the repository differ from what the job generates or formats.
    family: lint
    rootCause: static_analysis
    strength: symptom
    advice: Run the generator or formatter on this commit, and commit the result.
    patterns:
      - "(?i)(?:generated|formatted) (?:files?|code|docs?) .{0,60}(?:out of date|outdated|not up.to.date|differ)|(?:is|are) (?:out of date|not up.to.date)[.,;:!] (?:please )?(?:re-?)?run|working (?:tree|directory) is (?:dirty|not clean)|(?:found|has|are) uncommitted changes|not (?:properly|correctly) formatted|(?:please|and) commit (?:the|all|these) (?:changes|results?|generated|updated)"
      - match: '^diff --git a/(?<file>\S+)'
        strength: generic
      - match: "^Changes not staged for commit:$"
        strength: generic
      - '(?i)\b(?:is|are) (?:outdated|stale|not tidy|out of sync)[.,;:!]|please (?:re-?)?run [`''"]?(?:make|go mod|npm run|yarn|pnpm|bundle exec|cargo fmt|\./)[^\n]{0,80}(?:and commit|to (?:update|regenerate|fix))|please update (?:it|file \S+) by running|does not match the one generated|files (?:were|have been) (?:changed|modified) by|there are (?:unstaged|untracked) (?:changes|files)|repo(?:sitory)? is dirty'
    commands:
      - '\bgit (?:--no-pager )?diff\b.*--(?:exit-code|quiet|check)|git status --porcelain'
      - '^diff\b(?!.*(?:expected|golden))'
    examples:
      match: ["Generated files are out of date."]
      noMatch: ["Generated files are up to date."]
  source_error:
    description: A tool reported an error at a place in a source file.
    family: build
    traits: [printedByLinters]
    rootCause: code_change
    strength: generic
    advice: Open the file at the line named.
    patterns:
      - '^\s*(?<file>[\w./\\@+-]+\.\w{1,10})(?::\d+(?::\d+)?|\(\d+(?:, ?\d+)?\)):? (?:fatal |syntax )?(?:[Ee]rror|ERROR)\b'
      - '^error: (?<file>\S+\.\w{1,6}):\d+:\d+: |^(?:devicetree error|Error \(\d{4}\)): |^error: .* command failed with exit code \d+ \(use -v'
      - match: '^error: \S'
        followedBy: '^\s*┌─ \S+:\d+|^\s+at \S+\.nix:\d+'
      - '^(?<file>[\w./\\@+-]+\.\w{1,10})(?::\d+(?::\d+)?|\(\d+(?:,\d+)?\)) ?: (?:Fehler|[Ss]chwerwiegender Fehler|erreur|errore|erro|ошибка|błąd|错误|エラー|오류)[ :：]'
    summaries:
      - match: '(?i)\b(?:compilation|compile) (?:has )?(?:failed|errors?)\b|^\W*(?:error: )?build (?:has )?failed\b'
        unless: "^BUILD FAILED"
        strength: wrapper
      - match: '^\*\*\* \[\S+\] Error \d+|Scripts have compiler errors|^ERROR: Task \(\S+\) failed with exit code|^ERROR: \S+ do_\w+: |Compiler run failed|^Quitting from (?:lines|\S+:\d+)'
        strength: wrapper
    examples:
      match: ["shaders/water.glsl:9:5: error: unknown type"]
      noMatch: ["shaders/water.glsl:9:5: warning: unused value"]
  lint_findings:
    description: A checker reported problems.
    family: lint
    rootCause: static_analysis
    strength: generic
    advice: Run the job's check on this commit, and fix what it lists.
    patterns:
      # vint, Perl::Critic, scss-lint, CoffeeLint, PSScriptAnalyzer and lintr
      - match: '^(?<file>\S+\.vim):\d+:\d+: .*\(see |\(Severity: \d\)$|^\S+\.s[ac]ss:\d+(?::\d+)? \[[WE]\] |^\s+✗ #\d+(?:-\d+)?: |^PS(?:Avoid|Use|Provide|Possible)\w+ +(?:Warning|Error) |\.[Rr]:\d+:\d+: style: '
        strength: specific
      # clj-kondo, ChkTeX, pyflakes, check-manifest and Rector
      - match: '^(?<file>\S+\.(?:clj[cs]?|edn)):\d+:\d+: (?:error|warning): '
        with: ['^linting took \d+ms, errors: ']
        strength: specific
      - match: '^(?:Warning|Error) \d+ in (?<file>\S+\.tex) line \d+: '
        strength: symptom
      - match: '^(?<file>\S+\.py):\d+(?::\d+)?:? (?:.\S+. imported but unused|undefined name .|local variable .* never used|redefinition of unused )|^lists of files in version control and sdist do not match'
        strength: specific
      - match: '^\d+\) (?<file>\S+\.php):\d+$'
        with: ['would have (?:been )?changed \(dry-run\) by Rector']
        strength: specific
      # Syncpack, cargo-machete and API Extractor
      - match: '^✘ \S+ .* \[\w+Mismatch\w*\]$|^cargo-machete found the following unused|You have changed the (?:public )?API signature for this project'
        strength: specific
      - match: '^(?<file>\S+\.ya?ml):\d+:\d+: .* \[(?:expression|syntax-check|shellcheck|action|runner-label|events|job-needs|matrix|if-cond)\]$'
        strength: specific
      - match: '^(?:error|warning)\[[a-z]+(?:-[a-z]+)+\]: '
        followedBy: '^\s*--> \S+\.(?:pyi?|ya?ml):'
        strength: specific
    summaries:
      - '(?i)\b(?:lint(?:ing|er)?|style|format(?:ting)?) (?:check )?(?:failed|errors? (?:were )?found)|\b[1-9]\d* (?:lint(?:ing)?|style) (?:errors?|issues?|violations?|problems?)'
      - match: '(?i)\b[1-9]\d* (?:problems?|violations?|offen[cs]es?)(?: \(| (?:were )?(?:found|detected))|\bfound [1-9]\d* (?:problems?|violations?|issues?)'
        unless: '\(0 errors|, 0 serious'
      - 'Super-linter detected linting errors|Errors? found in [A-Z_]{2,}$|Error\(s\) have been found during linting|svelte-check found [1-9]|Some static analyses failed'
    commands:
      - '(?i)\b(?:clj-kondo|eastwood|kibit|chktex|lacheck|perlcritic|vint|checkdoc|check-manifest|rector|phpmd|reek|codenarc\w*|pmd\w*|findbugs\w*|staticcheck|revive|errcheck|ScriptAnalyzer|semantic-pull-request|dependency-review)\b'
      - '^(?:! +(?:git )?grep\b|grep -\w*q(?!.*\.(?:log|out|txt|html)$))'
      - '\b(?:actionlint|zizmor|svelte-check|astro check|ty check|pyrefly|reviewdog|super-linter|megalinter|dotenv-linter|kube-linter|statix|deadnix|publint|syncpack|depcheck|madge)\b|^/analyzer run'
    examples:
      match: ["Linting failed."]
      noMatch: ["Linting passed with 0 style errors.", "✖ 1 problem (0 errors, 1 warning)"]
  data_file_invalid:
    description: A YAML, JSON or TOML file does not parse.
    family: config
    rootCause: unknown
    strength: symptom
    advice: Validate the file named at the line printed.
    patterns:
      - 'yaml\.(?:scanner|parser|constructor)\.\w+Error|Psych::SyntaxError|YAMLException: |YAMLParseError|yaml: line \d+: |TOML parse error|TOMLDecodeError|npm (?:ERR!|error) (?:code )?E?JSON\.?(?:PARSE|parse)'
      - match: 'JSONDecodeError|JSON::ParserError|Unexpected token .{1,20} in JSON at position|is not valid JSON|^(?:jq: )?parse error: .* at line \d+, column'
        strength: generic
    examples:
      match: ["yaml: line 9: mapping values are not allowed in this context"]
      noMatch: ["Parsed 3 YAML files"]
  dependency_failed:
    description: A dependency could not be found or installed.
    family: dependency
    rootCause: unknown
    strength: generic
    advice: Install the dependencies from this commit in an empty environment, and check the version named.
    patterns:
      - '(?i)(?:could not|couldn''t|cannot|can''t|unable to|failed to) (?:install|satisfy)\b|(?:not|n''t| to) resolve (?:all |the )?(?:dependenc|package)|(?:not|n''t| to) find (?:a |any )?(?:suitable |matching |compatible )?(?:version|package|dependency)|\b(?:unresolved|unmet|missing|conflicting) dependenc(?:y|ies)\b|\berror (?:occurr?ed )?(?:while )?installing\b|version solving (?:has )?failed|\bno (?:matching version|suitable version|version)s? (?:of \S+ .{0,20})?(?:is |are )?(?:found|available)'
      - match: '^bower \S* +E(?:NOTFOUND|CONFLICT|CMDERR|NORESTARGET)|^ERROR: (?:Missing prebuilt package|Package ''\S+'' not resolved|Version conflict)|^error: building \S+ failed with: BUILD_FAILED|\[ERROR\] (?:Package conflict|No package named)'
        strength: specific
    commands: ['\b(?:conan|vcpkg|opam|shards) install\b|\blein deps\b']
    examples:
      match: ["Unable to resolve dependencies of cart."]
      noMatch: ["Resolved all dependencies."]
  file_style_violations:
    description: Files break the project's rules for whitespace, line endings or licence headers.
    family: lint
    rootCause: static_analysis
    advice: Fix the files named; an editor that reads `.editorconfig` prevents most of this.
    patterns:
      - '^(?<file>\S+) failed (?:indent_\w+|end_of_line|insert_final_newline|trim_trailing_whitespace|charset): |^\S+:\d+: (?:trailing whitespace|new blank line at EOF|space before tab in indent)\.|❌ (?:invalid indent|expected (?:final newline|charset)|unexpected trailing whitespace)|Wrong (?:amount of left-padding spaces|indent style found|line endings or)|No final newline expected'
      - match: "(?i)(?:missing|incorrect|invalid|without(?: a)?) (?:licen[cs]e|copyright) header"
        strength: symptom
    commands: ['\b(?:eclint|editorconfig)']
    examples:
      match: ["src/cart.c:9: trailing whitespace."]
      noMatch: ["Checking whitespace in 12 files"]
  link_list_check_failed:
    description: awesome_bot found links that are dead, redirected or listed twice.
    family: lint
    rootCause: static_analysis
    advice: Update or remove the links listed, or allow them in the checker's options.
    patterns:
      - match: "^> (?:Links|Dupes) *$"
        with: ['^Issues :-\($']
        followedBy: '^\s+\d+\. '
    summaries: ['^Issues :-\($']
    commands: ['\bawesome_bot\b']
    examples:
      match:
        - |
          Issues :-(
          > Links
            1. [L012] 404 https://example.com/gone
      noMatch:
        - |2
            1. [L012] 404 https://example.com/gone
          No issues :-)
