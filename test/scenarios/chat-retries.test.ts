import { describe, expect, it, vi } from 'vitest';
import { checkIncidents } from '../../src/features/doctor/incidents.js';
import { checkProblems } from '../../src/features/doctor/problems.js';
import { readMarker, withMarker, withoutMarker } from '../../src/markdown/marker.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { brokenBranch, chatServer, OPEN, ORDER, specs, USER } from '../support/busy-branch.js';
import { deployment, PATIENCE } from '../support/deployment.js';
import { throughServeAndSweep } from '../support/modes.js';
import {
  breakMain,
  discussionOf,
  emptyStage,
  NO_HISTORY,
  runningStage,
  scratchDir,
  startBot,
  writesTo,
} from '../support/stage.js';

const MONDAY = Date.parse('2026-12-21T08:00:00Z');
const heard = (chat) => chat.messages.map(({ text }) => /(red|green)_circle/.exec(text)?.[1] ?? 'summary');

async function chatThatAnswers(status) {
  return Object.assign(await chatServer(), { status });
}

async function brokenWhileChatAnswers(status, start = runningStage) {
  const chat = await chatThatAnswers(status);
  const env = { RCA_CHAT_WEBHOOK_URL: `${chat.url}/s3cret` };
  return { chat, env, ...(await brokenBranch(start, {}, env)) };
}

throughServeAndSweep('an alarm that chat does not accept', (start) => {
  it.each([503, 429, 404])('is sent again after %i, until it is accepted and no longer', async (status) => {
    const { chat, env, stage, incident } = await brokenWhileChatAnswers(status, start);
    expect(stage.said(incident)).toHaveLength(1);
    const writesBefore = writesTo(stage).length;
    await stage.advance(2 * MINUTE);
    expect(writesTo(stage)).toHaveLength(writesBefore);

    chat.status = 200;
    await stage.advance(2 * MINUTE);
    await stage.advance(HOUR);
    await startBot(stage, OPEN, env);

    expect(heard(chat)).toEqual(['red']);
    expect(stage.logged.join()).toContain(`RCA_CHAT_WEBHOOK_URL: the webhook answered ${status}`);
    expect(stage.logged.join()).not.toContain('s3cret');
  });

  it('is still owed when the database is lost', async () => {
    const { chat, env, stage } = await brokenWhileChatAnswers(503, start);
    chat.status = 200;
    await startBot(stage, OPEN, env);

    expect(heard(chat)).toEqual(['red']);
  });

  it('is dropped once the branch is green, and so is "green again"', async () => {
    const { chat, stage, branch } = await brokenWhileChatAnswers(503, start);
    await branch.ran([specs()]);
    chat.status = 200;
    await stage.advance(5 * MINUTE);

    expect(heard(chat)).toEqual([]);
  });
});

describe('an alarm', () => {
  it.each(['reset', 504])('that may have arrived (%s) is repeated', async (status) => {
    const { chat, stage } = await brokenWhileChatAnswers(status);
    chat.status = 200;
    await stage.advance(2 * MINUTE);
    await stage.advance(HOUR);

    expect(heard(chat)).toEqual(['red', 'red']);
  });

  it('that may have arrived is followed by one message that tells of both the break and its end', async () => {
    const { chat, stage, branch } = await brokenWhileChatAnswers('reset');
    chat.status = 200;
    stage.clock.now -= MINUTE;
    await branch.ran([specs()]);
    await stage.advance(5 * MINUTE);

    expect(chat.messages.slice(1).map(({ text }) => text)).toEqual([
      expect.stringMatching(/^A branch was broken, and the alarm may not have reached.*\n.*is green again/),
    ]);
  });

  it('that is accepted after four seconds is not repeated', async () => {
    const chat = Object.assign(await chatServer(), { delayMs: 4000 });
    const { stage } = await brokenBranch(runningStage, {}, { RCA_CHAT_WEBHOOK_URL: chat.url });
    await stage.advance(HOUR);

    expect(heard(chat)).toEqual(['red']);
  });

  it('waits for Retry-After', async () => {
    const chat = Object.assign(await chatThatAnswers(429), { headers: { 'retry-after': '300' } });
    const { stage } = await brokenBranch(runningStage, {}, { RCA_CHAT_WEBHOOK_URL: chat.url });
    chat.status = 200;
    await stage.advance(4 * MINUTE);
    expect(chat.requests).toBe(1);

    await stage.advance(2 * MINUTE);
    expect(heard(chat)).toEqual(['red']);
  });

  it('is out of date after six hours', async () => {
    const { chat, stage } = await brokenWhileChatAnswers(503);
    chat.status = 200;
    await stage.advance(7 * HOUR);

    expect(heard(chat)).toEqual([]);
  });

  it('is owed to each webhook by itself, and the marker does not name them', async () => {
    const [healthy, sick] = [await chatServer(), await chatThatAnswers(503)];
    const settings = { ...NO_HISTORY, chat: { routes: { 'acme/shop': 'RCA_CHAT_WEBHOOK_URL_SHOP' } } };
    const env = { RCA_WATCH: 'acme', RCA_CHAT_WEBHOOK_URL: healthy.url, RCA_CHAT_WEBHOOK_URL_SHOP: sick.url };
    const stage = await runningStage(settings, env);
    const [first, second] = [stage.project, stage.gitlab.addProject('acme/shop')].map((project) =>
      stage.gitlab.pipelines.run(project, [specs(USER)]),
    );
    const incident = stage.openIncident(first, { description: `${first.url} and ${second.url}` });
    await stage.advance(2 * MINUTE);
    sick.status = 200;
    await startBot(stage, settings, env);

    expect({ healthy: heard(healthy), sick: heard(sick) }).toEqual({ healthy: ['red'], sick: ['red'] });
    expect(JSON.stringify(readMarker(discussionOf(incident).notes[0].body))).not.toContain('SHOP');
  });

  it("that the first release's marker records is not repeated, and gets its green message", async () => {
    const { stage, branch, incident } = await brokenBranch(runningStage);
    const [note] = discussionOf(incident).notes;
    const released = { ...readMarker(note.body).data, announced: 'red', announcements: 1 };
    note.body = withMarker('thread', released, withoutMarker(note.body));
    const chat = await chatServer();
    await startBot(stage, OPEN, { RCA_CHAT_WEBHOOK_URL: chat.url });
    await branch.ran([specs()]);

    expect(heard(chat)).toEqual(['green']);
  });

  it('is sent by the next sweep after a kill in mid-send, with no saved database', async () => {
    const chat = await chatThatAnswers('hang');
    const { stage, start, killAll } = await deployment({ RCA_CHAT_WEBHOOK_URL: chat.url });
    const sweep = () => start(['sweep', '--no-history'], { env: { RCA_DATA_DIR: scratchDir() } }).done;
    breakMain(stage);
    sweep();
    await vi.waitFor(() => expect(chat.requests).toBe(1), PATIENCE);
    await killAll();
    chat.messages.length = 0;
    chat.status = 200;
    await sweep();
    await sweep();

    expect(heard(chat)).toEqual(['red']);
  });
});

describe('"green again" that chat does not accept', () => {
  async function fixedWhileChatIsDown() {
    const broken = await brokenWhileChatAnswers(200);
    broken.chat.status = 503;
    await broken.branch.ran([specs()]);
    return broken;
  }

  it('is sent again, even after the incident was closed', async () => {
    const { chat, stage, incident } = await fixedWhileChatIsDown();
    stage.gitlab.tracker.close(incident, stage.oncall);
    await stage.settle();
    chat.status = 200;
    await stage.advance(8 * HOUR);

    expect(heard(chat)).toEqual(['red', 'green']);
  });

  it('is not sent while the branch is broken anew', async () => {
    const { chat, stage, branch } = await fixedWhileChatIsDown();
    await branch.ran([specs(ORDER)]);
    chat.status = 200;
    await stage.advance(15 * MINUTE);

    expect(heard(chat)).toEqual(['red', 'red']);
  });

  it('is out of date after a day', async () => {
    const { chat, stage } = await fixedWhileChatIsDown();
    chat.status = 200;
    await stage.advance(DAY + HOUR);

    expect(heard(chat)).toEqual(['red']);
  });
});

describe("the summary's lines, when chat does not accept them", () => {
  it.each([
    ['are sent again', 2 * MINUTE, ['summary']],
    ['are out of date when the next week is over', 7 * DAY, []],
  ])('%s', async (_, downFor, expected) => {
    const [stage, chat] = [await emptyStage({ at: MONDAY }), await chatThatAnswers(503)];
    await startBot(stage, { summary: { enabled: true } }, { RCA_CHAT_WEBHOOK_URL: chat.url });
    chat.status = 200;
    await stage.advance(downFor);
    await stage.advance(2 * HOUR);

    expect(heard(chat)).toEqual(expected);
  });

  it('are sent once by `sweep`, with no saved database', async () => {
    const chat = await chatThatAnswers(503);
    const settings = { summary: { enabled: true } };
    const { stage, start } = await deployment({ RCA_CHAT_WEBHOOK_URL: chat.url }, { at: MONDAY, settings });
    const run = (command) => start([command], { env: { RCA_DATA_DIR: scratchDir() } }).done;
    await run('summary');
    chat.status = 200;
    await run('sweep');
    expect(heard(chat)).toEqual(['summary']);

    await run('sweep');
    expect(heard(chat)).toEqual(['summary']);
    expect(stage.tracker.issues).toHaveLength(1);
  });
});

it('doctor reports a webhook that keeps failing, from the database and from the threads, until it accepts', async () => {
  const { chat, stage } = await brokenWhileChatAnswers(410);
  const { context } = stage.running.app;
  const findings = async () =>
    [...checkProblems(await context.store.problems.all(), 'database'), ...(await checkIncidents(context))]
      .filter(({ subject }) => subject === 'chat')
      .map(({ status, finding }) => `${status}: ${finding}`);
  await stage.advance(2 * MINUTE);
  expect(await findings()).toEqual([
    expect.stringMatching(
      /^warning: Since .* UTC: RCA_CHAT_WEBHOOK_URL: the webhook answered 410\. It has accepted no/,
    ),
    'warning: RCA_CHAT_WEBHOOK_URL has not accepted the message about its latest incident.',
  ]);

  chat.status = 200;
  await stage.advance(2 * MINUTE);
  expect(await findings()).toEqual([]);
});
