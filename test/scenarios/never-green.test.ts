import { expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { BUILD } from '../../src/demo/sample-suite.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { brokenBranch, busyBranch, chatServer, incidentsOn, LINT, ORDER, specs, USER } from '../support/busy-branch.js';
import { summaryOfThisWeek } from '../support/every-view.js';
import { throughServeAndSweep } from '../support/modes.js';
import { markerOf, runningStage } from '../support/stage.js';

const BAD_BUILD = {
  ...BUILD,
  status: 'failed',
  log: failedTrace('tsc', "src/order.ts(1,14): error TS2304: Cannot find name 'total'."),
};

async function brokenWithChat(start) {
  const chat = await chatServer();
  const broken = await brokenBranch(start, {}, { RCA_CHAT_WEBHOOK_URL: chat.url });
  const said = () => [...broken.stage.said(broken.incident), ...chat.messages.map(({ text }) => text)].join('\n');
  return { ...broken, said };
}

throughServeAndSweep('a pipeline that fixes one break while the branch stays red', (start) => {
  it.each([
    ['the same job', [specs(ORDER)]],
    ['another job', [specs(), BAD_BUILD]],
  ])('is no recovery, until a new break in %s is fixed too', async (_, jobs) => {
    const { stage, branch, said } = await brokenWithChat(start);
    branch.land(USER);
    branch.land(ORDER);
    await branch.ran(jobs);
    expect(incidentsOn(stage)).toHaveLength(1);
    expect(said()).not.toMatch(/green again|passed again|red again/);

    branch.land(ORDER);
    await branch.ran([specs(), BUILD]);
    expect(said().match(/green again/g)).toHaveLength(1);
    expect(said()).toContain('have passed again');
  });

  it('is a recovery if only an unrelated nightly job fails', async () => {
    const { branch, said } = await brokenWithChat(start);
    await branch.ran([{ ...specs(ORDER), name: 'nightly' }], { source: 'schedule' });
    branch.land(USER);
    await branch.ran([specs()]);

    expect(said().match(/green again/g)).toHaveLength(1);
  });
});

throughServeAndSweep('a new break in a pipeline that says nothing of the old one', (start) => {
  it.each([
    ['the suite stopped early', [suiteJob('rspec', [ORDER], [ORDER])]],
    ['the build failed', [BAD_BUILD, { name: 'rspec', status: 'skipped' }]],
  ])('joins the open incident: %s', async (_, jobs) => {
    const stage = await start({ openIncidents: { enabled: true } });
    const branch = busyBranch(stage);
    branch.land(USER);
    await branch.ran([BUILD, specs(USER)]);
    branch.land(ORDER);
    await branch.ran(jobs);

    expect(incidentsOn(stage)).toHaveLength(1);
    expect(markerOf(incidentsOn(stage)[0]).breaks.map(({ fixedBy }) => fixedBy)).toEqual([null, null]);
  });

  it('gets its own incident if the branch has passed without the old job', async () => {
    const { stage, branch } = await brokenBranch(start);
    branch.push();
    await branch.ran([BUILD, LINT]);
    branch.land(ORDER);
    await branch.ran([BAD_BUILD, LINT]);

    expect(incidentsOn(stage)).toHaveLength(2);
  });
});

it('the summary of a week without incidents gives its breaks', async () => {
  const stage = await runningStage({ history: {} });
  const branch = busyBranch(stage);
  branch.land(USER);
  branch.land(ORDER);
  await branch.ran([specs(USER, ORDER)]);

  const summary = await summaryOfThisWeek(stage);
  expect(summary).toMatch(/^\*\*No incidents\*\*.* There were \*\*2 breaks\*\* all the same/);
  expect(summary).toMatch(/\n\n## Breaks\n\n\*\*2 breaks\*\*.*2 not fixed/);
  expect(summary).toContain('\n\n## What failed');
});
