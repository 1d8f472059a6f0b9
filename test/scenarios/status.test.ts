import { describe, expect, it } from 'vitest';
import { readStatus } from '../../src/features/explain/status.js';
import { MINUTE } from '../../src/model/time.js';
import { brokenBranch, busyBranch, LINT, NO_RUNNER, ORDER, specs, tell, USER } from '../support/busy-branch.js';
import { explained } from '../support/every-view.js';
import { NO_HISTORY, runningStage } from '../support/stage.js';

const statusOf = (stage) => readStatus(stage.running.app.context);
/** The bot hears of nothing, so its database is empty. */
const unaware = (settings = {}, env = {}) =>
  runningStage({ ...NO_HISTORY, ...settings }, { GITLAB_WEBHOOK_SECRET: '', ...env });

it("gives each break the id that `explain` does, its suspect and its incident, and honours a person's correction", async () => {
  const { stage, branch, culprit, incident } = await brokenBranch(runningStage);
  const second = branch.land(ORDER);
  const pipeline = await branch.ran([specs(USER, ORDER)]);
  const { breaks } = await statusOf(stage);
  expect(breaks).toMatchObject([
    { suspect: { url: culprit.url }, incident: incident.url, next: 'Next: revert it, or fix forward.' },
    { suspect: { url: second.url }, incident: incident.url },
  ]);
  expect(breaks.map(({ id }) => id)).toEqual((await explained(stage, pipeline.url)).breaks.map(({ id }) => id).sort());

  await tell(stage, incident, `not !${culprit.iid}`);
  expect((await statusOf(stage)).breaks[0].suspect).toBeNull();
  incident.confidential = true;
  expect((await statusOf(stage)).breaks[0].incident).toBeNull();
});

it.each([
  ['the same error', 'target_branch', [USER]],
  ['another error', undefined, [ORDER]],
  ['a further error', undefined, [USER, ORDER]],
])('a topic branch that fails with %s as main has the origin %s', async (_, origin, failures) => {
  const stage = await unaware();
  const branch = busyBranch(stage);
  branch.land(USER);
  branch.run([specs(USER)]);
  const { sha } = stage.gitlab.repositories.pushTo(stage.project, 'topic', stage.oncall, 'Reword', ['docs/a.md']);
  await stage.advance(5 * MINUTE);
  const pipeline = stage.gitlab.pipelines.run(stage.project, [specs(...failures)], { ref: 'topic', sha });

  expect((await explained(stage, pipeline.url)).breaks[0].origin).toBe(origin);
});

describe('a branch', () => {
  const RUNNING = { name: 'e2e', status: 'running' };
  it.each([
    ['red', 'later pipelines have skipped the failed job', [[specs(USER)], ...Array(12).fill([LINT])]],
    ['red', 'the next pipeline still runs', [[specs(USER)], [RUNNING]]],
    ['red', 'a job of a running pipeline has failed', [[specs(USER), RUNNING]]],
    ['red', 'a runner has failed', [[NO_RUNNER]]],
    ['green', 'the job has passed since', [[specs(USER)], [specs()], ...Array(5).fill([LINT])]],
    ['green', 'only a job that may fail has', [[{ ...specs(USER), allowFailure: true }]]],
    ['green', 'a pipeline runs after a green one', [[RUNNING]]],
  ])('is %s when %s', async (state, _, pipelines) => {
    const stage = await unaware();
    const branch = busyBranch(stage);
    for (const jobs of pipelines) {
      branch.push();
      branch.run(jobs);
    }
    expect(await statusOf(stage)).toMatchObject({ state, breaks: { length: state === 'red' ? 1 : 0 } });
  });

  it('that `openIncidents.branches` names is watched too', async () => {
    const stage = await unaware({ openIncidents: { branches: ['release/*'] } });
    const branch = busyBranch(stage);
    for (const ref of ['release/1', 'topic']) branch.run([specs(USER)], { ref });
    expect((await statusOf(stage)).branches).toMatchObject([
      { branch: 'main', state: 'green' },
      { branch: 'release/1', state: 'red' },
    ]);
  });

  it.each([403, 500])('is unknown when GitLab answers %i for its pipelines', async (status) => {
    const stage = await unaware();
    busyBranch(stage);
    stage.gitlab.faults.push({ path: new RegExp(`projects/${stage.project.id}/pipelines`), status });
    expect(await statusOf(stage)).toMatchObject({
      state: 'unknown',
      branches: [{ project: 'acme/app', branch: 'main' }],
    });
  });

  it('is unknown until a pipeline has finished', async () => {
    const stage = await unaware();
    expect(await statusOf(stage)).toEqual({ state: 'unknown', branches: [], breaks: [] });
    stage.gitlab.pipelines.run(stage.project, [RUNNING]);
    await stage.advance(MINUTE);
    expect(await statusOf(stage)).toMatchObject({ state: 'unknown', branches: [{ pipeline: null }] });
  });

  it.each([
    ['jobs', /\/jobs/, 403],
    ['incidents', /\/issues/, 500],
  ])('stays red when its %s cannot be read', async (_, path, status) => {
    const stage = await unaware();
    busyBranch(stage).run([specs(USER)]);
    stage.gitlab.faults.push({ path, status });
    expect((await statusOf(stage)).state).toBe('red');
  });
});
