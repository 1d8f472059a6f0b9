categories:
  vitest_failure:
    description: A Vitest test failed.
    family: test
    rootCause: code_change
    advice: Run `vitest run` on the file named, with `-t` and the test's name.
    patterns:
      - '^ ?FAIL {2}(?:\|[^|]{1,60}\| | [^>]{1,60}? {2})?(?<test>(?<file>\S+\.\w+) > .+)'
    summaries:
      - '^⎯+ Failed Tests \d+ |^ +Tests {2}[1-9]\d* failed'
    commands: ['\bvitest\b']
    examples:
      match:
        - " FAIL  src/cart.test.ts > cart > adds an item"
        - " FAIL  |web| src/cart.test.ts > adds an item"
        - "      Tests  2 failed | 1 passed (3)"
      noMatch: ["      Tests  3 passed (3)"]
  vitest_suite_broken:
    description: A Vitest file failed while loading or in a hook, so its tests did not run.
    family: test
    rootCause: code_change
    advice: Fix the import or setup error shown under "Failed Suites".
    patterns:
      - match: "^(?:Type|Reference|Syntax)?Error: "
        with: ['^⎯+ Failed Suites \d+ ', '^ +Tests {2}(?:no tests|\d+ (?:passed|skipped))']
        followedBy: "^ ❯ "
        linesBefore: 1
      - '^ ?FAIL {2}(?:\|[^|]{1,60}\| | [^>]{1,60}? {2})?(?<file>\S+) \[ \S+ \]$'
    examples:
      match: [" FAIL  src/cart.test.ts [ src/cart.test.ts ]"]
      noMatch: [" FAIL  src/cart.test.ts > cart > adds an item"]
  vitest_unhandled_error:
    description: Vitest caught an error that was thrown outside any test.
    family: test
    rootCause: unknown
    advice: Await or cancel the promise or timer in the stack before its test ends.
    patterns:
      - match: '^\w{0,40}Error: '
        with: ['^Vitest caught \d+ unhandled error', '^ +Tests {2}\d+ passed']
        followedBy: "^ ❯ "
        linesBefore: 3
    summaries:
      - match: '^Vitest caught \d+ unhandled error'
        strength: symptom
    examples:
      match: ["Vitest caught 1 unhandled error during the test run."]
      noMatch: ["Error: expected by the test"]
