import { z } from 'zod';
import type { ProxySettings, SlackSettings } from '../config/environment.js';
import { confirmWrite } from '../gitlab/write-guard.js';
import type { ChatMessage, ChatPost } from '../model/chat-message.js';
import { shortDigest } from '../model/short-digest.js';
import { HOUR, SECOND } from '../model/time.js';
import { ChatFailure, postToChat, REST, textOf } from './chat-request.js';
import type { Intents } from './intents.js';

const EVENT_TYPE = 'rca_bot_message';
/** GitLab's clock says where to start looking, and Slack's may differ. */
const CLOCK_MARGIN = HOUR;
const PAGE_SIZE = 200;
/** Slack says that the call may have had its effect all the same. */
const SERVER_FAULTS = ['internal_error', 'fatal_error', 'service_unavailable', 'request_timeout'];
/** The thread can still take its replies. */
const NOT_EDITABLE = ['edit_window_closed', 'cant_update_message'];

const FIXES: [RegExp, string][] = [
  [/auth|token|account_inactive/, "Set RCA_SLACK_TOKEN to the app's Bot User OAuth Token, which starts with xoxb-."],
  [/^missing_scope$/, 'Give the app chat:write, channels:history and groups:history, and install it again.'],
  [/^(?:not_in_channel|channel_not_found)$/, "Check the channel's ID, and /invite the app to the channel."],
  [/^is_archived$/, 'The channel is archived. Choose another.'],
];

/** A stored format. Anybody in the workspace can read it, so it holds only digests and the names of news. */
const payloadSchema = z.object({
  /** Only on the thread's first message. */
  subject: z.string().optional(),
  text: z.string().optional(),
  /** What the message told when it was posted. `details` are separated by spaces. */
  news: z.string().optional(),
  details: z.string().optional(),
});
type Payload = z.infer<typeof payloadSchema>;
type Posted = { ts: string; payload: Payload };

const answerSchema = z.object({
  ok: z.boolean(),
  error: z
    .string()
    .regex(/^[a-z_]{1,60}$/)
    .catch('unknown_error'),
  user_id: z.string().optional(),
  bot_id: z.string().optional(),
  messages: z
    .object({
      ts: z.string(),
      user: z.string().nullish(),
      bot_id: z.string().nullish(),
      metadata: z
        .object({ event_type: z.literal(EVENT_TYPE), event_payload: payloadSchema })
        .optional()
        .catch(undefined),
    })
    .array()
    .default([]),
  response_metadata: z.object({ next_cursor: z.string().nullish() }).optional(),
});
type Answer = z.infer<typeof answerSchema>;
type Parameters = Record<string, string | number | boolean | object>;

/** Slack's Web API. Slack is the record of what was said there: every write follows a look at what it has. */
export class Slack {
  #self: Answer | undefined;

  constructor(
    private readonly settings: SlackSettings,
    private readonly services: { proxy?: ProxySettings; intents: Intents; bodyOf: (message: ChatMessage) => object },
  ) {}

  /** Makes up the difference between the post and the subject's thread. Returns whether there was a thread. */
  async show(channel: string, post: ChatPost): Promise<boolean> {
    const { news, message, overview = message, isAlarm = false } = post;
    const subject = shortDigest([post.variable, post.subject]);
    const details = Object.entries(post.details ?? {}).map(([name, each]) => ({
      name: shortDigest(name),
      message: each,
    }));
    const whole = { news: news ?? undefined, details: details.map(({ name }) => name).join(' ') || undefined };
    const text = shortDigest(this.services.bodyOf(overview));

    const first = await this.#firstMessage(channel, subject, post.since);
    if (!first) {
      if (news) await this.#post(subject, { channel, ...this.#content(overview, { ...whole, subject, text }) });
      return false;
    }
    const { ts, payload } = first;
    if (payload.text !== text)
      await this.#write('chat.update', { channel, ts, ...this.#content(overview, { ...payload, text }) }).catch(
        (error: unknown) => {
          if (!(error instanceof ChatFailure && NOT_EDITABLE.includes(error.facts.code ?? ''))) throw error;
        },
      );

    const said = [payload];
    if (news || details.length > 0)
      for await (const reply of this.#own('conversations.replies', { channel, ts }))
        if (reply.ts !== ts) said.push(reply.payload);
    const reply = (content: Parameters): Promise<void> => this.#post(subject, { channel, thread_ts: ts, ...content });
    if (news && news !== said.findLast((each) => each.news)?.news)
      await reply({ ...this.#content(message, whole), reply_broadcast: isAlarm });
    else
      for (const { name, message } of details)
        if (!said.some((each) => each.details?.includes(name))) await reply(this.#content(message, { details: name }));
    return true;
  }

  async #firstMessage(channel: string, subject: string, since: number): Promise<Posted | null> {
    const oldest = Math.floor((since - CLOCK_MARGIN) / SECOND);
    for await (const each of this.#own('conversations.history', { channel, oldest }))
      if (each.payload.subject === subject) return each;
    return null;
  }

  /** Any app can write any metadata, so only the bot's own messages count. */
  async *#own(method: string, parameters: Parameters): AsyncGenerator<Posted> {
    this.#self ??= await this.#call('auth.test', {});
    const self = this.#self;
    let cursor: string | null | undefined;
    do {
      const page = { ...parameters, include_all_metadata: true, limit: PAGE_SIZE, ...(cursor && { cursor }) };
      const { messages, response_metadata } = await this.#call(method, page);
      for (const { ts, user, bot_id, metadata } of messages)
        if (metadata && (bot_id && self.bot_id ? bot_id === self.bot_id : user === self.user_id))
          yield { ts, payload: metadata.event_payload };
      cursor = response_metadata?.next_cursor;
    } while (cursor);
  }

  #content(message: ChatMessage, payload: Payload): Parameters {
    const metadata = { event_type: EVENT_TYPE, event_payload: payload };
    // `chat.update` would otherwise look for names and addresses in the text.
    return { ...this.services.bodyOf(message), metadata, parse: 'none' };
  }

  async #post(subject: string, parameters: Parameters): Promise<void> {
    const send = (): Promise<Answer> =>
      this.#write('chat.postMessage', { ...parameters, unfurl_links: false, unfurl_media: false });
    const isRefusal = (error: unknown): boolean => error instanceof ChatFailure && !error.facts.mayHaveArrived;
    await this.services.intents.attempt(`slack:${subject}`, send, isRefusal);
  }

  async #write(method: string, parameters: Parameters): Promise<Answer> {
    await confirmWrite();
    return this.#call(method, parameters);
  }

  /** As a form, since the methods that read take no JSON. */
  async #call(method: string, parameters: Parameters): Promise<Answer> {
    const { apiUrl, token } = this.settings;
    const form = Object.entries(parameters).map(([name, value]): [string, string] => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]);
    const name = `Slack's ${method}`;
    return postToChat({
      name,
      url: new URL(method, apiUrl),
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/x-www-form-urlencoded' },
      body: new URLSearchParams(form).toString(),
      proxy: this.services.proxy,
    })
      .then(async (response) => parsedAnswer(await textOf(response)))
      .then((answer) => (answer?.ok ? answer : Promise.reject(failureOf(name, answer?.error))))
      .catch((error: unknown) => {
        // Only a write can have arrived.
        if (error instanceof ChatFailure && !method.startsWith('chat.')) error.facts.mayHaveArrived = false;
        throw error;
      });
  }
}

function parsedAnswer(text: string): Answer | null {
  try {
    return answerSchema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

/** Slack answers most errors with 200. */
function failureOf(name: string, code: string | undefined): ChatFailure {
  if (code === undefined)
    return new ChatFailure(`${name} gave an answer that cannot be read`, {
      fix: "Check that RCA_SLACK_API_URL, if it is set, leads to Slack's Web API.",
      mayHaveArrived: true,
      restMs: REST,
    });
  const mayHaveArrived = SERVER_FAULTS.includes(code);
  return new ChatFailure(`${name} answered ${code}`, {
    fix: FIXES.find(([codes]) => codes.test(code))?.[1] ?? "Slack's reference for that method explains the error.",
    code,
    mayHaveArrived,
    restMs: mayHaveArrived || code === 'ratelimited' ? REST : 0,
  });
}
