import { describe, expect, it } from 'vitest';
import { parseJUnit } from '../../src/gitlab/test-reports/junit.js';
import { parseDownload } from '../../src/gitlab/test-reports/parse-report.js';
import { Clusterer } from '../../src/history/clusters/clusterer.js';
import { wordingOf } from '../../src/history/records/record-failures.js';
import { failuresOf } from '../../src/pipelines/failures.js';
import { testReport } from '../../src/simulator/test-report.js';
import { classify } from '../logs/logs.js';
import { loadReports } from './recordings.js';

const same = (text) => text;
const WORDING = { mask: same, redact: same, projectPath: 'acme/app' };
/** Every recipe has these three failures: a wrong value, an exception and one of a test's parameters. */
const FAILURES = [
  { name: /label/i, error: /tea.*coffee|coffee.*tea/ },
  { name: /rate/i, error: /no rate for DE/ },
  { name: /large|sizes.*\b[12]\b/i, error: /small.*large|large.*small/ },
];
/** The other runners have no reruns, or write nothing of a failed try. */
const REPORTS_RERUNS = ['bats', 'bun', 'gotestsum', 'nextest', 'surefire'];
const NO_ERROR_IN_GITLAB = ['ctest', 'prove'];
const NO_ERROR_IN_LOG = ['gradle'];
const clusterer = new Clusterer([], []);

const distinct = (items) => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
const lasting = (failures) => failures.filter(({ passedOnRerun }) => !passedOnRerun);

/** What the history keeps of each failure. */
function recorded(verdict, reported, suite) {
  const failures = lasting(failuresOf({ verdict, reported, suite }, WORDING).failures).map((failure) => {
    const worded = { ...wordingOf(failure, 'test', verdict), job: { name: 'test' } };
    const clusters = clusterer.clustersOf(worded).filter(({ kind }) => kind === 'reason' || kind === 'test');
    return { name: worded.testId, error: worded.reason, clusters: clusters.map(({ title }) => title) };
  });
  return distinct(failures).sort((a, b) => a.name.localeCompare(b.name));
}

describe.each(loadReports())('a real run of $runner', ({ runner, runs: { base } }) => {
  const { results, problems } = parseJUnit([base.junit], WORDING);
  const verdict = classify(base.trace, 'script_failure');

  it('has three failures, each with its error', () => {
    const failures = recorded(verdict, results.failed, results);

    expect(problems).toEqual([]);
    expect(failures).toHaveLength(3);
    for (const { name, error } of FAILURES) expect(failures.find((each) => name.test(each.name))?.error).toMatch(error);
  });

  it('has no pass of a test that failed or was skipped, and no absolute path', () => {
    const passed = [...results.passed];

    expect(passed).toContainEqual(expect.stringMatching(/empty/i));
    expect(passed.filter((key) => /label|rate|large|skipped/i.test(key))).toEqual([]);
    expect(results.failed.filter(({ file }) => file?.startsWith('/'))).toEqual([]);
  });

  it('has a pass on rerun only where the report proves it', () =>
    expect(results.failed.filter(({ passedOnRerun }) => passedOnRerun).map(({ key }) => key)).toEqual(
      REPORTS_RERUNS.includes(runner) ? [expect.stringMatching(/flaky/i)] : [],
    ));

  it('reads the same from the log alone, in an attempt that was retried', () => {
    const retry = { failed: [], passed: new Set([...results.passed, ...results.failed.map(({ key }) => key)]) };
    const compared = (failures) => (NO_ERROR_IN_LOG.includes(runner) ? failures.map(({ name }) => name) : failures);

    expect(compared(recorded(verdict, [], retry))).toEqual(compared(recorded(verdict, results.failed, results)));
  });

  it("has the same errors in GitLab's report, or none", async () => {
    const report = testReport([{ name: 'test', tests: [], junit: base.junit }]);
    const { suites } = await parseDownload({
      format: 'report',
      bytes: Buffer.from(JSON.stringify(report)),
      secrets: [],
    });
    const lacksErrors = NO_ERROR_IN_GITLAB.includes(runner);

    for (const { key, message } of lasting(results.failed))
      expect(suites[0].results.failed.find((test) => test.key === key).message).toBe(lacksErrors ? '' : message);
  });
});
