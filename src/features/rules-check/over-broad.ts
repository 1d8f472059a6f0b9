import { type Expression, toRegExp } from '../../rules/rule.js';
import type { WrittenCategory } from '../../rules/written-category.js';
import { type Problem, problemAt, type Site } from './problem.js';

/** What jobs that pass print, in the words that a careless pattern takes for a failure. */
const HEALTHY_OUTPUT = [
  '',
  'Running with gitlab-runner 18.7.0 (0a1b2c3d)',
  'Preparing the "docker" executor',
  'Pulling docker image registry.example.com/acme/ci:latest ...',
  'Fetching changes with git depth set to 20...',
  'Checking out 0a1b2c3d as detached HEAD (ref is main)...',
  'Successfully extracted cache',
  'Downloading artifacts from coordinator... ok        id=1042 responseStatus=200 OK',
  'Uploading artifacts as "junit" to coordinator... 201 Created',
  'Cleaning up project directory and file based variables',
  'Job succeeded',
  'added 503 packages, and audited 504 packages in 12s',
  'found 0 vulnerabilities',
  'npm warn deprecated inflight@1.0.6: This module is not supported',
  'Bundle complete! 42 Gemfile dependencies, 137 gems now installed.',
  'Using timeout 0.4.1',
  'Requirement already satisfied: exceptiongroup in ./venv/lib/python3.12/site-packages',
  '   Compiling thiserror v1.0.61',
  'go: downloading example.com/pkg/errors v0.9.1',
  'gcc -Wall -Werror -Wfatal-errors -c src/error.c -o build/error.o',
  "warning: unused variable 'count'",
  '128 examples, 0 failures',
  '40 files inspected, no offenses detected',
  '12 runs, 30 assertions, 0 failures, 0 errors, 0 skips',
  'Tests:       57 passed, 57 total',
  'Tests run: 88, Failures: 0, Errors: 0, Skipped: 2',
  'test result: ok. 31 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out',
  '============================== 64 passed in 3.21s ==============================',
  'ok  \texample.com/acme/app/store\t0.412s',
  'Found 0 errors and 0 warnings.',
  '    0 Error(s)',
  'BUILD SUCCESSFUL in 41s',
  'Apply complete! Resources: 1 added, 0 changed, 0 destroyed.',
  'Done in 8.02s.',
];
/** Only a category that matches `anywhere` is tried on these. */
const ECHOED_COMMANDS = [
  'npm test',
  'bundle exec rspec',
  'bundle exec rubocop',
  'npx eslint .',
  'yamllint .',
  'make',
].map((command) => `$ ${command}`);
/** A pattern that fits the examples of this many families describes no one failure. */
const MANY_FAMILIES = 4;

function firstMatch({ pattern }: Site, lines: string[]): string | undefined {
  const matcher = (expression: Expression) => {
    const regExp = toRegExp(expression);
    return (line: string) => regExp.test(line);
  };
  const conditions = [...pattern.with, ...(pattern.followedBy ? [pattern.followedBy] : [])];
  if (!conditions.every((condition) => lines.some(matcher(condition)))) return undefined;
  const isExcluded = pattern.unless ? matcher(pattern.unless) : () => false;
  return lines.filter(matcher(pattern.match)).find((line) => !isExcluded(line));
}

/** A user's pattern outranks every built-in one, so it is also held against their examples. */
export function findOverBreadth(site: Site, builtIn: WrittenCategory[]): Problem | null {
  const { written, pattern } = site;
  const report = (what: string) => problemAt(site, 'over-broad', `/${pattern.match.source}/ ${what}.`);
  const healthy = firstMatch(site, written.anywhere ? [...HEALTHY_OUTPUT, ...ECHOED_COMMANDS] : HEALTHY_OUTPUT);
  if (healthy === '') return report('matches even an empty line');
  if (healthy !== undefined) return report(`matches what a passing job prints, such as "${healthy}"`);
  if (!written.userSupplied) return null;

  const taken = builtIn.filter(({ examples }) => examples.match.some((text) => firstMatch(site, text.split('\n'))));
  const families = new Set(taken.map(({ family }) => family));
  if (families.size < MANY_FAMILIES) return null;
  return report(`takes the examples of ${taken.length} built-in categories, in ${families.size} families`);
}
