categories:
  jest_failure:
    description: A Jest test failed.
    family: test
    rootCause: code_change
    advice: Run `jest` on the file named, with `-t` and the test's name.
    patterns:
      - match: '^\s*● (?!Console$|Test suite failed to run|Validation |Deprecation |Cannot log after|process\.exit)(?<test>.+)'
        with: ['^\s*FAIL |^Tests: .*failed']
        linesBefore: 2
    summaries:
      - '^ ?FAIL +(?:\S+ +)?(?<file>\S+\.[cm]?[jt]sx?)(?: \(.*\))?$'
      - '^Tests: +[1-9]\d* failed|^ › \d+ snapshots? (?:failed|obsolete)'
    commands: ['\bjest\b|\b(?:npm|yarn|pnpm)(?: run)? test\b']
    examples:
      match:
        - |
          FAIL src/cart.test.js
            ● cart › adds an item
      noMatch: ["Tests:       4 passed, 4 total"]
  jest_suite_broken:
    description: A Jest test file could not be loaded, so its tests did not run.
    family: test
    rootCause: code_change
    advice: Fix the import or syntax error shown under "Test suite failed to run".
    patterns:
      - match: '^\s*● Test suite failed to run'
        linesBefore: 1
        quote: '^\s+[^\s●]'
    examples:
      match: ["  ● Test suite failed to run"]
      noMatch: ["Test Suites: 3 passed, 3 total"]
  mocha_failure:
    description: A Mocha test failed.
    family: test
    rootCause: code_change
    advice: Run `mocha` with `--grep` and the test's name.
    patterns:
      - match: '^\s{4,}(?:Uncaught )?\w*Error(?: \[\w+\])?: |^\s{4,}expected .* to '
        with: ['^\s+[1-9]\d* failing$']
        linesBefore: 5
      - match: '^  \d+\) (?<test>.*[^:]):?$'
        with: ['^\s+[1-9]\d* failing$']
    summaries:
      - '^\s+[1-9]\d* failing$'
    commands: ['\b_?mocha\b']
    examples:
      match:
        - |2
            1 failing

            1) cart
                 adds:
               AssertionError: expected 0 to equal 1
      noMatch: ["  12 passing (30ms)"]
  jasmine_failure:
    description: A Jasmine spec failed.
    family: test
    rootCause: code_change
    advice: Run the spec named, with the seed that the log prints.
    patterns:
      - match: '^\d+\) (?<test>.+)'
        followedBy: '^\s+Message:'
        with: ['^\d+ specs?, [1-9]']
    summaries:
      - '^\d+ specs?, [1-9]\d* failures?'
    commands: ['\bjasmine\b']
    examples:
      match: ["9 specs, 2 failures"]
      noMatch: ["9 specs, 0 failures"]
  karma_failure:
    description: A browser test run by Karma failed.
    family: test
    rootCause: code_change
    advice: Run Karma on this commit with only the spec named.
    patterns:
      - '^\s*(?:\w*Chrom\w+|Firefox\w*|PhantomJS|Safari|IE|Edge|Electron)\b[\w. ]* \([^)]*\) (?<test>.+) FAILED$'
      - '^\s*(?:\w*Chrom\w+|Firefox\w*|PhantomJS|Safari|IE|Edge)\b[\w. ]* \([^)]*\) ERROR$'
    summaries:
      - 'Executed \d+ of \d+ \([1-9]\d* FAILED\)|^TOTAL: [1-9]\d* FAILED'
    commands: ['\bkarma\b|\bng test\b']
    examples:
      match: ["Firefox 120.0 (Linux x86_64) Cart adds an item FAILED"]
      noMatch: ["Firefox 120.0 (Linux x86_64): Executed 9 of 9 SUCCESS (0.1 secs)"]
  qunit_failure:
    description: A QUnit test failed.
    family: test
    rootCause: code_change
    advice: Run the suite with `--filter` and the test's name.
    patterns:
      - match: '^\s*(?:Test [Ff]ailed|Assertion Failed|Failed assertion): (?<test>.*)'
        linesBefore: 1
      - match: '^>> (?:Message|Actual): |^\s*Died on test #\d+'
        linesBefore: 2
    summaries:
      - '^Warning: \d+/\d+ assertions failed|\d+ tests completed with [1-9]\d* failed'
    commands: ['\bqunit\b|\bember (?:test|exam)\b']
    examples:
      match: ["Test failed: Cart: adds an item"]
      noMatch: ["9 tests completed with 0 failed"]
  node_test_failure:
    description: A test run by `node --test` or AVA failed.
    family: test
    rootCause: code_change
    advice: Run the test file on this commit with the job's Node.js version.
    patterns:
      - '^\s*✖ (?<test>.+) \([\d.]+ms\)$'
      - '^\s*✘ \[fail\]: (?<test>.+)'
    summaries:
      - "^ℹ fail [1-9]|^✖ failing tests:"
    commands: ['\bnode .*--test\b|\bava\b']
    examples:
      match: ["✖ adds an item (1.5ms)"]
      noMatch: ["ℹ fail 0"]
