// Faults that do harm only at one moment, one at a time.
import { expect, it } from 'vitest';
import { connectGitLab } from '../../src/gitlab/gitlab.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import {
  brokenBranch,
  busyBranch,
  chatServer,
  incidentsOn,
  NO_RUNNER,
  OPEN,
  specs,
  tell,
  USER,
} from '../support/busy-branch.js';
import { ciProject, TOKEN } from '../support/ci-project.js';
import {
  discussionOf,
  emptyStage,
  incidentWithThread,
  NO_HISTORY,
  repliesOn,
  runningStage,
  startBot,
} from '../support/stage.js';

/** Fails matching reads for good, without the real pauses that come between three tries. */
function refuse(stage, path) {
  const fault = { method: 'GET', path, status: 429, headers: { 'retry-after': '0' } };
  stage.gitlab.faults.push(fault);
  return () => Object.assign(fault, { times: 0 });
}

async function wake(stage, incident) {
  stage.gitlab.tracker.edit(incident, stage.automation, {});
  await stage.settle();
}

it('a retry of several jobs that is cut short is finished, and all of it is told', async () => {
  const stage = await runningStage({ ...NO_HISTORY, automation: { retry: true } });
  stage.gitlab.faults.push({ method: 'POST', path: /retry$/, status: 502, landed: true, times: 1 });
  const incident = await incidentWithThread(stage, {}, [NO_RUNNER, { ...NO_RUNNER, name: 'compile' }]);
  await stage.advance(MINUTE);

  expect(stage.gitlab.world.pipelines[0].jobs).toHaveLength(4);
  expect(repliesOn(stage, incident)).toEqual([expect.stringMatching(/I retried 2 jobs\.\s*$/)]);
});

it('a write in doubt is not repeated on the strength of a look from before the minute was out', async () => {
  let duringAnalysis = () => {};
  const bridges = () => duringAnalysis() ?? [];
  const stage = await emptyStage({ routes: { 'GET /projects/:project/pipelines/:pipeline/bridges': bridges } });
  await startBot(stage, NO_HISTORY);
  let land = () => {};
  const landing = new Promise((resolve) => {
    land = resolve;
  });
  stage.gitlab.faults.push({ method: 'POST', path: /discussions/, status: 502, times: 1, landsWhen: () => landing });
  const incident = await incidentWithThread(stage);
  stage.gitlab.webhooks.dropping = true;
  // Once the discussions have been read, the write lands and the minute passes.
  duringAnalysis = () => {
    duringAnalysis = () => {};
    land();
    stage.clock.now += MINUTE;
  };
  await stage.advance(5000);

  expect(stage.said(incident)).toHaveLength(1);
});

it('a watched project that cannot be looked up holds up no other, and is caught up with', async () => {
  const stage = await emptyStage();
  const other = stage.gitlab.addProject('acme/other');
  await startBot(stage, OPEN, { RCA_WATCH: 'acme/app,acme/other' });
  stage.gitlab.webhooks.dropping = true;
  const heal = refuse(stage, /^\/projects\/acme%2Fapp$/);
  for (const project of [stage.project, other]) busyBranch(stage, project).run([specs(USER)]);
  await stage.advance(HOUR);
  await stage.sweep();
  expect(incidentsOn(stage).map((incident) => stage.said(incident).length)).toEqual([1]);
  expect(await stage.running.app.context.store.problems.all()).toMatchObject([{ subject: 'sweep:watched acme/app' }]);

  heal();
  await stage.sweep();
  expect(incidentsOn(stage)).toHaveLength(2);
  expect(await stage.running.app.context.store.problems.all()).toEqual([]);
});

it('a branch that cannot be read is not taken to have broken again', async () => {
  const { stage, branch, incident } = await brokenBranch(runningStage);
  stage.gitlab.faults.push({ method: 'PUT', path: /notes/, status: 502 });
  await branch.ran([specs()]);
  refuse(stage, /pipelines\?ref=/);
  await wake(stage, incident);

  expect(repliesOn(stage, incident)).toHaveLength(1);
});

it("an old incident's recovery is told soon after GitLab is back", async () => {
  const { stage, branch, incident } = await brokenBranch(runningStage, { reminders: { afterHours: [100] } });
  await stage.advance(8 * HOUR);
  const heal = refuse(stage, new RegExp(`pipelines/${stage.gitlab.world.pipelines.at(-1).id}/jobs`));
  await branch.ran([specs()]);
  expect(repliesOn(stage, incident)).toEqual([]);

  heal();
  await stage.advance(10 * MINUTE);
  expect(repliesOn(stage, incident)).toHaveLength(1);
});

it.each([
  ['retry', 'I retried 1 job'],
  ['revert', 'I have opened'],
])('`%s` is not refused for what GitLab has failed to send', async (verb, answer) => {
  const stage = await runningStage(NO_HISTORY);
  const branch = busyBranch(stage);
  branch.land(USER);
  const heal = refuse(stage, /pipelines\/\d+\/jobs/);
  const incident = stage.openIncident(branch.run([specs(USER)]));
  await stage.settle();
  expect(await tell(stage, incident, verb)).toBe('');

  heal();
  await stage.advance(MINUTE);
  expect(repliesOn(stage, incident)).toEqual([expect.stringContaining(answer)]);
});

it("a merge request's note follows the branch, although the test has another id there", async () => {
  const stage = await runningStage({ ...NO_HISTORY, mergeRequestNotes: { enabled: true } });
  const branch = busyBranch(stage);
  const { repositories } = stage.gitlab;
  const failing = { ...specs(USER), tests: [] };
  branch.land(USER);
  await branch.ran([failing]);
  const request = repositories.open(stage.project, { title: 'Other', author: stage.oncall, files: [] });
  repositories.test(request, [{ ...failing, log: failing.log.replace('rb:40', 'rb:44') }], 'merge');
  await stage.settle();
  branch.push();
  await branch.ran([specs()]);

  expect(request.notes.map(({ body }) => body)).toEqual([
    expect.stringContaining('; rebase'),
    expect.stringContaining('You can rebase now'),
  ]);
});

it('a test report is not given up for a 500 that passes', async () => {
  const { gitlab, project } = await ciProject();
  const { id } = gitlab.pipelines.run(project, [specs(USER)]);
  gitlab.faults.push({ path: /test_report/, status: 500, times: 3 });
  const { testReports } = connectGitLab({ url: gitlab.url, token: TOKEN }, { retryDelayMs: 0 });

  expect((await testReports.ofPipeline(project, id)).suites.size).toBe(1);
});

it('an incident that no sweep saw while the clock ran ahead is found once it is right', async () => {
  const stage = await runningStage(NO_HISTORY);
  stage.gitlab.webhooks.dropping = true;
  stage.clock.now += HOUR;
  await stage.sweep();
  stage.clock.now -= HOUR;
  const incident = await incidentWithThread(stage);
  await stage.sweep();

  expect(stage.said(incident)).toHaveLength(1);
});

it('chat is not told again when an older edit of the thread lands late', async () => {
  const chat = await chatServer();
  const { stage, branch, incident } = await brokenBranch(runningStage, {}, { RCA_CHAT_WEBHOOK_URL: chat.url });
  const [note] = discussionOf(incident).notes;
  const older = note.body;
  await branch.ran([specs()]);
  stage.gitlab.tracker.editNote(incident, stage.bot, note, older);
  await wake(stage, incident);

  expect(chat.messages).toHaveLength(2);
});
