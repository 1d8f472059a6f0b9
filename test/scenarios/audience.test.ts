import { describe, expect, it } from 'vitest';
import { checkVisibility } from '../../src/features/doctor/visibility.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { DAY, MINUTE } from '../../src/model/time.js';
import {
  busyBranch,
  chatServer,
  incidentsOn,
  NO_RUNNER,
  OPEN,
  ORDER,
  specs,
  tell,
  USER,
} from '../support/busy-branch.js';
import { throughServeAndSweep } from '../support/modes.js';
import { ANONYMOUS, everythingReadBy } from '../support/permissions.js';
import {
  emptyStage,
  guessIn,
  incidentWithThread,
  internalNotesOn,
  NO_HISTORY,
  RCA,
  runningStage,
  startBot,
  threadOf,
} from '../support/stage.js';

const [GUEST, PLANNER, REPORTER] = [10, 15, 20];
const LOG = /be_sound|falls back to the username/;
const CHANGE = /Rework user|app\/models\/user\.rb/;
const DETAILS = new RegExp(`${LOG.source}|${CHANGE.source}`);

/** Adds a user with these roles in the tracker and in the project. */
function member(stage, name, inTracker, inProject, fields = {}) {
  const user = Object.assign(stage.gitlab.addUser(name), fields);
  stage.tracker.roles.set(user.id, inTracker);
  stage.project.roles.set(user.id, inProject);
  return user;
}

/** The bot keeps what it knows of projects and members for a minute. */
async function broken(stage, fields = {}, project = stage.project) {
  const branch = busyBranch(stage, project);
  const culprit = branch.land(USER);
  const { url } = branch.run([specs(USER)]);
  const { author = stage.oncall, ...rest } = fields;
  const issue = { type: 'incident', title: 'main is broken', description: url, ...rest };
  const incident = stage.gitlab.tracker.open(stage.tracker, author, issue);
  await stage.settle();
  return { branch, culprit, incident };
}

async function lookAgain(stage, incident) {
  stage.clock.now += 2 * MINUTE;
  stage.gitlab.tracker.comment(incident, stage.oncall, 'Looking.');
  await stage.settle();
}

const memberCalls = (stage) => stage.gitlab.requests.filter(({ path }) => /members\/all\?/.test(path)).length;
const internalText = (incident) => internalNotesOn(incident).map(({ body }) => withoutMarker(body));

throughServeAndSweep('two private projects', (start) => {
  it('give a Reporter of the tracker alone no detail, anywhere', async () => {
    const stage = await start({ history: { fileIssues: { enabled: true, openAt: 2, closeBelow: 1 } }, summary: {} });
    const outsider = member(stage, 'outsider', REPORTER, 0);
    const { branch, incident } = await broken(stage, { author: outsider });
    await branch.ran([specs(USER)]);
    await stage.sweep();
    await stage.advance(7 * DAY);
    await stage.sweep();

    expect(threadOf(stage, incident)).toContain(
      '- Not everyone here may read the logs of `acme/app`, so I post only categories and links.',
    );
    expect(everythingReadBy(outsider, stage)).toContain('Broken master summary');
    expect(everythingReadBy(outsider, stage)).not.toMatch(DETAILS);
  });

  it('with the same people show everything, in the thread alone', async () => {
    const stage = await start(NO_HISTORY);
    member(stage, 'colleague', REPORTER, REPORTER);
    const { incident } = await broken(stage);

    expect(threadOf(stage, incident)).toMatch(LOG);
    expect(threadOf(stage, incident)).toMatch(CHANGE);
    expect(threadOf(stage, incident)).not.toContain('Not everyone');
    expect(internalText(incident)).toEqual([]);
  });
});

describe('a member of the tracker who is none of the project', () => {
  it.each([
    ['is blocked', { blocked: true }, {}, true],
    ['is a token', { bot: true }, {}, true],
    ['is in otherBots', {}, { otherBots: ['project_1_bot'] }, true],
    ['may see it by consent', {}, { quoteLessVisibleLogs: true }, true],
    ['is only named like a token', {}, {}, false],
  ])('and %s', async (_, fields, settings, quoted) => {
    const stage = await runningStage({ ...NO_HISTORY, ...settings });
    member(stage, 'project_1_bot', REPORTER, 0, fields);
    const { incident } = await broken(stage);

    expect(LOG.test(threadOf(stage, incident))).toBe(quoted);
  });

  it('is found on a later page of the list, which is read once for all incidents', async () => {
    const stage = await runningStage(NO_HISTORY);
    for (let count = 0; count < 120; count++) member(stage, `user${count}`, REPORTER, count === 119 ? 0 : REPORTER);
    const { url } = busyBranch(stage).run([specs(USER)]);
    const fields = { type: 'incident', title: 'main is broken', description: url };
    const incidents = [1, 2, 3].map(() => stage.gitlab.tracker.open(stage.tracker, stage.oncall, fields));
    await stage.settle();

    expect(incidents.map((incident) => LOG.test(threadOf(stage, incident)))).toEqual([false, false, false]);
    expect(memberCalls(stage)).toBe(4);
  });

  it.each([
    { external: false, quoted: true },
    { external: true, quoted: false },
  ])('matters between internal projects only if external: %o', async ({ external, quoted }) => {
    const stage = await runningStage(NO_HISTORY);
    for (const project of [stage.tracker, stage.project]) project.visibility = 'internal';
    member(stage, 'contractor', REPORTER, 0, { external });
    const { incident } = await broken(stage);

    expect(LOG.test(threadOf(stage, incident))).toBe(quoted);
  });

  it('gets no detail as the author or an assignee of a confidential incident', async () => {
    const stage = await runningStage(NO_HISTORY);
    const guest = member(stage, 'visitor', GUEST, 0);
    const { incident } = await broken(stage, { confidential: true });
    expect(threadOf(stage, incident)).toMatch(LOG);

    stage.gitlab.tracker.edit(incident, stage.oncall, { assignees: [guest] });
    const fields = { type: 'incident', title: 'main is red', description: incident.description, confidential: true };
    stage.gitlab.tracker.open(stage.tracker, guest, fields);
    await stage.settle();
    expect(everythingReadBy(guest, stage).match(/## Root Cause Analysis/g)?.length).toBeGreaterThan(2);
    expect(everythingReadBy(guest, stage)).not.toMatch(DETAILS);
  });
});

throughServeAndSweep('one private project with a Guest', (start) => {
  async function withGuest({ publicJobs = false, role = GUEST, settings = {}, env = {} } = {}) {
    const stage = await start({ ...NO_HISTORY, ...settings }, env);
    stage.tracker.publicJobs = publicJobs;
    const guest = member(stage, 'visitor', role, 0);
    return { stage, guest, ...(await broken(stage, {}, stage.tracker)) };
  }

  it('has the details in one internal note, which follows the break and survives an empty database', async () => {
    const { stage, guest, branch, culprit, incident } = await withGuest();
    expect(threadOf(stage, incident)).toContain('so the details are in an internal note.');
    expect(guessIn(threadOf(stage, incident))).toBe(`${RCA}test_selection_gap`);
    expect(internalText(incident)).toEqual([expect.stringMatching(/falls back.*"Rework user".*Next: revert it/)]);

    const writes = () => stage.gitlab.requests.filter(({ method, path }) => method !== 'GET' && /issues/.test(path));
    const before = writes().length;
    await startBot(stage, NO_HISTORY);
    expect(writes().slice(before)).toEqual([]);

    branch.revert(culprit);
    await branch.ran([specs()]);
    await stage.sweep();
    expect(internalText(incident)).toEqual([expect.stringContaining('Fixed by the revert')]);
    expect(everythingReadBy(guest, stage)).not.toMatch(DETAILS);
  });

  it('shows the Guest the log but not the change, where pipelines are open to Guests', async () => {
    const { stage, guest, incident } = await withGuest({ publicJobs: true });

    expect(threadOf(stage, incident)).toMatch(LOG);
    expect(everythingReadBy(guest, stage)).not.toMatch(CHANGE);
    expect(internalText(incident)).toEqual([expect.stringMatching(CHANGE)]);
  });

  it('writes no internal note that a Planner would read the log in', async () => {
    const { stage, guest, incident } = await withGuest({ role: PLANNER });

    expect(internalText(incident)).toEqual([]);
    expect(everythingReadBy(guest, stage)).not.toMatch(DETAILS);
  });

  it('obeys a command in a reply to the internal note, and repeats nothing else from there', async () => {
    const { stage, guest, incident } = await withGuest();
    for (const text of ['hushword', 'category hushword', 'track acme/hushword#4', 'revert !99', 'revert'])
      stage.gitlab.tracker.comment(incident, stage.oncall, `@rca-bot ${text}`, { in: incident.discussions[0] });
    await stage.settle();

    expect(stage.said(incident).slice(1)).toEqual([
      expect.stringContaining('I have no such command.'),
      expect.stringContaining('There is no such category.'),
      expect.stringContaining('I found no such issue'),
      expect.stringContaining('is not among the changes'),
      expect.stringContaining('I have opened'),
    ]);
    expect(everythingReadBy(guest, stage)).not.toContain('hushword');
    expect(everythingReadBy(guest, stage)).not.toMatch(DETAILS);
  });

  it('moves the details to the thread when the Guest has gone', async () => {
    const { stage, guest, incident } = await withGuest();
    stage.tracker.roles.set(guest.id, 0);
    await lookAgain(stage, incident);

    expect(threadOf(stage, incident)).toMatch(/falls back.*"Rework user"/);
    expect(internalText(incident)).toEqual([expect.stringContaining('no longer holds any details')]);
  });

  it('does not post again an internal note that somebody deleted', async () => {
    const { stage, incident } = await withGuest();
    stage.gitlab.tracker.deleteNote(incident, internalNotesOn(incident)[0]);
    await lookAgain(stage, incident);

    expect(internalText(incident)).toEqual([]);
    expect(threadOf(stage, incident)).toContain('so I post only categories and links.');
  });

  it('tells chat no more than the thread says', async () => {
    const chat = await chatServer();
    await withGuest({ env: { RCA_CHAT_WEBHOOK_URL: chat.url } });

    expect(chat.messages.map(({ text }) => text)).toEqual([
      expect.stringContaining('Not everyone may read the details.'),
    ]);
    expect(chat.messages[0].text).not.toMatch(DETAILS);
  });

  it('gets a confidential incident from the bot, with everything in it', async () => {
    const stage = await start(OPEN);
    stage.tracker.publicJobs = false;
    member(stage, 'visitor', GUEST, 0);
    const branch = busyBranch(stage, stage.tracker);
    branch.land(USER);
    await branch.ran([specs(USER)]);

    const [incident] = incidentsOn(stage);
    expect(incident).toMatchObject({ confidential: true, title: expect.stringContaining('`rspec` fails') });
    expect(threadOf(stage, incident)).toMatch(/falls back.*"Rework user"/);
  });
});

it('an internal note that GitLab posts as an open one is emptied at once, and not tried again', async () => {
  const stage = await runningStage(NO_HISTORY);
  const guest = member(stage, 'visitor', GUEST, 0);
  const comment = stage.gitlab.tracker.comment.bind(stage.gitlab.tracker);
  stage.gitlab.tracker.comment = (issue, user, body, options) =>
    comment(issue, user, body, { ...options, internal: false });
  const { incident } = await broken(stage);
  await lookAgain(stage, incident);

  expect(stage.said(incident)).toEqual([
    expect.stringContaining('no longer holds any details'),
    expect.stringContaining('so I post only categories and links.'),
  ]);
  expect(everythingReadBy(guest, stage)).not.toMatch(DETAILS);
});

it.each([
  { role: REPORTER, quoted: false },
  { role: 30, quoted: true },
])('the log of a job in debug mode is quoted only among Developers: %o', async ({ role, quoted }) => {
  const stage = await runningStage();
  const reader = member(stage, 'reader', role, role);
  const log = `++ export CI_DEBUG_TRACE=true\n++ CI_DEBUG_TRACE=true\n${specs(USER).log}`;
  const incident = await incidentWithThread(stage, {}, [{ name: 'rspec', log }]);

  expect(threadOf(stage, incident)).toContain('`rspec_failure`');
  expect(threadOf(stage, incident).includes('ran in debug mode')).toBe(!quoted);
  expect(LOG.test(everythingReadBy(reader, stage))).toBe(quoted);

  const checks = await checkVisibility(stage.running.app.context);
  expect(checks.map(({ status }) => status)).toEqual(['ok']);
  expect(JSON.stringify(checks).includes('debug mode')).toBe(!quoted);
});

it.each([
  { role: GUEST, publicJobs: true, assignee: 'second' },
  { role: GUEST, publicJobs: false, assignee: 'second' },
  { role: REPORTER, publicJobs: false, assignee: 'owner' },
])('an incident names code owners only to readers of the code: %o', async ({ role, publicJobs, assignee }) => {
  const stage = await runningStage({
    ...OPEN,
    openIncidents: { enabled: true, codeOwners: true, rotation: ['second'] },
  });
  const reader = member(stage, 'reader', role, role);
  for (const name of ['owner', 'second']) stage.gitlab.addUser(name);
  stage.project.publicJobs = publicJobs;
  stage.project.files.CODEOWNERS = '* @owner @acme/hush';
  await busyBranch(stage).ran([specs(USER)]);
  await stage.advance(DAY);

  expect(incidentsOn(stage)[0].assignees.map(({ username }) => username)).toEqual([assignee]);
  expect(/@owner|acme\/hush/.test(everythingReadBy(reader, stage))).toBe(assignee === 'owner');
});

it.each([
  { role: 0, asks: true },
  { role: REPORTER, asks: false },
])("a former token's note is to be deleted only if a reader may not read it: %o", async ({ role, asks }) => {
  const stage = await runningStage(NO_HISTORY);
  const { incident } = await broken(stage);
  const [old] = incident.discussions[0].notes;
  await stage.stopBot();
  member(stage, 'newcomer', REPORTER, role);
  stage.gitlab.addUser('successor', { bot: true, token: 'second-token' });
  await startBot(stage, { ...NO_HISTORY, formerBots: [stage.bot.username] }, { GITLAB_TOKEN: 'second-token' });
  await lookAgain(stage, incident);

  const request = `**Please delete [this earlier note](${incident.url}#note_${old.id}).**`;
  expect(incident.discussions[0].notes.filter(({ body }) => body.includes(request))).toHaveLength(Number(asks));
});

it.each([
  { when: 'before', roleAtFirst: 0 },
  { when: 'after', roleAtFirst: REPORTER },
])('the answer to `retry` names no job to a reader who lost access $when it', async ({ roleAtFirst }) => {
  const stage = await runningStage(NO_HISTORY);
  const reader = member(stage, 'reader', REPORTER, roleAtFirst);
  const jobs = [NO_RUNNER, { name: 'hush', stage: 'last', status: 'skipped' }];
  const incident = await incidentWithThread(stage, {}, jobs);
  const answer = await tell(stage, incident, 'retry');
  expect(answer).toContain(roleAtFirst ? 'can also start [`hush`]' : 'can also start [job ');

  stage.project.roles.set(reader.id, 0);
  await lookAgain(stage, incident);
  expect(everythingReadBy(reader, stage)).not.toContain('hush');
});

describe('a member list that cannot be read', () => {
  const failing = (stage, status) => stage.gitlab.faults.push({ path: /members\/all\?/, status });

  it.each([403, 404, 500])('withholds the details: %i', async (status) => {
    const stage = await runningStage(NO_HISTORY);
    failing(stage, status);
    const { incident } = await broken(stage);

    expect(threadOf(stage, incident)).toContain('rspec_failure');
    expect(everythingReadBy(stage.oncall, stage)).not.toMatch(DETAILS);
  });

  it.each([
    { failsFor: 1, confidential: false },
    { failsFor: 10, confidential: true },
  ])('for $failsFor min opens an incident with confidential: $confidential', async ({ failsFor, confidential }) => {
    const stage = await runningStage(OPEN);
    stage.gitlab.faults.push({ path: new RegExp(`/${stage.project.id}/members/all`), status: 502 });
    const branch = busyBranch(stage);
    branch.land(USER);
    await branch.ran([specs(USER)]);
    expect(incidentsOn(stage)).toEqual([]);

    await stage.advance(failsFor * MINUTE);
    stage.gitlab.faults.length = 0;
    await stage.advance(MINUTE);
    expect(incidentsOn(stage)).toMatchObject([{ confidential }]);
  });

  it('has them added once GitLab answers, and takes none out when it fails again', async () => {
    const stage = await runningStage(NO_HISTORY);
    failing(stage, 500);
    const { incident } = await broken(stage);
    stage.gitlab.faults.length = 0;
    await stage.advance(MINUTE);
    expect(threadOf(stage, incident)).toMatch(/falls back.*"Rework user"/);

    failing(stage, 500);
    await lookAgain(stage, incident);
    expect(threadOf(stage, incident)).toMatch(/falls back.*"Rework user"/);
  });
});

describe('a public project', () => {
  async function publicProject(membersOnly) {
    const stage = await emptyStage();
    Object.assign(stage.tracker, { visibility: 'public', membersOnly });
    await startBot(stage, { ...NO_HISTORY, mergeRequestNotes: { enabled: true } });
    const { incident } = await broken(stage, {}, stage.tracker);
    await tell(stage, incident, 'revert');
    const { repositories } = stage.gitlab;
    const bystander = repositories.open(stage.tracker, { title: 'Docs', author: stage.oncall, files: ['docs/a.md'] });
    repositories.test(bystander, [specs(USER)], 'merge');
    await stage.settle();
    const revert = stage.tracker.mergeRequests.find(({ author }) => author === stage.bot);
    return { stage, incident, revert: revert.description, note: bystander.notes[0].body };
  }

  it('that keeps nothing to its members shows everything, and costs no member list', async () => {
    const { stage, incident, revert, note } = await publicProject([]);

    expect(threadOf(stage, incident)).toMatch(/falls back.*"Rework user"/);
    for (const text of [revert, note]) expect(text).toMatch(new RegExp(`falls back.*${incident.url}`, 's'));
    expect(memberCalls(stage)).toBe(0);
  });

  it('whose merge requests are for members names the suspect without its title', async () => {
    const { stage, incident } = await publicProject(['merge_requests']);

    expect(threadOf(stage, incident)).toMatch(
      /Most likely \[`acme\/incidents!1`\]\S+: it changed `app\/models\/user.rb`/,
    );
    expect(threadOf(stage, incident)).toContain('so I leave out their titles and authors.');
    expect(everythingReadBy(ANONYMOUS, stage)).not.toContain('Rework');
  });

  it('whose issues and logs are for members names neither the test nor the incident on merge requests', async () => {
    const { stage, incident, note } = await publicProject(['issues', 'builds']);

    expect(threadOf(stage, incident)).toMatch(LOG);
    expect(note).toContain('This is not your fault');
    expect(everythingReadBy(ANONYMOUS, stage)).toContain('This reverts merge request !1');
    expect(everythingReadBy(ANONYMOUS, stage)).not.toMatch(/be_sound|falls back|rspec|\/issues\/|"incident"/);
  });
});

throughServeAndSweep("the bot's own incident, for a project that a Reporter of the tracker may not read", (start) => {
  it('names no branch or job, not even in its marker, and still follows the branch', async () => {
    const stage = await start({ ...OPEN, openIncidents: { enabled: true, branches: ['main'] } });
    const outsider = member(stage, 'outsider', REPORTER, 0);
    const branch = busyBranch(stage);
    branch.land(USER);
    await branch.ran([specs(USER)]);
    branch.land(ORDER);
    await branch.ran([specs(USER, ORDER), { ...NO_RUNNER, name: 'hush' }]);
    branch.push();
    await branch.ran([specs(), { name: 'hush', status: 'success' }]);

    const [incident, ...others] = incidentsOn(stage);
    expect(others).toEqual([]);
    expect(stage.said(incident).at(-1)).toContain('The failed jobs have passed again');
    expect(everythingReadBy(outsider, stage)).not.toMatch(/hush|"main"|`main`|"rspec"|Rework|be_sound/);
  });
});

describe('doctor', () => {
  const findings = async (arrange, settings = {}) => {
    const stage = await emptyStage();
    arrange(stage);
    await startBot(stage, settings);
    return checkVisibility(stage.running.app.context);
  };

  it('is content with a team whose members all have access', async () => {
    expect(await findings((stage) => member(stage, 'colleague', REPORTER, REPORTER))).toMatchObject([{ status: 'ok' }]);
  });

  it('names who is in the way, and what would resolve it', async () => {
    expect(await findings((stage) => member(stage, 'outsider', REPORTER, 0))).toMatchObject([
      {
        status: 'warning',
        finding: expect.stringMatching(/job logs of acme\/app are withheld: outsider \(no member of acme\/app\)/),
        fix: expect.stringMatching(/Reporter role in acme\/app.*quoteLessVisibleLogs/),
      },
    ]);
  });

  it('says when the details go in an internal note', async () => {
    const [check] = await findings((stage) => Object.assign(stage.tracker, { visibility: 'public' }));
    expect(check.finding).toContain('go in an internal note: anybody can read what I post in acme/incidents');
  });
});
