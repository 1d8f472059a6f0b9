import { expect, it } from 'vitest';
import { busyBranch, OPEN, specs, USER } from '../support/busy-branch.js';
import { webhookOf } from '../support/chat-servers.js';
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
