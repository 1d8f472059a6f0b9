import { expect, it } from 'vitest';
import { TIMELINE_BUDGET } from '../../src/breaks/gather/timeline-reader.js';
import { sourceOf } from '../../src/demo/sample-suite.js';
import { MINUTE } from '../../src/model/time.js';
import { busyBranch, incidentsOn, OPEN, specs, USER } from '../support/busy-branch.js';
import { repliesOn, runningStage, startBot } from '../support/stage.js';

it.each([100, 500])(
  'a pipeline that changes no break costs at most 60 calls with %i incidents open',
  async (count) => {
    const stage = await runningStage({ ...OPEN, history: {} }, { RCA_NOTES_PER_MINUTE: '100000' });
    stage.gitlab.limits.notesPerMinute = Number.POSITIVE_INFINITY;
    const branch = busyBranch(stage);
    branch.land(USER);
    const red = [branch.run([specs(USER)]), branch.run([specs(USER)])];
    for (let opened = 0; opened < count; opened++) stage.openIncident(red[opened % 2]);
    await stage.advance(5 * MINUTE);

    stage.gitlab.requests.length = 0;
    branch.push();
    const [job] = (await branch.ran([{ name: 'rspec', status: 'running' }])).jobs;
    stage.gitlab.pipelines.update(job, specs(USER));
    await stage.settle();
    console.log(`${count} incidents: ${stage.gitlab.requests.length} calls`);
    expect(stage.gitlab.requests.length).toBeLessThanOrEqual(60);
    expect(incidentsOn(stage).filter((each) => stage.said(each).length !== 1)).toEqual([]);
  },
  600_000,
);

it('nothing is read twice on the way from one failed test to its thread', async () => {
  const stage = await runningStage({ ...OPEN, history: {} });
  const branch = busyBranch(stage);
  branch.land(USER);
  await stage.settle();
  const [lastPass] = stage.gitlab.world.pipelines;

  stage.gitlab.requests.length = 0;
  await branch.ran([specs(USER)]);
  const calls = stage.gitlab.requests.map(({ method, path }) => `${method} ${path}`);
  console.log(`one failed test: ${calls.length} calls`);
  expect(incidentsOn(stage).map((each) => stage.said(each))).toEqual([[expect.stringContaining('acme/app!1')]]);
  expect(calls).toEqual([...new Set(calls)]);
  // Finding what moved outside takes two calls, and the quarantine one.
  const extras = [`pipelines/${lastPass.id}/jobs`, `jobs/${lastPass.jobs[0].id}/trace`, 'rca-quarantine.yml'];
  expect(calls.filter((call) => !extras.some((path) => call.includes(path))).length).toBeLessThanOrEqual(25);
});

it.each([500, ...(process.env.MANY_BYSTANDERS ? [Number(process.env.MANY_BYSTANDERS)] : [])])(
  'one more red pipeline costs at most 100 calls with %i bystanders waiting',
  async (count) => {
    const settings = { ...OPEN, history: {}, mergeRequestNotes: { enabled: true } };
    const stage = await runningStage(settings, { RCA_NOTES_PER_MINUTE: '100000' });
    stage.gitlab.limits.notesPerMinute = Number.POSITIVE_INFINITY;
    const { repositories } = stage.gitlab;
    const branch = busyBranch(stage);
    branch.land(USER);
    await branch.ran([specs(USER)]);
    const bystanders = Array.from({ length: count }, (_, index) =>
      repositories.open(stage.project, { title: `Edit ${index}`, author: stage.oncall, files: [`docs/${index}.md`] }),
    );
    for (const request of bystanders) repositories.test(request, [specs(USER)], 'merge');
    await stage.advance(5 * MINUTE);
    expect(bystanders.filter(({ notes }) => notes?.length !== 1)).toEqual([]);

    stage.gitlab.requests.length = 0;
    branch.push();
    await branch.ran([specs(USER)]);
    console.log(`${count} bystanders: ${stage.gitlab.requests.length} calls`);
    expect(stage.gitlab.requests.length).toBeLessThanOrEqual(100);
  },
  3_600_000,
);

it('recovery is seen in a pipeline of 1,000 jobs with 20 children, with a database and within the budget without one', async () => {
  for (const restart of [false, true]) {
    const stage = await runningStage(OPEN);
    const branch = busyBranch(stage);
    const { pipelines } = stage.gitlab;
    const runLarge = (...failing) => {
      const parent = branch.run([]);
      for (let child = 0; child < 20; child++) {
        const jobs = Array.from({ length: 49 }, (_, index) => ({ name: `job ${index}`, status: 'success' }));
        pipelines.trigger(
          parent,
          { name: `part-${child}` },
          pipelines.run(stage.project, [...jobs, child === 19 ? specs(...failing) : specs()]),
        );
      }
    };
    runLarge();
    branch.land(USER);
    runLarge(USER);
    await stage.settle();
    if (restart) await stage.stopBot();
    branch.push(sourceOf(USER));
    runLarge();
    stage.gitlab.requests.length = 0;
    await (restart ? startBot(stage, OPEN) : stage.settle());

    console.log(`${restart ? 'without' : 'with'} a database: ${stage.gitlab.requests.length} calls`);
    expect(incidentsOn(stage).map((each) => repliesOn(stage, each))).toEqual([
      [expect.stringContaining('passed again')],
    ]);
    expect(stage.gitlab.requests.length).toBeLessThan(2 * TIMELINE_BUDGET);
  }
});
