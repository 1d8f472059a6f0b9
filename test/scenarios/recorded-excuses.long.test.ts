import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../src/model/time.js';
import { loadReports } from '../recordings/recordings.js';
import { busyBranch, USER } from '../support/busy-branch.js';
import { NO_HISTORY, runningStage } from '../support/stage.js';

const SEED = Number(process.env.SEED ?? 1);
const LOG_ALONE = 'the log alone';
const ADDITIONS = ['other-error', 'other-value', 'new-test', 'load-error', 'crash'];
/** The ways in which a job's JUnit files reach the bot. */
const SOURCES = {
  everything: () => [],
  "GitLab's report alone": () => [{ path: /artifacts/, status: 404 }],
  'the artifact alone': () => [{ path: /test_report/, status: 404 }],
};

const jobOf = ({ trace, junit }, hasReport) => ({ name: 'test', log: trace, junit: hasReport ? junit : null });

/** Which runs are excused on a merge request, while the branch fails with the runner's `base` run. */
async function excusedRuns(runs, source) {
  const stage = await runningStage({ ...NO_HISTORY, mergeRequestNotes: { enabled: true } });
  const { repositories, faults } = stage.gitlab;
  const hasReport = source in SOURCES;
  faults.push(...(SOURCES[source]?.() ?? []));
  const branch = busyBranch(stage);
  branch.run([{ name: 'test', status: 'success' }]);
  branch.land(USER);
  await branch.ran([jobOf(runs.base, hasReport)]);

  const requests = ['again', ...ADDITIONS].map((name) => {
    const request = repositories.open(stage.project, { title: name, author: stage.oncall, files: ['src/cart.js'] });
    stage.clock.now += MINUTE;
    repositories.test(request, [jobOf(runs[name], hasReport)], 'merge');
    return request;
  });
  await stage.settle();
  return requests.filter(({ notes }) => notes?.[0]?.body.includes('not your fault')).map(({ title }) => title);
}

/** Without an error to compare nothing is excused: Gradle's log has none, and GitLab's report misreads a retry of Bats. */
const hasNoError = (runner, source) =>
  (runner === 'gradle' && source === LOG_ALONE) || (runner === 'bats' && source === "GitLab's report alone");

const reports = loadReports();
// All 76 pairs take minutes, so the seed draws one source for each runner.
const sources = fc.sample(fc.constantFrom(...Object.keys(SOURCES), LOG_ALONE), { seed: SEED, numRuns: reports.length });
const cases = process.env.EVERY_SOURCE
  ? reports.flatMap((report) => [...Object.keys(SOURCES), LOG_ALONE].map((source) => ({ ...report, source })))
  : reports.map((report, index) => ({ ...report, source: sources[index] }));

describe('a merge request that fails as its branch does is excused, and never with one more failure of its own', () => {
  it.each(cases)('in $runner, from $source', async ({ runner, runs, source }) =>
    expect(await excusedRuns(runs, source)).toEqual(hasNoError(runner, source) ? [] : ['again']),
  );
});
