import type { ProxySettings } from '../config/environment.js';
import { fetchThrough } from '../gitlab/proxy.js';
import type { Clock, Instant } from '../model/time.js';
import { HOUR, MINUTE, SECOND } from '../model/time.js';
import type { Problems } from '../store/problems.js';
import type { Logger } from '../telemetry/logger.js';

/** A webhook that answers later than this gets the message again, so it is generous. */
const PATIENCE = 10 * SECOND;
/** A webhook that has failed is left alone for this long, so that it cannot hold up one task after another. */
const REST = MINUTE;
/** One that keeps timing out may be posting every copy, so its rest doubles up to this. */
const LONGEST_REST = 15 * MINUTE;
const LONGEST_RETRY_AFTER = HOUR;
/** Only after these may the message have arrived. Others, such as a bad certificate, come before it is sent. */
const CUT_OFF = /^(?:no answer|ECONNRESET|EPIPE|ETIMEDOUT|HPE_\w+|UND_ERR_(?:SOCKET|HEADERS_TIMEOUT))$/;
const GATEWAY_TIMEOUT = 504;

export interface ChatMessage {
  /** The name of the variable that holds the webhook's address. */
  variable: string;
  text: string;
}

/** With `unknown`, the message may have arrived. */
export type Delivery = 'accepted' | 'refused' | 'unknown';

interface Failure {
  delivery: Exclude<Delivery, 'accepted'>;
  why: string;
  restMs: number;
}

/** Slack-compatible incoming webhooks. Their addresses are secrets, so only their variables are ever named. */
export class Chat {
  readonly #restsUntil = new Map<string, Instant>();
  /** Since each webhook last accepted a message. */
  readonly #timeouts = new Map<string, number>();

  constructor(
    private readonly webhooks: Record<string, string>,
    private readonly services: { proxy?: ProxySettings; problems: Problems; log: Logger; now: Clock },
  ) {}

  /** When each webhook that is set up may next be tried. */
  get readyAt(): Record<string, Instant> {
    return Object.fromEntries(
      Object.keys(this.webhooks).map((variable) => [variable, this.#restsUntil.get(variable) ?? 0]),
    );
  }

  async send(message: ChatMessage): Promise<Delivery> {
    const { problems, log, now } = this.services;
    const { variable } = message;
    const failure = await this.#post(message);
    if (!failure) {
      this.#timeouts.delete(variable);
      // The caller must hear that it was accepted, whatever the database does.
      await problems.clear('chat', variable).catch(() => {});
      return 'accepted';
    }
    this.#restsUntil.set(variable, now() + failure.restMs);
    log.warn(`${variable}: ${failure.why}. The message will be sent again, unless it is out of date by then.`);
    await problems.note('chat', variable, `${variable}: ${failure.why}.`);
    return failure.delivery;
  }

  async #post({ variable, text }: ChatMessage): Promise<Failure | null> {
    const signal = AbortSignal.timeout(PATIENCE);
    try {
      const fetch = await fetchThrough(this.services.proxy);
      const response = await fetch(new URL(this.webhooks[variable] ?? ''), {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ text }),
        redirect: 'manual',
        signal,
      });
      // The status is the answer, even if the body breaks off.
      await response.body?.cancel().catch(() => {});
      if (response.ok) return null;
      return {
        delivery: response.status === GATEWAY_TIMEOUT ? 'unknown' : 'refused',
        why: `the webhook answered ${response.status}`,
        restMs: restAfter(response.status, response.headers.get('retry-after')),
      };
    } catch (error) {
      const code = String(Reflect.get(Object(error instanceof Error && error.cause), 'code') ?? 'no answer');
      const earlier = this.#timeouts.get(variable) ?? 0;
      if (signal.aborted) this.#timeouts.set(variable, earlier + 1);
      return {
        delivery: CUT_OFF.test(code) ? 'unknown' : 'refused',
        why: `the webhook cannot be reached (${code})`,
        restMs: signal.aborted ? Math.min(REST * 2 ** earlier, LONGEST_REST) : REST,
      };
    }
  }
}

function restAfter(status: number, retryAfter: string | null): number {
  // The fault may be this one message's, which must not keep the others waiting.
  if (status < 500 && status !== 429) return 0;
  return Math.min(Math.max(REST, Number(retryAfter) * SECOND || 0), LONGEST_RETRY_AFTER);
}
