import { RUNNER_CRASHES } from '../logs/failures/runner-crashes.js';
import { ExitCodeReader } from './exit-code.js';

// What fails a test command beside its tests shows in neither the report nor the exit code, only in the output.
// templates/quarantine.yml gives the same patterns to `grep -E`, so they use only the syntax that both know.

/** The start of a command that runs tests. */
export const TEST_RUNNER =
  '([A-Z_]+=[^ ]* )*(npx |[a-z0-9.]+ (run|exec|-m) )*([^ ]*/)?(pytest(-3)?|vitest|jest|mocha|rspec|gotestsum|phpunit|ctest|bats|(go|npm|pnpm|yarn|bun|playwright|make|mvnw?|gradlew?|cargo|dotnet)( run)? test)';

export const OTHER_FAILURES = [
  {
    reason: 'coverage is too low',
    patterns: [
      'Required test coverage of [0-9.]+% not reached|Coverage failure: total of',
      'Coverage for [a-z]+ [(][0-9.]+%[)] does not meet|^ERROR: Uncovered [a-z]+ [(][0-9]+[)] exceed',
      '^Jest: .*(threshold .*not met|Uncovered count for|Coverage data for .* was not found)',
      'is below the expected minimum coverage|Coverage checks have not been met',
    ],
  },
  {
    reason: 'an error occurred outside the tests',
    patterns: [
      '^Vitest caught [0-9]+ unhandled error|^ +Errors +[0-9]+ errors?$|^# Unhandled error between tests',
      '[0-9]+ errors? occurred outside of examples|[0-9]+ errors? (was|were) not a part of any test',
      '^INTERNALERROR>|^Error: Obsolete snapshots found',
    ],
  },
  {
    reason: 'a suite failed to load',
    patterns: [
      '^ +[^ ]+ Test suite failed to run|^FAIL.*[[](build|setup) failed]|^_+ ERROR collecting |[*]Not Run +[0-9]',
    ],
  },
  {
    reason: 'a process crashed or was killed',
    patterns: [
      '^Fatal Python error: |^.gw[0-9]+. node down: |^FATAL ERROR: .*out of memory|^panic: |^fatal error: ',
      '(^|: +|[0-9] +)(Segmentation fault|Illegal instruction|Bus error|Aborted [(]core dumped[)])|(^|: +[0-9]+ +)Killed( {2,}.*)?$',
      'Worker exited unexpectedly',
      ...RUNNER_CRASHES,
    ],
  },
  {
    reason: 'the run stops at a failure, so tests may not have run',
    patterns: [
      '^!+ .*(stopping after [0-9]+ failures|Interrupted|Exit: )|Testing stopped early after [0-9]+ maximum',
      '^Test Suites: .* [0-9]+ of [0-9]+ total|tests? (was|were) not run due to|^.INFO. .*[.] SKIPPED$',
      '^[$>] [^ ].* --?(bail|fail-?fast|exitfirst|stop-on-(failure|error|defect))([= ](1|true))?($| [^0-9])',
    ],
  },
  {
    reason: 'a linter or a type checker failed too',
    patterns: [
      '^Found [1-9][0-9]* errors?( in ([0-9]+ files?|the same file|[^ ]+:[0-9])|[.]$)|^[^ ]+ [0-9]+ problems? [(][1-9][0-9]* errors?|^[^ ]+[(][0-9,]+[)]: error TS[0-9]',
      '^[0-9]+ files? would be reformatted|Code style issues found in |^[0-9]+ files? inspected, [1-9][0-9]* offenses?',
    ],
  },
  {
    reason: 'the failure kept the command after && from running. Run that in a step of its own',
    patterns: [`^[$>] ([^ ].*(-[a-z]*c|&&|;) )?${TEST_RUNNER}( ([^;&|]|>&)*)?&&`],
  },
];

/** Once a test has failed, Vitest checks no threshold unless it is told to. */
export const COVERAGE = {
  enabled: '^ *Coverage enabled with ',
  reported: 'Coverage report from |^=+ Coverage summary',
};
const COVERAGE_UNCHECKED = 'Vitest did not check the coverage, because a test failed. Set coverage.reportOnFailure';

const COLOURS = /\x1b\[[\d;]*[A-Za-z]/g;
const RULES = OTHER_FAILURES.map(({ reason, patterns }) => ({ reason, pattern: new RegExp(patterns.join('|')) }));
const [ENABLED, REPORTED] = [new RegExp(COVERAGE.enabled), new RegExp(COVERAGE.reported)];
/** A runner's own lines are short. */
const LINE_LENGTH = 1000;

/** Watches a command's output for a failure that is no test's. */
export class OutputWatcher {
  readonly exitCode = new ExitCodeReader();
  /** Each reason, with the first words that showed it. */
  readonly #found = new Map<string, string>();
  #coverage: 'off' | 'enabled' | 'reported' = 'off';

  constructor(command: string[]) {
    this.#read(`$ ${command.join(' ')}`);
  }

  /** Gives a function that takes one stream's text, in pieces of any size. */
  stream(): (text: string) => void {
    let unfinished = '';
    return (text) => {
      const lines = (unfinished + text).split(/[\r\n]/);
      unfinished = lines.pop()?.slice(0, LINE_LENGTH) ?? '';
      for (const line of lines) this.#read(line.slice(0, LINE_LENGTH).replace(COLOURS, ''));
    };
  }

  get reasons(): string[] {
    const found = Array.from(this.#found, ([reason, words]) => `${reason} ("${words}")`);
    return this.#coverage === 'enabled' ? [...found, COVERAGE_UNCHECKED] : found;
  }

  #read(line: string): void {
    for (const { reason, pattern } of RULES) {
      const words = pattern.exec(line)?.[0];
      if (words && !this.#found.has(reason)) this.#found.set(reason, words.trim());
    }
    this.exitCode.read(line);
    if (ENABLED.test(line)) this.#coverage = 'enabled';
    if (REPORTED.test(line)) this.#coverage = 'reported';
  }
}
