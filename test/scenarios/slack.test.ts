import { describe, expect, it } from 'vitest';
import { sourceOf } from '../../src/demo/sample-suite.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import {
  busyBranch,
  chatServer,
  INVOICE,
  incidentsOn,
  NO_RUNNER,
  OPEN,
  ORDER,
  specs,
  tell,
  USER,
} from '../support/busy-branch.js';
import { slackServer } from '../support/chat-servers.js';
import { throughServeAndSweep } from '../support/modes.js';
import { emptyStage, RCA, runningStage, startBot, TUESDAY } from '../support/stage.js';

const PEOPLE = { chat: { people: { OnCall: { slack: 'U0ONCALL' } } } };
const [RED, GREEN] = [expect.stringMatching(/^:red_circle:/), expect.stringMatching(/^:large_green_circle:/)];
const POST = 'chat.postMessage';

async function withSlack({ start = runningStage, settings = {}, env: more = {} } = {}) {
  let stage = { clock: { now: TUESDAY } };
  const slack = await slackServer(() => stage.clock.now);
  const [all, env] = [
    { ...OPEN, ...settings },
    { ...slack.env, ...more },
  ];
  stage = await start(all, env);
  const branch = busyBranch(stage);
  return {
    ...{ slack, stage, branch },
    loseDatabase: () => startBot(stage, all, env),
    async breakIt() {
      const culprit = branch.land(USER);
      await branch.ran([specs(USER)]);
      return { culprit, incident: incidentsOn(stage)[0] };
    },
  };
}

throughServeAndSweep('a break in Slack', (start) => {
  it('is one message that follows the suspect, the revert and the fix, with an empty database between', async () => {
    const { slack, stage, branch, loseDatabase } = await withSlack({ start, settings: PEOPLE });
    const culprit = branch.land(ORDER, 'Tidy up');
    branch.land(ORDER, 'Tidy up more');
    await branch.ran([specs(USER)]);
    const [incident] = incidentsOn(stage);
    expect(slack.threads()).toEqual([{ text: expect.stringMatching(/is broken(?!.*Most likely)/), replies: [] }]);

    await loseDatabase();
    await tell(stage, incident, `blame !${culprit.iid}`);
    const suspect = `According to oncall, the culprit is <${culprit.url}|acme/app!1> "Tidy up" (by <@U0ONCALL>).`;
    expect(slack.threads()).toEqual([{ text: expect.stringContaining(suspect), replies: [suspect] }]);

    await tell(stage, incident, 'revert');
    await stage.advance(MINUTE);
    const revert = stage.project.mergeRequests.at(-1);
    const next = `Next: merge its revert, <${revert.url}|acme/app!3>.`;
    expect(slack.threads()).toEqual([{ text: expect.stringContaining(next), replies: [suspect, next] }]);

    await loseDatabase();
    stage.gitlab.repositories.merge(revert);
    await branch.ran([specs()]);
    await loseDatabase();
    expect(slack.threads()).toEqual([
      {
        text: expect.stringMatching(/is green again.*Fixed by.*\n`.*User falls back.*failed/),
        replies: [suspect, next, GREEN],
      },
    ]);
  });
});

describe('a Slack message', () => {
  it.each([
    ['a cut connection after the write', { method: POST, status: 'reset', landed: true }],
    ['a cut connection before it', { method: POST, status: 'reset' }],
    ['an internal error after it', { method: POST, error: 'internal_error', landed: true }],
    ['a 500 after it', { method: POST, status: 500, landed: true }],
    ['a refusal in a 200', { method: POST, error: 'not_in_channel' }],
    ['a history that cannot be read', { method: 'conversations.history', status: 503 }],
  ])('and its reply come once despite %s', async (_, fault) => {
    const { slack, stage, branch, breakIt, loseDatabase } = await withSlack();
    slack.faults.push(fault);
    await breakIt();
    await stage.advance(2 * MINUTE);
    expect(slack.threads()).toEqual([{ text: RED, replies: [] }]);

    slack.faults.push(fault);
    await branch.ran([specs()]);
    await loseDatabase();
    expect({ threads: slack.threads(), unmet: slack.faults }).toEqual({
      threads: [{ text: GREEN, replies: [GREEN] }],
      unmet: [],
    });
    expect(stage.logged.join()).toContain("RCA_SLACK_CHANNEL: Slack's ");
    expect(stage.logged.join()).not.toContain('s3cret');
  });

  it('waits for Retry-After, and then costs no call while nothing changes', async () => {
    const { slack, stage, branch, breakIt } = await withSlack();
    slack.faults.push({ method: POST, status: 429, error: 'ratelimited', headers: { 'retry-after': '300' } });
    await breakIt();
    await stage.advance(4 * MINUTE);
    expect(slack.threads()).toEqual([]);
    await stage.advance(2 * MINUTE);
    expect(slack.threads()).toEqual([{ text: RED, replies: [] }]);

    slack.calls.length = 0;
    await branch.ran([specs(USER)]);
    await stage.advance(HOUR);
    expect(slack.calls).toEqual([]);
  });

  it("is found in a busy channel, and not mistaken for another app's copy", async () => {
    const { slack, branch, breakIt } = await withSlack();
    await breakIt();
    for (let count = 0; count < 450; count++) slack.add({ user: 'U0PERSON', text: 'Lunch?' });
    slack.add({ bot_id: 'B0OTHER', text: 'A copy', metadata: slack.messages[0].metadata });
    await branch.ran([specs()]);

    expect(slack.threads()).toEqual([{ text: GREEN, replies: [GREEN] }]);
  });

  it('gets its reply even if it may no longer be edited', async () => {
    const { slack, branch, breakIt } = await withSlack();
    await breakIt();
    slack.faults.push({ method: 'chat.update', error: 'edit_window_closed' });
    await branch.ran([specs()]);

    expect(slack.threads()).toEqual([{ text: RED, replies: [GREEN] }]);
  });

  it('that somebody deleted comes back only with news', async () => {
    const { slack, stage, branch, breakIt } = await withSlack();
    const { incident } = await breakIt();
    slack.messages.length = 0;
    await tell(stage, incident, 'revert');
    await stage.advance(MINUTE);
    expect(slack.threads()).toEqual([]);

    await branch.ran([specs()]);
    expect(slack.threads()).toEqual([{ text: GREEN, replies: [] }]);
  });

  it('is cut down to the link when its incident becomes confidential, and gets no details after that', async () => {
    const { slack, stage, breakIt } = await withSlack();
    const { incident } = await breakIt();
    incident.confidential = true;
    await tell(stage, incident, 'revert');
    await stage.advance(MINUTE);

    expect(slack.threads()).toEqual([
      { text: `:red_circle: <${incident.url}|Incident #1> is confidential. A branch is broken.`, replies: [] },
    ]);
  });

  it('is cut down even days after the fix', async () => {
    const { slack, stage, branch, breakIt } = await withSlack();
    const { incident } = await breakIt();
    await branch.ran([specs()]);
    await stage.advance(3 * DAY);
    stage.gitlab.tracker.edit(incident, stage.oncall, { confidential: true });
    await stage.settle();

    expect(slack.threads()).toEqual([
      { text: expect.stringMatching(/is confidential\. Its branch is green again\.$/), replies: [GREEN] },
    ]);
  });

  it.each([
    ['rules it out', '@rca-bot not !1', /^!1 has been ruled out\.$/],
    [
      'picks a label that blames no change',
      `/label ~"${RCA}caching"`,
      /^I no longer suspect <.*!1> "Rework user": the root cause is labelled caching\.$/,
    ],
  ])('withdraws its suspect, once, when a person %s', async (_, comment, reply) => {
    const { slack, stage, breakIt, loseDatabase } = await withSlack();
    const { incident } = await breakIt();
    expect(slack.threads()[0].text).toContain('Most likely');
    stage.gitlab.tracker.comment(incident, stage.oncall, comment);
    await stage.settle();
    await loseDatabase();

    expect(slack.threads()).toEqual([
      { text: expect.not.stringContaining('Rework user'), replies: [expect.stringMatching(reply)] },
    ]);
  });

  it('counts the failing tests, and says which break a later suspect is for', async () => {
    const { slack, branch } = await withSlack();
    branch.land(USER);
    await branch.ran([specs(USER, INVOICE)]);
    expect(slack.threads()[0].text).toContain('` (with 1 more test) fails: ');
    branch.land(ORDER);
    await branch.ran([specs(USER, INVOICE, ORDER)]);
    branch.land(USER);
    await branch.ran([specs(ORDER)]);

    expect(slack.threads()[0].replies).toEqual([
      expect.stringMatching(/^`order::Order adds tax to the total` fails: .* Most likely .*"Rework order"/),
    ]);
  });

  it('names the projects of an outage', async () => {
    const { slack, stage, branch } = await withSlack();
    await branch.ran([NO_RUNNER]);
    await busyBranch(stage, stage.tracker).ran([NO_RUNNER]);
    await stage.advance(5 * MINUTE);

    expect(slack.threads()).toEqual([
      { text: expect.stringContaining('An outage in 2 projects: `acme/app`, `acme/incidents`.'), replies: [] },
    ]);
  });

  it('shows a relapse in the channel, and falls silent once the break flaps', async () => {
    const { slack, branch } = await withSlack();
    const round = async () => {
      for (const failing of [[USER], []]) {
        branch.push(sourceOf(USER));
        await branch.ran([specs(...failing)]);
      }
    };
    for (let count = 0; count < 3; count++) await round();
    slack.calls.length = 0;
    await round();

    const flapping = expect.stringMatching(/`main` is flapping\. `.*` fails on and off/);
    expect(slack.threads()).toEqual([{ text: flapping, replies: [GREEN, RED, GREEN, flapping] }]);
    expect(slack.messages.filter(({ broadcast }) => broadcast).map(({ text }) => text)).toEqual([RED, flapping]);
    expect(slack.calls).toEqual([]);
  });

  it("goes to its project's channel alone", async () => {
    const settings = { chat: { routes: { acme: 'RCA_SLACK_CHANNEL_PAY' } } };
    const env = { RCA_SLACK_CHANNEL_PAY: 'https://acme.example.com/archives/C0PAYMENTS' };
    const { slack, breakIt } = await withSlack({ settings, env });
    await breakIt();

    expect(slack.messages).toMatchObject([{ channel: 'C0PAYMENTS', text: RED }]);
  });
});

it('the summary reaches a webhook and Slack once each, though Slack is down and the database is lost', async () => {
  const stage = await emptyStage({ at: TUESDAY + 6 * DAY });
  const [slack, webhook] = [await slackServer(() => stage.clock.now), await chatServer()];
  const restart = () =>
    startBot(stage, { summary: { enabled: true } }, { ...slack.env, RCA_CHAT_WEBHOOK_URL: webhook.url });
  slack.faults.push({ method: POST, status: 503 }, { method: POST, status: 'reset', landed: true });
  for (let count = 0; count < 4; count++) await restart();

  const link = `<${stage.tracker.issues[0].url}|Broken master summary: 2026-W51>`;
  const summary = { text: expect.stringContaining(`${link}\nNo incidents`) };
  expect({ slack: slack.threads(), webhook: webhook.messages, unmet: slack.faults }).toMatchObject({
    slack: [{ ...summary, replies: [] }],
    webhook: [summary],
    unmet: [],
  });
});
