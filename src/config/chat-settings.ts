import { z } from 'zod';
import { CHAT_SERVICES, type ChatService } from '../model/chat-message.js';

export const WEBHOOK_VARIABLE = /^RCA_CHAT_WEBHOOK_URL(?:_\w+)?$/;
export const SLACK_CHANNEL_VARIABLE = /^RCA_SLACK_CHANNEL(?:_\w+)?$/;
/** Each of these that is set hears of the projects without a route, and of the weekly summary. */
export const DEFAULT_CHAT_VARIABLES = ['RCA_CHAT_WEBHOOK_URL', 'RCA_SLACK_CHANNEL'];

const NAME_EXPECTED = 'expected the name of a variable such as RCA_CHAT_WEBHOOK_URL_PAYMENTS, and not its value';

function chatId(pattern: RegExp, example: string): z.ZodOptional<z.ZodString> {
  const error = `expected ${example}`;
  return z.string({ error }).regex(pattern, error).optional();
}

const chatIds = z.strictObject({
  slack: chatId(/^[UW][A-Z0-9]+$/, 'the member ID from their Slack profile, such as U012AB3CD'),
  teams: chatId(/^(?:[^\s@<>]+@[^\s@<>]+|[\da-fA-F-]{36})$/, 'their sign-in name, such as alice@example.com'),
  // Without quotes, YAML rounds a number of this length.
  discord: chatId(/^\d+$/, 'their user ID in quotes, such as "123456789012345678"'),
  mattermost: chatId(/^(?!(?:all|channel|here)[._-]*$)[a-z0-9][a-z0-9._-]*$/, 'their username, without the @'),
  'google-chat': chatId(/^\d+$/, 'their user ID in quotes, such as "123456789012345678901"'),
});

export const chatSettingsSchema = z.strictObject({
  routes: z
    .record(z.string(), z.string().regex(/^RCA_(?:CHAT_WEBHOOK_URL|SLACK_CHANNEL)(?:_\w+)?$/, NAME_EXPECTED))
    .default({})
    .describe(
      'By project or group path: the variable that holds its chat webhook or Slack channel, in place of `RCA_CHAT_WEBHOOK_URL` and `RCA_SLACK_CHANNEL`.',
    ),
  services: z
    .record(z.string().regex(WEBHOOK_VARIABLE), z.enum(CHAT_SERVICES), {
      error: ({ code }) => (code === 'invalid_key' ? NAME_EXPECTED : undefined),
    })
    .default({})
    .describe(
      "By a webhook's variable: `slack`, `teams`, `discord`, `mattermost` or `google-chat`, where its address does not tell.",
    ),
  people: z
    .record(z.string(), chatIds)
    .default({})
    .describe(
      "By GitLab username: the person's id in each chat service. Chat mentions them when it names their change.",
    ),
});

export type ChatSettings = z.output<typeof chatSettingsSchema>;

/** Whether this variable's channel hears of the project. The longest route that holds the project decides. */
export function hearsOf({ routes }: ChatSettings, variable: string, projectPath: string): boolean {
  const holds = (route: string): boolean =>
    `${projectPath}/`.toLowerCase().startsWith(`${route.replace(/^\/+|\/+$/g, '')}/`.toLowerCase());
  const [route] = Object.keys(routes)
    .filter(holds)
    .sort((a, b) => b.length - a.length);
  return route === undefined ? DEFAULT_CHAT_VARIABLES.includes(variable) : routes[route] === variable;
}

export function chatIdOf({ people }: ChatSettings, service: ChatService, username: string): string | undefined {
  const isThem = (name: string): boolean => name.replace(/^@/, '').toLowerCase() === username.toLowerCase();
  return Object.entries(people).find(([name]) => isThem(name))?.[1][service];
}

/** Mostly by the path, which stays the same on a server of one's own and behind a proxy. */
const ADDRESSES: [ChatService, RegExp][] = [
  ['teams', /\/triggers\/manual\/paths\/invoke$|^[^/]+\.(?:logic\.azure|api\.powerplatform|webhook\.office)\.com\//],
  // With `/slack` after this, Discord takes Slack's format.
  ['discord', /\/api(?:\/v\d+)?\/webhooks\/\d+\/[\w-]+$/],
  ['google-chat', /\/v1\/spaces\/[^/]+\/messages$/],
  ['mattermost', /\/hooks\/[a-z0-9]{26}$/],
];

/** Many other services take Slack's format, so that is the fallback. */
export function serviceOf({ services }: ChatSettings, variable: string, { hostname, pathname }: URL): ChatService {
  const address = `${hostname}${pathname.replace(/\/+$/, '')}`;
  return services[variable] ?? ADDRESSES.find(([, pattern]) => pattern.test(address))?.[0] ?? 'slack';
}
