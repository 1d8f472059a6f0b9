import { describe, expect, it, vi } from 'vitest';
import { chatServer } from '../support/busy-branch.js';
import { slackServer, webhookOf } from '../support/chat-servers.js';
import { deployment, PATIENCE } from '../support/deployment.js';
import { breakMain, scratchDir, TUESDAY } from '../support/stage.js';

describe('a Slack message', () => {
  it('is found by the next sweep after a kill in mid-send, with no saved database', async () => {
    const slack = await slackServer(() => TUESDAY);
    slack.faults.push({ method: 'chat.postMessage', status: 'hang', landed: true });
    const { stage, start, killAll } = await deployment(slack.env);
    const sweep = () => start(['sweep', '--no-history'], { env: { RCA_DATA_DIR: scratchDir() } }).done;
    breakMain(stage);
    sweep();
    await vi.waitFor(() => expect(slack.calls).toContain('chat.postMessage'), PATIENCE);
    await killAll();
    slack.calls.length = 0;
    await sweep();

    expect(slack.calls).toContain('conversations.history');
    expect(slack.threads()).toEqual([{ text: expect.stringMatching(/^:red_circle:/), replies: [] }]);
  });

  it('is only shown by a dry run', async () => {
    const slack = await slackServer();
    const { stage, start } = await deployment(slack.env);
    breakMain(stage);
    const { stdout } = await start(['sweep', '--dry-run']).done;

    expect(stdout).toMatch(/Would send to RCA_SLACK_CHANNEL:\n\n:red_circle:/);
    expect(slack.calls).toEqual([]);
  });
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
    const [teams, slack] = [await webhookOf('teams'), await slackServer(() => TUESDAY)];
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
