/** How test runners say that they crashed. The quarantine's component gives these to `grep -E`, so they keep to its syntax. */
export const RUNNER_CRASHES = [
  '^# bats warning: Executed [0-9]+ instead of expected',
  '^[[]  FAILED  ] [^ ]+: SetUpTestSuite or TearDownTestSuite', // GoogleTest
  '^[^ ]+ +[(]Wstat: [1-9].* Failed: 0[)]', // prove
  '[[]ERROR] .*The forked VM terminated without properly saying goodbye', // Surefire
  '> Process .Gradle Test Executor [0-9]+. finished with non-zero exit value',
  '^The active test run was aborted', // .NET
];
