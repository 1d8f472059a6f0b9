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
