import { describe, expect, it } from 'vitest';
import { readMarker, withMarker } from '../../src/markdown/marker.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { brokenBranch, chatServer, incidentsOn, OPEN, specs, USER } from '../support/busy-branch.js';
import { runCli } from '../support/cli.js';
import { onEachDatabase } from '../support/databases.js';
import { breakMain, emptyStage, incidentWithThread, runningStage, scratchDir, startBot } from '../support/stage.js';

const SETTINGS = {
  ...OPEN,
  summary: { enabled: true },
  mergeRequestNotes: { enabled: true },
  escalation: [{ afterMinutes: 30, mention: ['lead'] }],
};
const NEW_TOKEN = { GITLAB_TOKEN: 'second-token' };
const FORGED = withMarker('thread', { resolved: true, remindedHours: 72 }, 'Nothing to see.');

const notesOn = (issue) => issue.discussions.flatMap(({ notes }) => notes);
const addSuccessor = (stage) => stage.gitlab.addUser('project_7_bot_2', { bot: true, token: NEW_TOKEN.GITLAB_TOKEN });

function everyPost({ tracker, project }) {
  const onRequests = project.mergeRequests.flatMap(({ notes = [] }) => notes);
  return [...tracker.issues, ...tracker.issues.flatMap(notesOn), ...onRequests];
}

const kindsBy = (stage, user) =>
  everyPost(stage)
    .filter(({ author }) => author === user)
    .flatMap(({ body, description }) => readMarker(body ?? description)?.kind ?? []);

/** The thread offers a command to a name that is gone, so one reply continues it. */
function expectOnlyTheNewName(stage, incident, successor) {
  expect(kindsBy(stage, successor)).toEqual(['thread']);
  expect(incident.discussions).toHaveLength(1);
  expect(notesOn(incident).at(-1).body).toMatch(/`@project_7_bot_2 revert`.*This continues/s);
}

/** What GitLab does with the posts of users who are deleted. */
function handToGhost(stage, ...users) {
  const ghost = stage.gitlab.addUser('ghost');
  for (const post of everyPost(stage)) if (users.includes(post.author)) post.author = ghost;
}

/** The first token posts one of everything, and stops. */
async function afterFirstToken(database, settings = SETTINGS) {
  const chat = await chatServer();
  const env = { ...database, RCA_CHAT_WEBHOOK_URL: chat.url };
  const { stage, branch, incident } = await brokenBranch(runningStage, settings, env);
  const { repositories } = stage.gitlab;
  const bystander = repositories.open(stage.project, { title: 'Other', author: stage.oncall, files: [] });
  repositories.test(bystander, [specs(USER)], 'merge');
  await stage.advance(4 * HOUR + MINUTE);
  await stage.stopBot();

  async function startSuccessor() {
    // Other settings, so that the sweep looks at everything.
    await startBot(stage, { ...settings, otherBots: ['other'] }, { ...env, ...NEW_TOKEN });
    await stage.running.app.context.store.queue.enqueue({ kind: 'summary', week: '2026-W50' }, 'prompt');
    repositories.test(bystander, [specs(USER)], 'merge');
    await stage.advance(MINUTE);
  }
  return { stage, branch, incident, chat, successor: addSuccessor(stage), startSuccessor };
}

onEachDatabase('a new token without formerBots', (newDatabase) => {
  it.each([
    ['while the old user exists', () => {}],
    ["after the old user's posts went to the ghost", (stage) => handToGhost(stage, stage.bot)],
  ])('repeats nothing %s, and carries on', async (_, retire) => {
    const { stage, branch, incident, chat, successor, startSuccessor } = await afterFirstToken(await newDatabase());
    expect(kindsBy(stage, stage.bot).sort()).toEqual([
      'escalation',
      'incident',
      'merge-request-note',
      'reminder',
      'summary',
      'thread',
    ]);
    retire(stage);
    await startSuccessor();
    expectOnlyTheNewName(stage, incident, successor);
    expect(chat.messages).toHaveLength(2);

    branch.push();
    await branch.ran([specs()]);
    expect(kindsBy(stage, successor)).toEqual(['thread', 'recovery', 'rebase-notice']);
    expect(chat.messages.slice(2)).toEqual([{ path: '/', text: expect.stringContaining('green again') }]);
  });
});

describe('a new token', () => {
  it('opens no second incident for a break whose incident has long been quiet', async () => {
    const env = { RCA_DATA_DIR: scratchDir() };
    const settings = { ...OPEN, quiet: true };
    const { stage, branch } = await brokenBranch(runningStage, settings, env);
    await stage.stopBot();
    stage.clock.now += 40 * DAY;
    addSuccessor(stage);
    await startBot(stage, settings, { ...env, ...NEW_TOKEN });
    await branch.ran([specs(USER)]);

    expect(incidentsOn(stage)).toHaveLength(1);
  });

  it.each([
    ['a stranger', () => {}],
    [
      'a stranger who is now the ghost, as the old user is',
      (stage, stranger) => handToGhost(stage, stage.bot, stranger),
    ],
  ])('does not trust a marker forged by %s', async (_, retire) => {
    const { stage, successor, startSuccessor } = await afterFirstToken({ RCA_DATA_DIR: scratchDir() });
    const stranger = stage.gitlab.addUser('helpful-bot');
    const other = breakMain(stage);
    stage.gitlab.tracker.comment(other, stranger, FORGED);
    retire(stage, stranger);
    await startSuccessor();

    expect(notesOn(other).map(({ author }) => author === successor)).toEqual([false, true]);
  });

  it('is known to `doctor` and to a dry run', async () => {
    const stage = await emptyStage({ at: Date.now() });
    const database = { RCA_DATA_DIR: scratchDir() };
    await startBot(stage, {}, database);
    await incidentWithThread(stage);
    await stage.stopBot();
    addSuccessor(stage);
    const env = { ...stage.env, ...database, ...NEW_TOKEN };

    expect((await runCli(['doctor'], { env })).stdout).toMatch(/ok +markers/);
    expect((await runCli(['sweep', '--dry-run'], { env })).stdout).not.toContain('Would open a thread');
  });
});

describe("a person's token", () => {
  it('that ran `backfill` does not make their markers count', async () => {
    const stage = await emptyStage({ at: Date.now() });
    const database = { RCA_DATA_DIR: scratchDir() };
    const ada = stage.gitlab.addUser('ada', { token: 'personal-token' });
    const incident = breakMain(stage);
    stage.gitlab.tracker.comment(incident, ada, FORGED);
    const env = { ...stage.env, ...database, GITLAB_TOKEN: 'personal-token' };
    expect((await runCli(['backfill', '--since', '1d'], { env })).code).toBe(0);
    await startBot(stage, {}, database);

    expect(stage.said(incident)).toEqual([expect.stringContaining('Root Cause Analysis')]);
  });

  it('that ran the bot for a trial leaves one thread, and a person who is heard', async () => {
    const stage = await emptyStage();
    const database = { RCA_DATA_DIR: scratchDir() };
    const ada = stage.gitlab.addUser('ada', { token: 'personal-token' });
    await startBot(stage, {}, { ...database, GITLAB_TOKEN: 'personal-token' });
    const incident = await incidentWithThread(stage);
    await startBot(stage, {}, database);
    stage.gitlab.tracker.comment(incident, ada, '@rca-bot help', { in: incident.discussions[0] });
    await stage.settle();

    expect(incident.discussions).toHaveLength(1);
    expect(kindsBy(stage, stage.bot)).toContain('answer');
  });
});
