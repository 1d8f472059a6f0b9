import { describe, expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { failureRecords } from '../../src/history/export-failures.js';
import { MINUTE } from '../../src/model/time.js';
import { busyBranch, incidentsOn, OPEN, paragraphsOf, USER } from '../support/busy-branch.js';
import { fails, junit, passes, suite } from '../support/junit.js';
import { runningStage } from '../support/stage.js';

const TAX = { id: 'tests.test_tax::test_total', logged: 'tests/test_tax.py::test_total', error: "KeyError: 'vat'" };
const MAIL = {
  id: 'tests.test_mail::test_send',
  logged: 'tests/test_mail.py::test_send',
  error: 'ValueError: the outbox is closed',
};

const failed = ({ id, error }) => fails(id, error);
const passed = ({ id }) => fails(id);
const logOf = (...tests) =>
  failedTrace(
    'pytest',
    [
      '=========================== short test summary info ============================',
      ...tests.map(({ logged, error }) => `FAILED ${logged} - ${error}`),
      `========================= ${tests.length} failed, 5 passed in 0.12s =========================`,
    ].join('\n'),
  );
const xmlOf = (...suites) => Buffer.from(junit(...suites.map((cases) => suite(cases))));
const job = (log, ...suites) => ({ name: 'pytest', log, junit: xmlOf(...suites) });
const TAX_FAILS = job(logOf(TAX), failed(TAX) + passes(5));

/** Before 19.4, GitLab does not hand out a job's JUnit files. */
const SOURCES = {
  "with the job's JUnit files": [],
  "with GitLab's report alone": [{ path: /artifacts/, status: 404 }],
};

describe.each(Object.keys(SOURCES))('%s', (source) => {
  async function afterBranchRan(...jobs) {
    const stage = await runningStage({ mergeRequestNotes: { enabled: true } });
    stage.gitlab.faults.push(...SOURCES[source]);
    const branch = busyBranch(stage);
    branch.run([{ name: 'pytest', status: 'success' }]);
    branch.land(USER);
    await branch.ran(jobs);
    return stage;
  }

  async function blockedByTest(stage) {
    const records = [];
    for await (const chunk of failureRecords(stage.running.app.context, 0)) records.push(...chunk);
    return Object.fromEntries(records.map((each) => [each.test_id, each.is_ingested_invocation_blocked]));
  }

  async function isExcused(stage, ...jobs) {
    const { repositories } = stage.gitlab;
    const request = repositories.open(stage.project, { title: 'A change', author: stage.oncall, files: ['src/a.py'] });
    stage.clock.now += MINUTE;
    repositories.test(request, jobs, 'merge');
    await stage.settle();
    return Boolean(request.notes?.[0]?.body.includes('not your fault'));
  }

  it.each([
    ['a namesake in another suite', [job(logOf(TAX), failed(TAX), passed(TAX))]],
    ['an empty case for a failed rerun', [job(logOf(TAX), passed(TAX) + failed(TAX))]],
    [
      'a namesake in another shard',
      [
        { ...TAX_FAILS, name: 'pytest 1/2' },
        { name: 'pytest 2/2', status: 'success', junit: xmlOf(passed(TAX)) },
      ],
    ],
  ])('%s makes no flake of a failed test', async (_, jobs) => {
    expect(await blockedByTest(await afterBranchRan(...jobs))).toEqual({ [TAX.id]: true });
  });

  it("a test that passed on its rerun is a flake, and nobody's fault", async () => {
    const stage = await afterBranchRan(TAX_FAILS);
    const withRerun = job(logOf(TAX), failed(MAIL) + passed(MAIL) + failed(TAX) + passes(5));
    expect(await isExcused(stage, withRerun)).toBe(true);
    expect(await blockedByTest(stage)).toEqual({ [TAX.id]: true, [MAIL.id]: false });
  });

  it('a failed test that the report lacks is not excused with the others', async () => {
    const stage = await afterBranchRan(TAX_FAILS);
    expect(await isExcused(stage, TAX_FAILS)).toBe(true);
    expect(await isExcused(stage, { ...TAX_FAILS, log: logOf(TAX, MAIL) })).toBe(false);
  });

  it.each([
    { onBranch: ['assert 119 == 120'], own: 'assert 0 == 120', excused: false },
    { onBranch: ['assert 119 == 120'], own: 'assert 119 == 120', excused: true },
    { onBranch: ['assert 1 == 120', 'assert 2 == 120', 'assert 3 == 120'], own: 'assert 4 == 120', excused: true },
    { onBranch: ['ApiError: checkout gave status 404'], own: 'ApiError: checkout gave status 401', excused: false },
    { onBranch: ['LookupError: no order 1234 after 2.1s'], own: 'LookupError: no order 77 after 3s', excused: true },
  ])('$own beside $onBranch is excused: $excused', async ({ onBranch, own, excused }) => {
    const failing = (error) => job(logOf({ ...TAX, error }), failed({ ...TAX, error }));
    const stage = await afterBranchRan(failing(onBranch[0]));
    for (const error of onBranch.slice(1)) stage.gitlab.pipelines.run(stage.project, [failing(error)]);
    expect(await isExcused(stage, failing(own))).toBe(excused);
  });

  it('a run that a test ends is not excused', async () => {
    const log = logOf(TAX).replace(/^=+ 1 failed/m, '!!!!!! _pytest.outcomes.Exit: no database !!!!!!\n$&');
    expect(await isExcused(await afterBranchRan(TAX_FAILS), { ...TAX_FAILS, log })).toBe(false);
  });

  it('a second failed test of the same name is not excused', async () => {
    const error = 'TypeError: cart is not a function';
    const jest = (...files) => {
      const reports = files.map((file) => `FAIL ${file}\n  ● renders\n\n    ${error}\n`);
      const log = failedTrace('jest', `${reports.join('\n')}\nTests:       ${files.length} failed, 9 total`);
      return job(log, fails('renders::renders', error).repeat(files.length));
    };
    const stage = await afterBranchRan(jest('a.test.js'));
    expect(await isExcused(stage, jest('a.test.js'))).toBe(true);
    expect(await isExcused(stage, jest('a.test.js', 'b.test.js'))).toBe(false);
  });

  it("the log's error counts where the report has none, and without any nothing is excused", async () => {
    const withoutError = fails(TAX.id, '');
    const stage = await afterBranchRan(job(logOf(TAX), withoutError));
    const otherError = { ...TAX, error: 'ZeroDivisionError: division by zero' };
    expect(await isExcused(stage, job(logOf(TAX), withoutError))).toBe(true);
    expect(await isExcused(stage, job(logOf(otherError), withoutError))).toBe(false);

    const silent = job(failedTrace('./test.sh', 'Some tests failed'), withoutError);
    expect(await isExcused(await afterBranchRan(silent), silent)).toBe(false);
  });

  it("a runner's failure does not excuse a test that reported an error of its own", async () => {
    const stage = await afterBranchRan({ name: 'pytest', status: 'success' });
    const lost = { name: 'pytest', failureReason: 'runner_system_failure' };
    expect(await isExcused(stage, lost)).toBe(true);
    expect(await isExcused(stage, { ...lost, junit: xmlOf(failed(TAX)) })).toBe(false);
  });
});

async function recordsOf(...tests) {
  const stage = await runningStage();
  stage.project.files.CODEOWNERS = '/tests/test_tax.py @tax';
  await busyBranch(stage).ran([job(logOf(...tests), tests.map(failed).join(''))]);
  return (await failureRecords(stage.running.app.context, 0).next()).value;
}

it('a test has its owner where only the log gives its file', async () =>
  expect(await recordsOf(TAX)).toMatchObject([{ bug_tracking_component: { component: '@tax' } }]));

it('two tests that only compare numbers share no cluster', async () => {
  const [tax, mail] = await recordsOf({ ...TAX, error: 'assert 1 == 2' }, { ...MAIL, error: 'assert 30 == 7' });
  expect(tax.clusters).toContainEqual(expect.stringMatching(/^reason/));
  expect(tax.clusters.filter((id) => mail.clusters.includes(id))).toEqual([]);
});

it('a flake in a job that passed is on record', async () => {
  const stage = await runningStage();
  const flake = `<testcase classname="QueueTest" name="drains"><flakyFailure message="expected 3 but was 2"/></testcase>`;
  await busyBranch(stage).ran([{ name: 'maven', status: 'success', junit: xmlOf(flake) }]);
  const { value: records } = await failureRecords(stage.running.app.context, 0).next();
  expect(records).toMatchObject([{ test_id: 'QueueTest::drains', is_ingested_invocation_blocked: false }]);
});

it('a failing test that is disabled has not been fixed', async () => {
  const stage = await runningStage(OPEN);
  const branch = busyBranch(stage);
  branch.run([{ name: 'pytest', status: 'success' }]);
  branch.land(USER);
  await branch.ran([job(logOf(TAX, MAIL), failed(TAX) + failed(MAIL))]);
  branch.push();
  await branch.ran([job(logOf(MAIL), passed(TAX).replace('<testcase', '<testcase status="disabled"') + failed(MAIL))]);
  const [headline] = paragraphsOf(stage, incidentsOn(stage)[0]);
  expect(headline).toMatch(/test_total` fails on `main`/);
});
