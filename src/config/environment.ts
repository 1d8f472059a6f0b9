import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { UsageError } from '../model/errors.js';
import { SLACK_CHANNEL_VARIABLE, WEBHOOK_VARIABLE } from './chat-settings.js';

const SIGNING_PREFIX = 'whsec_';

function webAddress(text: string): URL | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : null;
}

const gitlabUrl = z
  .string({ error: 'expected the address of your GitLab, such as https://gitlab.example.com' })
  .refine(
    (text) => webAddress(text)?.search === '',
    'expected an http or https address without credentials, such as https://gitlab.example.com',
  )
  .transform((text) => new URL(text).href.replace(/\/+$/, '').replace(/\/api\/v4$/, ''));

// Anything else would make fetch refuse the header, in an error that quotes it.
const token = z
  .string({ error: 'expected an access token with the api scope' })
  .regex(/^[\x21-\x7e]+$/, 'expected an access token, without spaces or line breaks');

function projectRef(expected: string): z.ZodType<string, string> {
  return z
    .string({ error: expected })
    .transform((text) => text.replace(/^\/+|\/+$/g, ''))
    .pipe(z.string().regex(/^\w[\w.+-]*(?:\/[\w.+-]+)*$/, expected));
}

function wholeNumber(min: number, max: number, fallback: number): z.ZodType<number> {
  const error = `expected a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, error).max(max, error).default(fallback);
}

// An @ after the host means that a password was cut short, and that the rest of it would be printed as a name.
function isPostgresUrl(text: string): boolean {
  return /^postgres(?:ql)?:\/\/[^/?#]*(?:\/[^?#@]*)?(?:\?[^#]*)?$/.test(text) && URL.canParse(text);
}

// Like curl, take an address without a scheme to mean HTTP.
const proxyUrl = z
  .string()
  .transform((text) => (text.includes('://') ? text : `http://${text}`))
  .refine(
    (text) => /^https?:/i.test(text) && URL.canParse(text),
    'expected an http or https address such as http://proxy.example.com:3128',
  )
  .optional();

// Credentials in the address would make fetch refuse it, in an error that quotes it.
const chatWebhook = z
  .string()
  .refine(
    (text) => webAddress(text) !== null,
    'expected the http or https address of an incoming webhook, without a user name or password',
  )
  .optional();

// Slack reads a channel's history only by its ID. A channel's link ends in that.
const slackChannel = z
  .string()
  .transform((text) => text.replace(/^https:\/\/.*\/(\w+)\/?$/, '$1'))
  .pipe(
    z.string().regex(/^[CGD][A-Z0-9]+$/, "expected the channel's ID, such as C012AB3CD, or its link, and not its name"),
  )
  .optional();

const slackSchema = z.object({
  RCA_SLACK_TOKEN: z
    .string({ error: "expected the Slack app's bot token, beside RCA_SLACK_CHANNEL" })
    .regex(/^[\x21-\x7e]+$/, 'expected a bot token, without spaces or line breaks'),
  RCA_SLACK_API_URL: z
    .string()
    .refine(
      (text) => webAddress(text) !== null && !/[?#]/.test(text),
      'expected an http or https address without credentials or a query, such as https://slack.com/api/',
    )
    .transform((text) => text.replace(/\/*$/, '/'))
    .default('https://slack.com/api/'),
});

const dashboardUrl = z
  .string({ error: 'expected the address at which people open the dashboard, such as https://rca.example.com/' })
  .refine(
    (text) => webAddress(text) !== null && !/[?#;]/.test(text),
    'expected an http or https address without credentials or a query, such as https://rca.example.com/',
  )
  .transform((text) => new URL(text).href.replace(/\/*$/, '/'));

const signInSchema = z.object({
  RCA_OAUTH_CLIENT_ID: z.string({ error: "expected the OAuth application's ID, beside RCA_OAUTH_CLIENT_SECRET" }),
  RCA_OAUTH_CLIENT_SECRET: z.string({ error: "expected the OAuth application's secret, beside RCA_OAUTH_CLIENT_ID" }),
  RCA_DASHBOARD_URL: dashboardUrl,
});

const connectionSchema = z.object({ GITLAB_URL: gitlabUrl, GITLAB_TOKEN: token });

const storageSchema = z.object({
  RCA_DATA_DIR: z.string().default('./data'),
  DATABASE_URL: z
    .string()
    .refine(
      isPostgresUrl,
      'expected a URL such as postgres://rca:PASSWORD@db.example.com/rca, with any / ? # or @ in its parts percent-encoded',
    )
    .optional(),
  RCA_NOTES_PER_MINUTE: wholeNumber(1, 1_000_000, 50),
});

const environmentSchema = connectionSchema.extend({
  GITLAB_WEBHOOK_SECRET: z
    .string()
    .refine((secret) => signingKeyOf(secret)?.length !== 0, `expected a base64 key after ${SIGNING_PREFIX}`)
    .optional(),
  RCA_PROJECT: projectRef('expected the path or id of the project that holds the incidents, such as acme/incidents'),
  RCA_WATCH: z
    .string()
    .default('')
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(projectRef('expected paths or ids of projects and groups, separated by commas'))),
  ...storageSchema.shape,
  RCA_DASHBOARD_PASSWORD: z.string().optional(),
  HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535, 3000),
});

export interface ProxySettings {
  url: string;
  /** `NO_PROXY`. */
  except: string;
}

export interface Connection {
  /** Without a trailing slash. */
  url: string;
  token: string;
  proxy?: ProxySettings;
}

export interface Storage {
  dataDir: string;
  /** PostgreSQL, in place of `dataDir`. */
  databaseUrl: string | null;
  notesPerMinute: number;
}

export interface SignInSettings {
  clientId: string;
  clientSecret: string;
  /** As people's browsers know it, with a trailing slash. */
  dashboardUrl: string;
}

export interface SlackSettings {
  token: string;
  /** With a trailing slash. */
  apiUrl: string;
  /** The IDs in `RCA_SLACK_CHANNEL` and `RCA_SLACK_CHANNEL_*`, by the variable's name. */
  channels: Record<string, string>;
}

export interface Environment extends Storage {
  gitlab: Connection;
  webhookSecret: string | null;
  dashboardPassword: string | null;
  signIn: SignInSettings | null;
  /** The addresses in `RCA_CHAT_WEBHOOK_URL` and `RCA_CHAT_WEBHOOK_URL_*`, by the variable's name. */
  chatWebhooks: Record<string, string>;
  slack: SlackSettings | null;
  project: string;
  watch: string[];
  host: string;
  port: number;
}

/** The key of a `whsec_` signing token, or null for a plain secret token. */
export function signingKeyOf(secret: string): Buffer | null {
  return secret.startsWith(SIGNING_PREFIX) ? Buffer.from(secret.slice(SIGNING_PREFIX.length), 'base64') : null;
}

/** What a hook that cannot sign sends. It travels in a header, so it must not give a signing token's key away. */
export function secretTokenOf(secret: string): string {
  const key = signingKeyOf(secret);
  return key ? createHmac('sha256', key).update('X-Gitlab-Token').digest('hex') : secret;
}

/** The instance and the token alone, for commands that need no project. */
export function readConnection(env: NodeJS.ProcessEnv): Connection {
  const values = parse(connectionSchema, env);
  return { url: values.GITLAB_URL, token: values.GITLAB_TOKEN, ...readProxy(values.GITLAB_URL, env) };
}

/** Only the variable for GitLab's scheme counts, so one that is meant for other tools cannot stop the bot. */
function readProxy(url: string, env: NodeJS.ProcessEnv): Pick<Connection, 'proxy'> {
  const upper = url.startsWith('https:') ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const name = env[upper.toLowerCase()] ? upper.toLowerCase() : upper;
  const proxy = parse(z.object({ [name]: proxyUrl }), env)[name];
  return proxy ? { proxy: { url: proxy, except: env.no_proxy || env.NO_PROXY || '' } } : {};
}

/** The database alone, for commands that need no GitLab. */
export function readStorage(env: NodeJS.ProcessEnv): Storage {
  const values = parse(storageSchema, env);
  return {
    dataDir: values.RCA_DATA_DIR,
    databaseUrl: values.DATABASE_URL ?? null,
    notesPerMinute: values.RCA_NOTES_PER_MINUTE,
  };
}

export function readEnvironment(env: NodeJS.ProcessEnv): Environment {
  const values = parse(environmentSchema, env);
  return {
    gitlab: readConnection(env),
    webhookSecret: values.GITLAB_WEBHOOK_SECRET ?? null,
    dashboardPassword: values.RCA_DASHBOARD_PASSWORD ?? null,
    signIn: readSignIn(env),
    chatWebhooks: readEach(WEBHOOK_VARIABLE, chatWebhook, env),
    slack: readSlack(env),
    project: values.RCA_PROJECT,
    watch: values.RCA_WATCH,
    ...readStorage(env),
    host: values.HOST,
    port: values.PORT,
  };
}

/** Half a set-up is an error, since the dashboard would otherwise stay open to the password. */
function readSignIn(env: NodeJS.ProcessEnv): SignInSettings | null {
  if (!env.RCA_OAUTH_CLIENT_ID?.trim() && !env.RCA_OAUTH_CLIENT_SECRET?.trim()) return null;
  const values = parse(signInSchema, env);
  return {
    clientId: values.RCA_OAUTH_CLIENT_ID,
    clientSecret: values.RCA_OAUTH_CLIENT_SECRET,
    dashboardUrl: values.RCA_DASHBOARD_URL,
  };
}

function readSlack(env: NodeJS.ProcessEnv): SlackSettings | null {
  const channels = readEach(SLACK_CHANNEL_VARIABLE, slackChannel, env);
  if (Object.keys(channels).length === 0) {
    if (!env.RCA_SLACK_TOKEN?.trim()) return null;
    throw new UsageError("RCA_SLACK_CHANNEL: expected a channel's ID, such as C012AB3CD, beside RCA_SLACK_TOKEN");
  }
  const values = parse(slackSchema, env);
  return { token: values.RCA_SLACK_TOKEN, apiUrl: values.RCA_SLACK_API_URL, channels };
}

/** The variables that are set and whose names match. */
function readEach(
  names: RegExp,
  schema: z.ZodType<string | undefined>,
  env: NodeJS.ProcessEnv,
): Record<string, string> {
  const shape = Object.keys(env).flatMap((name) => (names.test(name) ? [[name, schema] as const] : []));
  const values = parse(z.object(Object.fromEntries(shape)), env);
  return Object.fromEntries(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

/** What must never be printed or posted. */
export function secretsOf({
  gitlab,
  webhookSecret,
  dashboardPassword,
  signIn,
  databaseUrl,
  chatWebhooks,
  slack,
}: Environment): string[] {
  const secrets = [
    gitlab.token,
    webhookSecret,
    dashboardPassword,
    signIn?.clientSecret ?? null,
    databaseUrl,
    ...Object.values(chatWebhooks),
    slack?.token ?? null,
  ];
  return secrets.filter((secret) => secret !== null);
}

/** Errors name the variable and never its value, which may be a secret. */
function parse<Values>(schema: z.ZodType<Values>, env: NodeJS.ProcessEnv): Values {
  const set = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]));
  const result = schema.safeParse({ ...set, GITLAB_URL: set.GITLAB_URL ?? set.CI_SERVER_URL });
  if (result.success) return result.data;
  throw new UsageError(result.error.issues.map((issue) => `${String(issue.path[0])}: ${issue.message}`).join('\n'));
}
