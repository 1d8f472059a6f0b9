import { expect, it } from 'vitest';
import { readMarker, withoutMarker } from '../../src/markdown/marker.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import {
  brokenBranch,
  busyBranch,
  incidentsOn,
  NO_RUNNER,
  OPEN,
  ORDER,
  specs,
  tell,
  USER,
} from '../support/busy-branch.js';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/files.js';
import {
  emptyStage,
  guessIn,
  incidentWithThread,
  NO_HISTORY,
  RCA,
  repliesOn,
  runningStage,
  startBot,
  threadOf,
} from '../support/stage.js';

const retries = (stage) => stage.gitlab.requests.filter(({ path }) => path.endsWith('/retry')).length;

it('a confidential incident that is made public loses what it quoted, and gets no more of it', async () => {
  const publicTracker = async (settings) => {
    const stage = await emptyStage();
    stage.tracker.visibility = 'public';
    await startBot(stage, settings);
    return stage;
  };
  const { stage, branch, incident } = await brokenBranch(publicTracker);
  await tell(stage, incident, 'revert');
  const everything = () => {
    const open = incident.discussions.flatMap(({ notes }) => notes).filter(({ internal }) => !internal);
    const bodies = [incident.description, ...open.map(({ body }) => body)];
    return JSON.stringify([incident.title, bodies, bodies.map(readMarker)]);
  };
  expect([incident.confidential, everything()]).toEqual([true, expect.stringContaining('Rework user')]);

  stage.gitlab.tracker.edit(incident, stage.oncall, { confidential: false });
  branch.land(ORDER);
  await branch.ran([specs(USER, ORDER), { ...NO_RUNNER, name: 'hush' }]);
  // Links and the category's own advice may stay.
  expect(everything()).not.toMatch(/Rework|user_spec|order_spec|guest|hush|with rspec|`rspec`(?! command)|"rspec"/);
});

it.each([
  ['a protected branch', { kind: 'branch', name: 'main' }, 0],
  ['a protected environment', { kind: 'environment', name: 'production' }, 1],
  ['nothing that concerns it', { kind: 'branch', name: 'stable' }, 2],
])("a Developer's `retry` lends no rights over %s", async (_, protection, count) => {
  const stage = await runningStage(NO_HISTORY);
  stage.project.roles.set(stage.oncall.id, 30);
  stage.gitlab.world.protections.push({ project: stage.project, allowed: [40], ...protection });
  await tell(
    stage,
    await incidentWithThread(stage, {}, [NO_RUNNER, { ...NO_RUNNER, name: 'ship', environment: 'production' }]),
    'retry',
  );

  expect(retries(stage)).toBe(count);
});

it('a retry whose note is held up is recorded, and not repeated', async () => {
  const stage = await runningStage({ ...NO_HISTORY, automation: { retry: true } }, { RCA_NOTES_PER_MINUTE: '1' });
  const incident = await incidentWithThread(stage, {}, [NO_RUNNER]);
  stage.gitlab.pipelines.update(stage.gitlab.world.pipelines[0].jobs[1], { ...NO_RUNNER, status: 'failed' });
  for (let minute = 0; minute < 3; minute++) await stage.advance(2 * MINUTE);

  expect([retries(stage), repliesOn(stage, incident)]).toEqual([1, [expect.stringContaining('I retried 1 job.')]]);
});

it("a Guest's token opens no issues, and says why", async () => {
  const stage = await runningStage(OPEN);
  stage.tracker.roles.set(stage.bot.id, 10);
  await busyBranch(stage).ran([NO_RUNNER]);
  await stage.sweep();

  expect(stage.tracker.issues).toEqual([]);
  expect(stage.logged.join()).toContain('Opening an incident needs the Reporter role in acme/incidents');
});

it('a project that answers 500 holds up no other, is reported, and is caught up with', async () => {
  const stage = await emptyStage();
  const other = stage.gitlab.addProject('acme/other');
  await startBot(stage, OPEN, { RCA_WATCH: 'acme/app,acme/other' });
  stage.gitlab.webhooks.dropping = true;
  stage.gitlab.faults.push({ path: new RegExp(`projects/${stage.project.id}/pipelines`), status: 500 });
  for (const project of [stage.project, other]) busyBranch(stage, project).run([specs(USER)]);
  await stage.advance(HOUR);
  await stage.sweep();
  expect([incidentsOn(stage).length, stage.logged.join()]).toEqual([1, expect.stringContaining('GitLab answered 500')]);

  stage.gitlab.faults.length = 0;
  await stage.sweep();
  expect(incidentsOn(stage)).toHaveLength(2);
});

it('`sources: [Push]` and `branches: ["release/*"]` mean what they seem to, and a token in a branch is not quoted', async () => {
  const stage = await runningStage({
    ...OPEN,
    openIncidents: { enabled: true, sources: ['Push'], branches: ['release/*'] },
  });
  const branch = busyBranch(stage);
  const token = `glpat-${'a1'.repeat(10)}`;
  for (const ref of ['main', `release/2/${token}`]) await branch.ran([specs(USER)], { ref });

  expect(incidentsOn(stage).map(({ title }) => title)).toEqual([expect.stringContaining('release/2/')]);
  expect(
    [
      incidentsOn(stage)[0].title,
      withoutMarker(incidentsOn(stage)[0].description),
      stage.said(incidentsOn(stage)[0]),
    ].join(),
  ).not.toContain(token);
});

it('a job with an odd field costs that field', async () => {
  const stage = await runningStage(NO_HISTORY);
  const incident = await incidentWithThread(stage, {}, [{ ...NO_RUNNER, seconds: 'long', stage: 7 }]);

  expect(guessIn(threadOf(stage, incident))).toBe(`${RCA}infrastructure`);
});

it('a dry run shows the incident that it would open with its thread, and the note that it would leave', async () => {
  const stage = await emptyStage({ at: Date.now() - HOUR });
  const branch = busyBranch(stage);
  branch.land(USER);
  branch.run([specs(USER)]);
  const { repositories } = stage.gitlab;
  repositories.test(
    repositories.open(stage.project, { title: 'Other', author: stage.oncall, files: [] }),
    [specs(USER)],
    'merge',
  );
  const cwd = folderWith({ 'rca-bot.yml': JSON.stringify({ ...OPEN, mergeRequestNotes: { enabled: true } }) });
  const { stdout } = await runCli(['sweep', '--dry-run'], { env: stage.env, cwd });

  expect(stdout).toMatch(/Would create the issue.*Would open a thread on it.*Most likely/s);
  expect(stdout.match(/Would leave a note on !2/g)).toHaveLength(1);
  expect(stage.gitlab.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});
