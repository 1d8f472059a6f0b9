// These are searched for along with the rules, which spares each of them a pass over the log.

import { anyOf } from '../../model/any-of.js';
import type { Expression } from '../../rules/rule.js';

/** For the sake of redaction. */
export const KEY_MARKER: Expression = { source: 'PRIVATE KEY', ignoreCase: false, literals: ['PRIVATE KEY'] };

/** What a test runner prints when it gives up at a failure, or the option that makes it. */
export const GAVE_UP: Expression = {
  source: anyOf([
    /\bstopping after \d+ failures?\b/, // pytest
    /\bTesting stopped early after \d+ maximum/, // Playwright
    /\b\d+\/\d+ tests? (?:was|were) not run due to\b/, // nextest
    /\s--?(?:fail-?fast|bail|maxfail|exitfirst|stop-on-(?:failure|error|defect)|max-failures)(?![= ]?(?:false|0)\b)\b/,
    /\b(?:py\.?test|playwright test)\b.*\s-[qvs]*x[qvs]*(?:\s|$)/,
  ]).source,
  ignoreCase: false,
  literals: [
    ...['stopping after ', 'stopped early after ', 'not run due to', 'pytest', 'py.test', 'playwright test'],
    ...['-failfast', '-fail-fast', '-bail', '-maxfail', '-exitfirst', '-stop-on-', '-max-failures'],
  ],
};

/** How Jest, Vitest, Mocha and Node's runner count the failed tests. Their names are free text, so two may share one. */
export const FAILED_TALLY: Expression = {
  source: /^ *Tests:? +\d+ failed\b|^ {2}\d+ failing$|^[ℹ#] fail \d+$/.source,
  ignoreCase: false,
  literals: [' failed', ' failing', ' fail '],
};

/** The line in which pytest or RSpec counts the tests of a run. */
export const TALLY: Expression = {
  source: /^(?:=+ )?\d+ (?:failed|passed)(?:, \d+ \w+)* in [\d.]+s\b|^\d+ examples?, \d+ failures?\b/.source,
  ignoreCase: false,
  literals: [' failed', ' passed', ' example'],
};
