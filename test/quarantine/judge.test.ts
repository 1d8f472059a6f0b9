import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { redact } from '../../src/logs/redact.js';
import { addEntry, parseQuarantine } from '../../src/quarantine/file.js';
import { judgeReports } from '../../src/quarantine/judge.js';
import { entryFor } from '../../src/quarantine/new-entry.js';
import { COVERAGE, OTHER_FAILURES, OutputWatcher } from '../../src/quarantine/other-failures.js';
import { readReport } from '../../src/quarantine/report.js';
import { isSameError, withWildcards } from '../../src/quarantine/same-error.js';
import { ENTRY, FLAKED, FLAKY, fails, junit, passes, suite, TIMEOUT } from '../support/junit.js';

const NOW = Date.parse('2027-01-30T23:59Z');
const FLAKE = fails(FLAKY, TIMEOUT);
const TERMS = { issue: ENTRY.issue, owner: ENTRY.owner, expires: ENTRY.expires };
const read = (files: string[]) => files.map((xml, index) => readReport(`${index}.xml`, Buffer.from(xml), { redact }));
const run = (cases: string, attributes?: string) => junit(suite(cases, attributes));
const OTHER_SHARD = run(passes(20, 'tests.test_tax'));

function verdict(files: string[], change = {}): string {
  const { excused, refusals } = judgeReports(read(files), [{ ...ENTRY, ...change }], NOW);
  return excused.length > 0 ? 'excused' : refusals.join('\n');
}

function entriesFrom(...files: string[]) {
  const reports = read(files);
  return reports.flatMap(({ failures }) => failures).map((failure) => entryFor(failure, reports, TERMS));
}

describe('a listed failure', () => {
  it.each([
    ['alone', [FLAKED]],
    ['after another time', [run(fails(FLAKY, 'TimeoutError: no reply after 5.31s') + passes(19))]],
    ['on the last day of its entry', [FLAKED], { expires: '2027-01-30' }],
    ['in a suite that has grown', [run(FLAKE + passes(40))]],
    ['in a suite that lost a test, and went on', [run(FLAKE + passes(18))]],
    ['as the last of a whole suite', [run(passes(19) + FLAKE)]],
    ['in one whole shard of several', [FLAKED, OTHER_SHARD]],
    ['when all of its usual reports are there', [FLAKED, OTHER_SHARD], { reports: 2, suiteSize: 40 }],
    ['when its suite is split over two reports', [run(FLAKE + passes(9)), run(passes(10, 'tests.test_tax'))]],
    ['beside a test that passed on a rerun', [run(FLAKE + fails('tests.test_cart::test_0', 'KeyError') + passes(19))]],
    ['under the id that pytest prints', [FLAKED], { test: 'tests/test_mail.py::test_send' }],
    ['when the counts agree with the cases', [run(FLAKE + passes(19), 'failures="1" errors="0"')]],
  ])('is excused %s', (_, files, change = {}) => {
    expect(verdict(files, change)).toBe('excused');
  });

  it.each([
    ['with another error', [run(fails(FLAKY, "KeyError: 'vat'") + passes(19))], 'listed with another error'],
    ['with a second error', [run(fails(FLAKY, TIMEOUT, "KeyError: 'vat'") + passes(19))], 'another error'],
    ['with an error in its teardown', [run(FLAKE + fails(FLAKY, 'RuntimeError: leak') + passes(19))], 'another error'],
    ['beside an unlisted one', [run(FLAKE + fails('tests.test_tax::test_send', TIMEOUT) + passes(19))], 'not listed'],
    ['beside one in another shard', [FLAKED, run(fails('a::b', 'KeyError'))], 'a::b is not listed'],
    ['a day after its entry expired', [FLAKED], 'has expired', { expires: '2027-01-29' }],
    ['in half a suite', [run(FLAKE + passes(9))], "only 10 of its suite's usual 20"],
    ['in a suite that lacks a tenth', [run(FLAKE + passes(17))], 'only 18 of'],
    ['as the last of nearly a whole suite', [run(passes(18) + FLAKE)], "only 19 of its suite's usual 20"],
    ['when the rest was skipped', [run(FLAKE + passes(19).replaceAll('/>', '><skipped/></testcase>'))], 'only 1 of'],
    ['in half a shard beside a whole one', [run(FLAKE + passes(9)), OTHER_SHARD], 'only 10 of'],
    ['when a shard wrote no report', [FLAKED], '1 of its usual 2 reports', { reports: 2, suiteSize: 21 }],
    ['beside an empty report', [FLAKED, run('')], '1.xml holds no test'],
    ['beside a report that was cut off', [FLAKED, OTHER_SHARD.slice(0, 300)], '1.xml is malformed'],
    ['beside an empty file', [FLAKED, ''], '1.xml holds no test'],
    ['beside an error that is only counted', [run(FLAKE + passes(19), 'failures="1" errors="1"')], 'shows only 1'],
    ["beside a suite's own error", [run(`${FLAKE}${passes(19)}<error message="no database"/>`)], 'failed to load'],
    ['beside a file that did not load', [run(FLAKE + passes(19) + fails('a.test.js::a.test.js', 'x'))], 'to load'],
  ])('is not excused %s', (_, files, reason, change = {}) => {
    expect(verdict(files, change)).toContain(reason);
  });

  it('does not excuse a command that failed without it', () => {
    expect(verdict([run(passes(20))])).toBe('the command failed, but no test in its reports did');
  });
});

describe('tests of one name', () => {
  const [flake, pass] = [fails('Cart::adds up', TIMEOUT), '<testcase classname="Cart" name="adds up"/>'];

  it.each(['name', 'file'])("are told apart by their suite's %s", (attribute) => {
    const both = (web: string, api: string) =>
      junit(suite(web, `${attribute}="web"`), suite(api, `${attribute}="api"`));
    const [entry] = entriesFrom(both(flake, pass));

    expect(verdict([both(flake, pass)], entry)).toBe('excused');
    expect(verdict([both(pass, flake)], entry)).toContain('is not listed');
    expect(verdict([both(flake, flake)], entry)).toContain('is not listed');
  });

  it('are neither listed nor excused if nothing tells them apart', () => {
    expect(() => entriesFrom(run(flake + pass))).toThrow('2 tests have this name');
    expect(verdict([run(flake + pass)], { test: 'Cart::adds up', suiteSize: 2 })).toContain('its entry fits them all');
  });
});

describe('a new entry', () => {
  it("has the test, its error and its run's size", () => {
    expect(entriesFrom(FLAKED, OTHER_SHARD)).toEqual([{ ...ENTRY, suiteSize: 40, reports: 2 }]);
  });

  it.each([
    [fails('::tests.test_tax', 'collection failure'), 'failed to load'],
    [fails('a.test.js::a.test.js', 'Cannot find package'), 'failed to load'],
    [`<testcase name="db > reads"><skipped/></testcase>${fails('a.test.js::db', 'no database')}`, 'to set up'],
    [fails(FLAKY, 'Failed'), 'would fit any failure'],
  ])('is refused for %s', (cases, reason) => {
    expect(() => entriesFrom(run(cases))).toThrow(reason);
  });

  it('holds no secret, and still fits its failure', () => {
    const leaking = (token: string) => run(fails(FLAKY, `AuthError: glpat-${token} was refused`));
    const [entry] = entriesFrom(leaking('abcdefghij0123456789'));
    expect(entry.error).toBe('AuthError: [REDACTED] was refused');
    expect(verdict([leaking('9876543210jihgfedcba')], entry)).toBe('excused');
  });

  it('holds the difference between two objects that the message only names', () => {
    const same = '    "a": 1,\n'.repeat(9);
    const differing = (total: number) =>
      run(
        fails(
          FLAKY,
          `Error: expect(received).toEqual(expected)\n\n- Expected\n+ Received\n\n${same}- "total": 119,\n+ "total": ${total},`,
        ),
      );
    const [entry] = entriesFrom(differing(118));
    expect(verdict([differing(118)], entry)).toBe('excused');
    expect(verdict([differing(0)], entry)).toContain('another error');
  });
});

describe('two errors', () => {
  it.each([
    ['Timeout after 5003ms', 'Timeout after 5011ms'],
    ['connect ECONNREFUSED 127.0.0.1:41873', 'connect ECONNREFUSED 127.0.0.1:38211'],
    ['No file /tmp/pytest-of-ada/pytest-3/a.txt', 'No file /tmp/pytest-of-root/pytest-12/a.txt'],
    ['<Mail at 0x7f3a2c1d9e50> is closed', '<Mail at 0x7f11aa0b3c10> is closed'],
    ['Lock lost at 2027-01-02T03:04:05Z by pid 41', 'Lock lost at 2027-01-09T13:14:15Z by pid 977'],
    ['Request 8f3a2b1c was dropped', 'Request 77e0c9ab was dropped'],
    [
      'assert (1798731790.9588027 - 1798731790.9448369) < 0.001',
      'assert (1798731813.2981572 - 1798731813.285514) < 0.001',
    ],
    ['expected 3 products, held <*>', 'expected 3 products, held 2'],
    ['No reply after <*> ms (try <*>)', 'No reply after 70 ms (try 3)'],
  ])('are the same: %s, %s', (listed, seen) => {
    expect(isSameError(listed, seen)).toBe(true);
  });

  it.each([
    ['expected 503 to be 200', 'expected 500 to be 200'],
    ['assert 0.3000001 == 0.3', 'assert 9.3000001 == 0.3'],
    ['assert 99 == 100', 'assert 0 == 100'],
    ['HTTP 503 from the server', 'HTTP 404 from the server'],
    ['connect ECONNREFUSED 127.0.0.1:5432', 'connect ECONNREFUSED 127.0.0.1:6379'],
    ["assert '59s' == '60s'", "assert '0s' == '60s'"],
    ["Expected values to be strictly equal: + '59s' - '60s'", "Expected values to be strictly equal: + '0s' - '60s'"],
    ['No file /tmp/x1/lock', 'No file /tmp/x2/config.yml'],
    ['Exit status 0xC0000005 from the child', 'Exit status 0xC0000135 from the child'],
    ['TimeoutError', 'TimeoutError: the database is gone'],
    ['KeyError: <*>', "KeyError: 'vat' is missing"],
  ])('differ: %s, %s', (listed, seen) => {
    expect(isSameError(listed, seen)).toBe(false);
  });
});

it.each([
  ['assert 611 < 100', 'assert 74.5 < 100', 'assert <*> < 100'],
  ['expected 240 to be less than 100', 'expected 270 to be less than 100', 'expected <*> to be less than 100'],
  ['assert 1 == 2', 'assert 3 == 4', null],
  ['assert 1 < 100', 'assert 1 > 100', null],
])('what fits both %j and %j is %j', (one, other, both) => {
  expect(withWildcards([one, other])).toBe(both);
});

describe('an entry made from a report', () => {
  const failing = (text: string, id = 'classname="mail" name="send"') =>
    run(`<testcase ${id}><failure>${text}</failure></testcase>${passes(19)}`);
  const wrapped = (cause: string) =>
    `E   ${cause}\n\ntest_mail.py:5: Error\n\nThe above exception was the direct cause of the following exception:\n\nE   RuntimeError: could not send the mail`;
  const testify = (line: number, expected: string, actual: string) =>
    `    mail_test.go:${line}: \n\tError Trace:\tmail_test.go:${line}\n\tError:      \tNot equal: \n\t\texpected: "${expected}"\n\t\tactual  : "${actual}"\n\n\t\tDiff:\n\t\t-${expected}\n\t\t+${actual}\n\tTest:       \tTestSend\n`;
  const late = `=== RUN   TestSend\n${testify(9, 'sent', 'queued')}`;

  it.each([
    ['another cause of a Python exception', wrapped(TIMEOUT), wrapped("KeyError: 'smtp_host'")],
    ['a further check of a Go test', late, late + testify(12, 'EUR', 'USD')],
  ])('excuses the flake, and not %s', (_, flake, bug) => {
    const [entry] = entriesFrom(failing(flake));
    expect(verdict([failing(flake)], entry)).toBe('excused');
    expect(verdict([failing(bug)], entry)).toContain('listed with another error');
  });

  it('can be written for a Jest test that is in no group', () => {
    const report = failing(TIMEOUT, 'classname=" sends" name=" sends"');
    const [entry] = parseQuarantine(addEntry('', entriesFrom(report)[0]));
    expect(verdict([report], entry)).toBe('excused');
  });
});

describe("a command's output", () => {
  function reasonsIn(output: string, command = 'npm test'): string {
    const watcher = new OutputWatcher(command.split(' '));
    const take = watcher.stream();
    for (const character of `${output}\n`) take(character);
    return watcher.reasons.join();
  }

  it.each([
    ['\x1b[31mFAIL Required test coverage of 90% not reached. Total coverage: 81.20%', 'coverage is too low'],
    ['ERROR: Coverage for lines (80%) does not meet global threshold (90%)', 'coverage is too low'],
    ['Jest: "global" coverage threshold for lines (90%) not met: 80%', 'coverage is too low'],
    ['      Coverage enabled with v8', 'Set coverage.reportOnFailure'],
    ['\x1b[31mVitest caught 1 unhandled error during the test run.', 'outside the tests'],
    ['9 examples, 1 failure, 1 error occurred outside of examples', 'outside the tests'],
    ['  ● Test suite failed to run', 'failed to load'],
    ['run.sh: line 3:  4127 Killed                  pytest shard2', 'was killed'],
    ['Segmentation fault (core dumped)', 'crashed'],
    ['!!!!!!!! stopping after 1 failures !!!!!!!!', 'stops at a failure'],
    ['> vitest run --bail 1', 'stops at a failure'],
    ['Found 1 error in 1 file (checked 9 source files)', 'type checker failed'],
    ['✖ 2 problems (1 error, 1 warning)', 'linter'],
    ['> vitest run && tsc --noEmit', 'after && from running'],
    ['$ sh -c cd app && CI=1 python3 -m pytest -q 2>&1 && mypy .', 'after && from running'],
  ])('shows another failure: %j', (output, reason) => {
    expect(reasonsIn(output)).toContain(reason);
  });

  it.each([
    'Required test coverage of 90% reached. Total coverage: 93.10%',
    '      Coverage enabled with v8\n % Coverage report from v8',
    ' ✓ says Killed when there is a Segmentation fault',
    '>       assert run("tool --bail") == 0',
    '> vitest run --bail 0',
    '✖ 2 problems (0 errors, 2 warnings)',
    '> tsc && vitest run',
    '$ sh -c pip install pytest && pytest',
  ])('shows none: %j', (output) => {
    expect(reasonsIn(output)).toBe('');
  });

  it('is read with the command itself', () => {
    expect(reasonsIn('', 'rspec --fail-fast')).toContain('stops at a failure');
  });

  it('is searched for the same by the CI component', () => {
    const component = readFileSync(packageFile('templates/quarantine.yml'), 'utf8');
    expect(Array.from(component.matchAll(/(?:^ +-e|grep -Eq) '(.*?)'/gm), ([, pattern]) => pattern)).toEqual([
      ...OTHER_FAILURES.flatMap(({ patterns }) => patterns),
      ...Object.values(COVERAGE),
    ]);
  });
});
