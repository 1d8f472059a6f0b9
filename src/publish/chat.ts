import type { ProxySettings } from '../config/environment.js';
import { fetchThrough } from '../gitlab/proxy.js';
import type { Clock, Instant } from '../model/time.js';
import { MINUTE, SECOND } from '../model/time.js';
import type { Logger } from '../telemetry/logger.js';

/** The task that sends a message waits no longer than this. */
const PATIENCE = 3 * SECOND;
/** A webhook that has failed is left alone for this long, so that it cannot hold up one task after another. */
const REST = MINUTE;
const NEVER_CONNECTED = new Set(['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'ENETUNREACH']);

export interface ChatMessage {
  /** The name of the variable that holds the webhook's address. */
  variable: string;
  text: string;
}

/** Slack-compatible incoming webhooks. Their addresses are secrets, so only their variables are ever named. */
export class Chat {
  readonly #restsUntil = new Map<string, Instant>();

  constructor(
    private readonly webhooks: Record<string, string>,
    private readonly services: { proxy?: ProxySettings; log: Logger; now: Clock },
  ) {}

  /** When each webhook that is set up may next be tried. */
  get readyAt(): Record<string, Instant> {
    return Object.fromEntries(
      Object.keys(this.webhooks).map((variable) => [variable, this.#restsUntil.get(variable) ?? 0]),
    );
  }

  /** False only if the message has certainly not arrived, and may when it is sent again. */
  async send({ variable, text }: ChatMessage): Promise<boolean> {
    const { proxy, log, now } = this.services;
    const failed = (why: string, mayHaveArrived: boolean): boolean => {
      this.#restsUntil.set(variable, now() + REST);
      log.warn(
        `${variable}: ${why}. ${mayHaveArrived ? 'The message is not sent again.' : 'The message will be sent later.'}`,
      );
      return mayHaveArrived;
    };
    try {
      const fetch = await fetchThrough(proxy);
      const response = await fetch(new URL(this.webhooks[variable] ?? ''), {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ text }),
        redirect: 'manual',
        signal: AbortSignal.timeout(PATIENCE),
      });
      await response.body?.cancel();
      return response.ok || failed(`the webhook answered ${response.status}`, response.status !== 429);
    } catch (error) {
      const code = String(Reflect.get(Object(error instanceof Error && error.cause), 'code') ?? 'no answer');
      return failed(`the webhook cannot be reached (${code})`, !NEVER_CONNECTED.has(code));
    }
  }
}
