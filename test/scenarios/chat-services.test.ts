import { describe, expect, it } from 'vitest';
import { DAY } from '../../src/model/time.js';
import { busyBranch, chatServer, OPEN, specs, USER } from '../support/busy-branch.js';
import { slackServer, webhookOf } from '../support/chat-servers.js';
import { deployment } from '../support/deployment.js';
import { runningStage } from '../support/stage.js';

const IDS = { slack: 'U0ONCALL', teams: 'on@example.com', discord: '42', mattermost: 'on.call', 'google-chat': '43' };

it.each([
  ['slack', '(by <@U0ONCALL>)'],
  ['teams', '\n<at>oncall</at>'],
  ['discord', '(by <@42>)'],
  ['mattermost', '(by @on.call)'],
  ['google-chat', '(by <users/43>)'],
])('%s is known by its address, and posts the break, its author, its end and the summary', async (service, mention) => {
  const webhook = await webhookOf(service);
  const settings = { ...OPEN, summary: { enabled: true }, chat: { people: { oncall: IDS } } };
  const stage = await runningStage(settings, { RCA_CHAT_WEBHOOK_URL: webhook.url });
  const branch = busyBranch(stage);
  branch.land(USER, '@everyone <!channel> <users/all> <at>All</at> [x](https://example.com) <https://example.com|x>');
  await branch.ran([specs(USER)]);
  await branch.ran([specs()]);

  const [summary, red, green, ...more] = webhook.posts;
  expect({ summary, red, green, more }).toEqual({
    summary: expect.stringContaining('No incidents'),
    red: expect.stringContaining(mention),
    green: expect.stringContaining('is green again'),
    more: [],
  });
  expect(red).toContain('everyone');
  expect(red.replaceAll('\\<', '')).not.toMatch(/@everyone|<!channel|<users\/all|<at>All|https:\/\/example\.com/);
});

describe('doctor --chat', () => {
  async function doctor(env, settings = {}) {
    const { start } = await deployment(env, { settings });
    const { code, stdout, stderr } = await start(['doctor', '--chat']).done;
    expect(`${stdout}${stderr}`).not.toMatch(/s3cret|127\.0\.0\.1/);
    return {
      code,
      lines: stdout
        .trim()
        .split(/\n */)
        .map((line) => line.replace(/ +/g, ' ')),
    };
  }

  it('sends a test to each channel, in the format that is stated', async () => {
    const [teams, slack] = [await webhookOf('teams'), await slackServer(() => Date.now() + DAY)];
    const settings = { chat: { services: { RCA_CHAT_WEBHOOK_URL: 'teams' } } };

    expect(await doctor({ ...slack.env, RCA_CHAT_WEBHOOK_URL: `${teams.origin}/s3cret` }, settings)).toEqual({
      code: 0,
      lines: [
        expect.stringMatching(/^ok chat RCA_CHAT_WEBHOOK_URL accepted a test message for teams\..*run history/),
        'ok chat RCA_SLACK_CHANNEL: the bot posted a test message, found it again and replied to it.',
      ],
    });
    expect(teams.posts).toEqual([expect.stringContaining('This is a test')]);
    expect(slack.threads()).toEqual([{ text: expect.stringContaining('I can edit'), replies: [expect.any(String)] }]);
  });

  it('says what went wrong with each, and how to mend it', async () => {
    const [discord, echo, slack] = [await webhookOf('discord'), await chatServer(), await slackServer()];
    echo.respond = (response) => response.status(404).send({ message: 'No hook secretword' });
    slack.faults.push({ method: 'auth.test', error: 'invalid_auth' });
    const { code, lines } = await doctor({
      RCA_CHAT_WEBHOOK_URL: `${discord.origin}/s3cret`,
      RCA_CHAT_WEBHOOK_URL_OLD: `${echo.url}/secretword`,
      ...slack.env,
      RCA_SLACK_CHANNEL_NEW: 'C0UNINVITED',
    });

    expect(code).toBe(1);
    expect(lines).toEqual([
      'failed chat RCA_CHAT_WEBHOOK_URL (slack): the webhook answered 400 (Cannot send an empty message).',
      expect.stringContaining('name the service in chat.services'),
      'failed chat RCA_CHAT_WEBHOOK_URL_OLD (slack): the webhook answered 404.',
      expect.stringContaining('that it still exists'),
      "failed chat RCA_SLACK_CHANNEL (slack): Slack's auth.test answered invalid_auth.",
      expect.stringContaining('Set RCA_SLACK_TOKEN'),
      "failed chat RCA_SLACK_CHANNEL_NEW (slack): Slack's conversations.history answered not_in_channel.",
      expect.stringContaining('/invite'),
    ]);
  });

  it('fails where no chat is set up', async () => {
    expect(await doctor({})).toMatchObject({ code: 1, lines: { 0: 'failed chat No chat is set up.' } });
  });
});
