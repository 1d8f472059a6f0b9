import { mailTests } from '../../src/demo/flaky-test.js';
import { MINUTE } from '../../src/model/time.js';
import { TIMEOUT } from './junit.js';
import { runningStage } from './stage.js';

export const FILE = 'rca-quarantine.yml';
export const requests = (stage) => stage.project.mergeRequests.filter(({ author }) => author === stage.bot);
export const proposedFile = (stage) => requests(stage).at(-1).commits.at(-1).contents[FILE];

export async function runMain(stage, job, times = 1) {
  for (let run = 0; run < times; run++) {
    stage.clock.now += MINUTE;
    stage.gitlab.repositories.push(stage.project, 'Reword the guide', ['docs/guide.md']);
    stage.gitlab.pipelines.run(stage.project, [job]);
  }
  await stage.settle();
  return stage.gitlab.world.pipelines.at(-1);
}

/** An incident whose job failed, and passed on retry unless told otherwise. */
export async function flaked({ start = runningStage, job = mailTests(TIMEOUT), retry = true, settings = {} } = {}) {
  const stage = await start(settings);
  await runMain(stage, mailTests());
  const pipeline = await runMain(stage, job);
  const incident = stage.openIncident(pipeline);
  await stage.settle();
  if (retry) stage.gitlab.pipelines.retry(pipeline.jobs[0], mailTests());
  await stage.settle();
  return { stage, incident };
}

export async function ask(stage, issue, user = stage.oncall, name = '') {
  const before = stage.said(issue).length;
  stage.gitlab.tracker.comment(issue, user, `@rca-bot quarantine ${name}`);
  await stage.settle();
  return stage
    .said(issue)
    .slice(before)
    .join('\n')
    .replace(/\(http[^)]+\)/g, '');
}
