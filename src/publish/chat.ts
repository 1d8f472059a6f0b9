import { type ChatSettings, chatIdOf, serviceOf } from '../config/chat-settings.js';
import type { Environment } from '../config/environment.js';
import { confirmWrite } from '../gitlab/write-guard.js';
import { chatBody } from '../markdown/chat-formats.js';
import type { ChatMessage, ChatPost, ChatService } from '../model/chat-message.js';
import { type Clock, type Instant, MINUTE } from '../model/time.js';
import { TryLater } from '../model/try-later.js';
import type { Problems } from '../store/problems.js';
import type { Logger } from '../telemetry/logger.js';
import { ChatFailure, postToChat, REST } from './chat-request.js';
import type { Intents } from './intents.js';
import { Slack } from './slack.js';

/** A webhook that keeps timing out may be posting every copy, so its rest doubles up to this. */
const LONGEST_REST = 15 * MINUTE;

/** With `unknown`, the message may have arrived. */
export type Delivery = 'accepted' | 'refused' | 'unknown';

interface Channel {
  service: ChatService;
  /** Throws a `ChatFailure`. Only Slack's API answers, with whether the subject had a message already. */
  deliver: (post: ChatPost) => Promise<boolean | null>;
}

/** The webhooks and Slack channels. Addresses are secrets, so only their variables are ever named. */
export class Chat {
  /** By variable. */
  readonly channels = new Map<string, Channel>();
  readonly #restsUntil = new Map<string, Instant>();
  /** Since each channel last accepted a message. */
  readonly #timeouts = new Map<string, number>();

  constructor(
    { chatWebhooks, slack, gitlab: { proxy } }: Pick<Environment, 'chatWebhooks' | 'slack' | 'gitlab'>,
    settings: ChatSettings,
    private readonly services: { intents: Intents; problems: Problems; log: Logger; now: Clock },
  ) {
    const bodyOf = (service: ChatService, message: ChatMessage): object =>
      chatBody(service, message, (username) => chatIdOf(settings, service, username));

    for (const [variable, address] of Object.entries(chatWebhooks)) {
      const url = new URL(address);
      const service = serviceOf(settings, variable, url);
      // Otherwise Discord answers 204 even for a message that it drops.
      if (service === 'discord') url.searchParams.set('wait', 'true');
      const request = { name: 'the webhook', url, headers: { 'content-type': 'application/json' }, proxy };
      const deliver = async ({ message }: ChatPost): Promise<null> => {
        await confirmWrite();
        const response = await postToChat({ ...request, body: JSON.stringify(bodyOf(service, message)) });
        // The status is the answer, even if the body breaks off.
        await response.body?.cancel().catch(() => {});
        return null;
      };
      this.channels.set(variable, { service, deliver });
    }
    if (!slack) return;
    const api = new Slack(slack, { proxy, intents: services.intents, bodyOf: (message) => bodyOf('slack', message) });
    for (const [variable, id] of Object.entries(slack.channels))
      this.channels.set(variable, { service: 'slack', deliver: (post) => api.show(id, post) });
  }

  /** When each channel may next be tried. */
  get readyAt(): Record<string, Instant> {
    return Object.fromEntries([...this.channels.keys()].map((name) => [name, this.#restsUntil.get(name) ?? 0]));
  }

  async send(post: ChatPost): Promise<Delivery> {
    const { variable } = post;
    try {
      await this.channels.get(variable)?.deliver(post);
    } catch (error) {
      // An earlier try may still land, which need not stop the task. A lost lease must, and is thrown again here.
      if (error instanceof TryLater) return confirmWrite().then(() => 'unknown');
      if (!(error instanceof ChatFailure)) throw error;
      await this.#noteFailure(variable, error);
      return error.facts.mayHaveArrived ? 'unknown' : 'refused';
    }
    this.#timeouts.delete(variable);
    // The caller must hear that it was accepted, whatever the database does.
    await this.services.problems.clear('chat', variable).catch(() => {});
    return 'accepted';
  }

  async #noteFailure(variable: string, { message, facts: { restMs = 0, timedOut } }: ChatFailure): Promise<void> {
    const { problems, log, now } = this.services;
    const earlier = this.#timeouts.get(variable) ?? 0;
    if (timedOut) this.#timeouts.set(variable, earlier + 1);
    this.#restsUntil.set(variable, now() + (timedOut ? Math.min(REST * 2 ** earlier, LONGEST_REST) : restMs));
    log.warn(`${variable}: ${message}. The message will be sent again, unless it is out of date by then.`);
    await problems.note('chat', variable, `${variable}: ${message}.`);
  }
}
