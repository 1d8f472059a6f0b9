import { setTimeout as sleep } from 'node:timers/promises';
import {
  createRequesterFn,
  type FormattedResponse,
  type RequestHandlerFn,
  type RequestOptions,
} from '@gitbeaker/requester-utils';
import type { Connection } from '../config/environment.js';
import { redact } from '../logs/redact.js';
import { messageOf } from '../model/errors.js';
import { MINUTE, SECOND } from '../model/time.js';
import type { Counters } from '../telemetry/counters.js';
import { GitLabError } from './errors.js';
import { type Fetch, fetchThrough } from './proxy.js';

const READ_ATTEMPTS = 3;
const RATE_LIMITED_ATTEMPTS = 5;
const LONGEST_WAIT = 2 * MINUTE;
const MAX_REDIRECTS = 3;
const TIMEOUT = 30 * SECOND;
const STREAM_TIMEOUT = 5 * MINUTE;

export interface RequesterOptions {
  /** Ends every request and wait, at shutdown. */
  signal?: AbortSignal;
  timeoutMs?: number;
  /** The pause before a read's first retry, which then triples. */
  retryDelayMs?: number;
  /** For bulk work, which should leave some of the token's rate limit to others. */
  callsPerMinute?: number;
  counters?: Counters;
}

interface Call {
  method: string;
  url: URL;
  options: RequestOptions;
}

/**
 * Replaces Gitbeaker's own transport, which repeats POSTs, ignores `Retry-After`, follows redirects to
 * other hosts with the token, and throws errors that print it.
 */
export class Requester {
  readonly #fetch: Promise<Fetch>;
  /** The rate limit is the token's, so one 429 holds every call back. */
  #pausedUntil = 0;
  #minute = { endsAt: 0, calls: 0 };

  constructor(
    private readonly connection: Connection,
    private readonly options: RequesterOptions,
  ) {
    this.#fetch = fetchThrough(connection.proxy);
  }

  forGitbeaker(): ReturnType<typeof createRequesterFn> {
    const handler = (endpoint: string, options: RequestOptions = {}): Promise<FormattedResponse> => {
      const url = new URL(`${options.prefixUrl?.replace(/\/$/, '')}/${endpoint}`);
      url.search = options.searchParams ?? '';
      return this.#send({ method: options.method ?? 'GET', url, options });
    };
    return createRequesterFn((_, options) => Promise.resolve(options), handler as RequestHandlerFn);
  }

  async #send(call: Call): Promise<FormattedResponse> {
    for (let attempt = 1; ; attempt++) {
      await this.#wait(call, this.#pausedUntil - Date.now());
      await this.#pace(call);
      this.options.counters?.gitlabCalls.inc({ method: call.method });
      try {
        return await this.#attempt(call);
      } catch (thrown) {
        const error = thrown instanceof GitLabError ? thrown : this.#error(call, null, describe(thrown));
        this.options.counters?.gitlabErrors.inc({ status: error.status ?? 'none' });
        if (!this.#shouldRetry(call, error, attempt)) throw error;
        await this.#wait(call, error.status === 429 ? 0 : (this.options.retryDelayMs ?? 250) * 3 ** (attempt - 1));
      }
    }
  }

  async #pace(call: Call): Promise<void> {
    for (;;) {
      if (Date.now() >= this.#minute.endsAt) this.#minute = { endsAt: Date.now() + MINUTE, calls: 0 };
      if (++this.#minute.calls <= (this.options.callsPerMinute ?? Number.POSITIVE_INFINITY)) return;
      await this.#wait(call, this.#minute.endsAt - Date.now());
    }
  }

  #shouldRetry(call: Call, { status }: GitLabError, attempt: number): boolean {
    if (this.options.signal?.aborted) return false;
    if (status === 429) return attempt < RATE_LIMITED_ATTEMPTS;
    // A write that failed in any other way may have landed all the same.
    return call.method === 'GET' && (status === null || status >= 500) && attempt < READ_ATTEMPTS;
  }

  async #wait(call: Call, ms: number): Promise<void> {
    if (ms > LONGEST_WAIT) throw this.#error(call, 429, `rate limited for another ${Math.ceil(ms / SECOND)} s`);
    if (ms <= 0) return;
    await sleep(ms, undefined, { signal: this.options.signal }).catch(() => {
      throw this.#error(call, null, 'the bot is shutting down');
    });
  }

  async #attempt(call: Call): Promise<FormattedResponse> {
    const { signal, release } = this.#deadline(
      call.options.asStream ? STREAM_TIMEOUT : (this.options.timeoutMs ?? TIMEOUT),
    );
    let streaming = false;
    try {
      const response = await this.#fetchOnThisInstance(call, signal);
      if (response.status === 429) this.#pausedUntil = Date.now() + retryAfter(response);
      if (!response.ok) throw this.#error(call, response.status, await explanationIn(response));

      const head = { status: response.status, headers: Object.fromEntries(response.headers) };
      if (!call.options.asStream) return { ...head, body: parseJson(await response.text()) };
      streaming = true;
      return { ...head, body: this.#stream(call, response, release) as never };
    } finally {
      if (!streaming) release();
    }
  }

  async #fetchOnThisInstance(call: Call, signal: AbortSignal): Promise<Response> {
    const { method } = call;
    const { headers, body } = call.options;
    const fetch = await this.#fetch;
    let { url } = call;
    for (let hops = 0; ; hops++) {
      const response = await fetch(url, { method, headers, body, redirect: 'manual', signal });
      const location = response.status >= 300 && response.status < 400 ? response.headers.get('location') : null;
      if (!location) return response;
      await response.body?.cancel();
      url = new URL(location, url);
      if (method !== 'GET' || hops === MAX_REDIRECTS || !url.href.startsWith(`${this.connection.url}/api/`)) {
        throw this.#error(call, response.status, `redirected to ${url.origin}${url.pathname}; check GITLAB_URL`);
      }
    }
  }

  async *#stream(call: Call, response: Response, release: () => void): AsyncGenerator<Uint8Array> {
    try {
      if (response.body) yield* response.body;
    } catch (error) {
      this.options.counters?.gitlabErrors.inc({ status: 'none' });
      throw this.#error(call, null, describe(error));
    } finally {
      release();
    }
  }

  // Not AbortSignal.any: on Node 20 it keeps every derived signal alive as long as the long-lived one.
  #deadline(ms: number): { signal: AbortSignal; release: () => void } {
    const controller = new AbortController();
    const stop = (): void => controller.abort(new Error('the bot is shutting down'));
    const timer = setTimeout(() => controller.abort(new Error(`no answer within ${ms / SECOND} s`)), ms).unref();
    if (this.options.signal?.aborted) stop();
    this.options.signal?.addEventListener('abort', stop);
    const release = (): void => {
      clearTimeout(timer);
      this.options.signal?.removeEventListener('abort', stop);
    };
    return { signal: controller.signal, release };
  }

  #error({ method, url }: Call, status: number | null, detail: string): GitLabError {
    const what = status === null ? `No usable answer from ${url.origin}` : `GitLab answered ${status}`;
    const hint = hintFor(status, detail);
    const safeDetail = redact(detail, [this.connection.token]).slice(0, 300);
    return new GitLabError(`${what} to ${method} ${url.pathname}${safeDetail && ` (${safeDetail})`}.${hint}`, status);
  }
}

function hintFor(status: number | null, detail: string): string {
  if (status === 401) return ' GITLAB_TOKEN is wrong, expired or revoked.';
  const untrusted = status === null && /self.signed certificate|unable to (?:verify|get local issuer)/.test(detail);
  return untrusted ? ' If a private authority signed it, name its PEM file in NODE_EXTRA_CA_CERTS.' : '';
}

function parseJson(text: string): FormattedResponse['body'] {
  try {
    return text ? JSON.parse(text) : {};
  } catch {
    throw new Error('the body is not JSON');
  }
}

function retryAfter(response: Response): number {
  const header = response.headers.get('retry-after') ?? '';
  const ms = /^\d+(?:\.\d+)?$/.test(header) ? Number(header) * SECOND : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? 5 * SECOND : ms;
}

async function explanationIn(response: Response): Promise<string> {
  const body: unknown = await response.json().catch(() => null);
  if (!(body instanceof Object)) return '';
  const explanation = ['message', 'error_description', 'error'].map((key) => Reflect.get(body, key)).find(Boolean);
  return typeof explanation === 'string' ? explanation : (JSON.stringify(explanation) ?? '');
}

/** Node's "fetch failed" keeps the reason in its causes. */
function describe(error: unknown): string {
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error instanceof Error && error.cause;
  return inner instanceof Error ? describe(inner) : messageOf(error);
}
