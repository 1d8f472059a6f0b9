import { describe, expect, it } from 'vitest';
import { chatSettingsSchema, serviceOf } from '../../src/config/chat-settings.js';
import { readEnvironment, secretsOf } from '../../src/config/environment.js';
import { chatBody } from '../../src/markdown/chat-formats.js';
import { CHAT_SERVICES } from '../../src/model/chat-message.js';
import { WEBHOOKS } from '../support/chat-services.js';

const nobody = () => undefined;
const LINK = { url: 'https://gitlab.example.com/a_(b)', label: 'Incident #1' };
/** With `·` for the zero-width space. */
const posted = (service, ...lines) =>
  WEBHOOKS[service].take(chatBody(service, lines, nobody), {})[2]?.replaceAll('\u200b', '·');

it.each([
  ['slack', '*bold* _it_ ~x~ a_b :tada:', '`*bold*` `_it_` `~x~` a_b :·tada:'],
  [
    'slack',
    '<!here> <@U1> &amp; `x`\n> www.example.com',
    "&lt;!here&gt; &lt;@·U1&gt; &amp;amp; 'x' &gt; www·.example.com",
  ],
  ['google-chat', '*bold* <users/all> a & b', '`*bold*` ＜users/all> a & b'],
  ['discord', '# **a** ||b|| <@&1> <t:1> \\', '\\# \\*\\*a\\*\\* \\|\\|b\\|\\| \\<@·&1\\> \\<t:1\\> \\\\'],
  ['discord', '- [a](https://example.com)', '\\- \\[a\\]·(https:·//example.com)'],
  ['mattermost', '@all ~town #tag $x$ &commat;here', '@·all \\~·town \\#tag \\$x\\$ &·commat;here'],
  ['mattermost', { code: '<!channel> <a|b> && `c`' }, "`＜!channel> ＜a|b> && 'c'`"],
  ['teams', '**a** {{DATE(2020-01-01T00:00:00Z)}} <at>b</at>', '**a** {·{DATE(2020-01-01T00:00:00Z)}} ＜at>b＜/at>'],
  ['slack', LINK, '<https://gitlab.example.com/a_%28b%29|Incident #1>'],
  ['discord', LINK, '[Incident #1](https://gitlab.example.com/a_%28b%29)'],
  ['mattermost', { person: '_al_' }, '\\_al\\_'],
])('%s gets %j as text', (service, part, expected) => {
  expect(posted(service, [part])).toBe(expected);
});

it('Teams gets text only where it reads no Markdown, and a button for the incident', () => {
  const { content } = chatBody('teams', [['**a**', { code: 'b' }, LINK]], nobody).attachments[0];

  expect(content.body).toMatchObject([{ type: 'RichTextBlock', inlines: Array(3).fill({ type: 'TextRun' }) }]);
  expect(content.actions).toEqual([
    { type: 'Action.OpenUrl', title: 'Incident #1', url: 'https://gitlab.example.com/a_%28b%29' },
  ]);
});

it('Discord may notify only the people who are mapped', () => {
  const body = chatBody('discord', [[{ person: 'al' }, { person: 'bo' }]], (name) => ({ al: '42' })[name]);

  expect(body.allowed_mentions).toEqual({ parse: [], users: ['42'] });
});

it.each(CHAT_SERVICES)('a message that is too long for %s is cut, and keeps its link', (service) => {
  const long = [{ code: '<🔥'.repeat(20_000) }, ' ', ...Array(300).fill('*&*'.repeat(50)), ' ', LINK];
  const text = posted(service, long, ...Array(20).fill(['More']));

  expect(text).toMatch(/🔥.*….*Incident \\?#1/u);
  expect(text.length).toBeLessThan(service === 'teams' ? 28_000 : 4000);
});

describe('the settings', () => {
  it.each([
    ['https://prod-05.westeurope.logic.azure.com:443/workflows/0a/triggers/manual/run?sig=x', 'teams'],
    ['https://chat.example.com/api/v10/webhooks/1/x-y/?thread_id=2', 'discord'],
    ['https://chat.example.com/api/webhooks/1/x/slack', 'slack'],
    ['https://chat.example.com/hooks/0123456789abcdefghijklmnop/token', 'slack'],
  ])('take %s for %s', (url, service) => {
    expect(serviceOf(chatSettingsSchema.parse({}), 'RCA_CHAT_WEBHOOK_URL', new URL(url))).toBe(service);
  });

  it.each([
    [{ slack: '@alice' }, 'member ID'],
    [{ discord: 1234 }, 'in quotes'],
    [{ mattermost: 'all' }, 'their username'],
  ])('refuse the id %j', (alice, message) => {
    expect(() => chatSettingsSchema.parse({ people: { alice } })).toThrow(message);
  });

  const read = (env) =>
    readEnvironment({ GITLAB_URL: 'https://gitlab.example.com', GITLAB_TOKEN: 't', RCA_PROJECT: 'a/b', ...env });

  it.each([
    [{ RCA_SLACK_TOKEN: 'xoxb-1' }, /^RCA_SLACK_CHANNEL: expected/],
    [{ RCA_SLACK_CHANNEL: 'C01' }, /^RCA_SLACK_TOKEN: expected/],
    [{ RCA_SLACK_TOKEN: 'xoxb-1', RCA_SLACK_CHANNEL: '#builds' }, /^RCA_SLACK_CHANNEL: .*not its name/],
  ])('refuse half a Slack set-up: %j', (env, message) => {
    expect(() => read(env)).toThrow(message);
  });

  it("count Slack's token as a secret", () => {
    expect(secretsOf(read({ RCA_SLACK_TOKEN: 'xoxb-1\n', RCA_SLACK_CHANNEL: 'C01' }))).toContain('xoxb-1');
  });
});
