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
import { Deadline } from './deadline.js';
import { GitLabError } from './errors.js';
import { type Fetch, fetchThrough } from './proxy.js';
import { RateLimits } from './rate-limits.js';
import { explanationIn, headersOf, jsonIn } from './replies.js';
import { confirmWrite } from './write-guard.js';

const READ_ATTEMPTS = 3;
const RATE_LIMITED_ATTEMPTS = 5;
const LONGEST_WAIT = 2 * MINUTE;
const MAX_REDIRECTS = 3;
const TIMEOUT = 30 * SECOND;
const DOWNLOAD_TIMEOUT = 5 * MINUTE;
/** GitLab builds a test report while the request waits. */
const DOWNLOAD_SILENCE = MINUTE;
/** A thread waits for its logs, and every attempt together must fit in a minute. */
const LOG_SILENCE = 15 * SECOND;

export interface RequesterOptions {
  /** Ends every request and wait, at shutdown. */
  signal?: AbortSignal;
  /** How long GitLab may stay silent. */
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
  /** How many bytes an earlier download has delivered. */
  resumeAt?: number;
}

/**
 * Replaces Gitbeaker's own transport, which repeats POSTs, ignores `Retry-After`, follows redirects to
 * other hosts with the token, and throws errors that print it.
 */
export class Requester {
  readonly #fetch: Promise<Fetch>;
  readonly #limits: RateLimits;

  constructor(
    private readonly connection: Connection,
    private readonly options: RequesterOptions,
  ) {
    this.#fetch = fetchThrough(connection.proxy);
    this.#limits = new RateLimits(options.callsPerMinute);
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
    const take = (): number => this.#limits.take(call.method, call.url);
    for (let attempt = 1; ; attempt++) {
      for (let ms = take(); ms > 0; ms = take()) await this.#wait(call, ms);
      if (call.method !== 'GET') await confirmWrite();
      this.options.counters?.gitlabCalls.inc({ method: call.method });
      try {
        return await this.#attempt(call);
      } catch (thrown) {
        const error = this.#failure(call, thrown);
        if (!this.#shouldRetry(call, error, attempt)) throw error;
        await this.#wait(call, error.status === 429 ? 0 : (this.options.retryDelayMs ?? 250) * 3 ** (attempt - 1));
      }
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
    const { asStream } = call.options;
    const silence = this.options.timeoutMs ?? (isLog(call) ? LOG_SILENCE : asStream ? DOWNLOAD_SILENCE : TIMEOUT);
    const deadline = new Deadline(asStream ? DOWNLOAD_TIMEOUT : silence, silence, this.options.signal);
    let streaming = false;
    try {
      const response = await deadline.waitFor(this.#follow(call, deadline.signal));
      if (response.status === 429) this.#limits.noteRefusal(call.method, call.url, response.headers);
      if (!response.ok) {
        const { text, code } = await deadline.waitFor(explanationIn(response));
        throw this.#error(call, response.status, text, code);
      }

      streaming = Boolean(asStream);
      const body = asStream ? (this.#stream(call, response, deadline) as never) : await jsonIn(response);
      return { status: response.status, headers: headersOf(call.url, response, body), body };
    } finally {
      if (!streaming) deadline.release();
    }
  }

  /** The token stays on this instance. Only a job's files may come from elsewhere, which is object storage. */
  async #follow(call: Call, signal: AbortSignal): Promise<Response> {
    const { method, options } = call;
    const fetch = await this.#fetch;
    let { url } = call;
    let inStorage = false;
    for (let hops = 0; ; hops++) {
      const headers = inStorage ? {} : options.headers;
      const response = await fetch(url, { method, headers, body: options.body, redirect: 'manual', signal });
      // Not GitLab's verdict on the token, nor on whether the file exists.
      if (inStorage && response.status >= 400) {
        await response.body?.cancel();
        throw this.#error(call, 500, `its storage at ${url.origin} answered ${response.status}`);
      }
      const location = response.status >= 300 && response.status < 400 ? response.headers.get('location') : null;
      if (!location) return response;
      await response.body?.cancel();
      url = new URL(location, url);
      inStorage ||= !url.href.startsWith(`${this.connection.url}/api/`);
      if (method !== 'GET' || hops === MAX_REDIRECTS || (inStorage && !mayBeStoredAt(call, url))) {
        throw this.#error(call, response.status, `redirected to ${url.origin}${url.pathname}; check GITLAB_URL`);
      }
    }
  }

  async *#stream(call: Call, response: Response, deadline: Deadline): AsyncGenerator<Uint8Array> {
    const reader = response.body?.getReader();
    let position = 0;
    try {
      while (reader) {
        const { value } = await deadline.waitFor(reader.read());
        if (!value) return;
        const unseen = value.subarray(Math.max(0, (call.resumeAt ?? 0) - position));
        position += value.length;
        if (unseen.length > 0) yield unseen;
      }
    } catch (thrown) {
      const error = this.#failure(call, thrown);
      // A log only grows, so a second download can take over where the first one stopped.
      if (!isLog(call) || call.resumeAt !== undefined || this.options.signal?.aborted) throw error;
      yield* (await this.#send({ ...call, resumeAt: position })).body as unknown as AsyncIterable<Uint8Array>;
    } finally {
      deadline.release();
      await reader?.cancel().catch(() => {});
    }
  }

  #failure(call: Call, thrown: unknown): GitLabError {
    const error = thrown instanceof GitLabError ? thrown : this.#error(call, null, describe(thrown));
    this.options.counters?.gitlabErrors.inc({ status: error.status ?? 'none' });
    return error;
  }

  #error({ method, url }: Call, status: number | null, detail: string, code: string | null = null): GitLabError {
    const what = status === null ? `No usable answer from ${url.origin}` : `GitLab answered ${status}`;
    const hint = hintFor(status, detail);
    const text = redact(detail, [this.connection.token]);
    const message = `${what} to ${method} ${url.pathname}${text && ` (${text.slice(0, 300)})`}.${hint}`;
    return new GitLabError(message, status, { text, code });
  }
}

function isLog({ url }: Call): boolean {
  return url.pathname.endsWith('/trace');
}

/** An address in storage is signed, so it must not travel in the clear where GitLab's own does not. */
function mayBeStoredAt({ url }: Call, target: URL): boolean {
  const isFile = /\/jobs\/\d+\/(?:trace$|artifacts\b)/.test(url.pathname);
  return isFile && ['https:', url.protocol].includes(target.protocol) && !target.pathname.endsWith('/sign_in');
}

function hintFor(status: number | null, detail: string): string {
  if (status === 401) return ' GITLAB_TOKEN is wrong, expired or revoked.';
  const untrusted = status === null && /self.signed certificate|unable to (?:verify|get local issuer)/.test(detail);
  return untrusted ? ' If a private authority signed it, name its PEM file in NODE_EXTRA_CA_CERTS.' : '';
}

/** Node's "fetch failed" keeps the reason in its causes. */
function describe(error: unknown): string {
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error instanceof Error && error.cause;
  return inner instanceof Error ? describe(inner) : messageOf(error);
}
