import { MINUTE, SECOND } from '../model/time.js';

const EVERY_ENDPOINT = '*';

/** `GET /projects/5/issues/9` and `GET /projects/acme%2Fapp/issues/10` are one endpoint. */
function endpointOf(method: string, { pathname }: URL): string {
  const route = pathname.replace(
    /(?<=\/(?:projects|groups|files|branches|commits|discussions|artifacts)\/)[^/]+|\b\d+\b/g,
    ':id',
  );
  return `${method} ${route}`;
}

/** Says how long a call has to wait, for GitLab's limits and for our own. A change of the clock changes nothing. */
export class RateLimits {
  readonly #pausedUntil = new Map<string, number>();
  #minute = { endsAt: 0, calls: 0 };

  constructor(private readonly callsPerMinute = Number.POSITIVE_INFINITY) {}

  /** An endpoint's own limit leaves the token's untouched, and GitLab then reports calls remaining. */
  noteRefusal(method: string, url: URL, headers: Headers): void {
    const scope = headers.get('ratelimit-remaining') === '0' ? EVERY_ENDPOINT : endpointOf(method, url);
    this.#pausedUntil.set(scope, performance.now() + retryAfter(headers));
  }

  /** The milliseconds to wait before asking again. At 0 the call is counted as made. */
  take(method: string, url: URL): number {
    const now = performance.now();
    const pauses = [EVERY_ENDPOINT, endpointOf(method, url)].map((scope) => this.#pausedUntil.get(scope) ?? 0);
    if (Math.max(...pauses) > now) return Math.max(...pauses) - now;
    if (now >= this.#minute.endsAt) this.#minute = { endsAt: now + MINUTE, calls: 0 };
    return ++this.#minute.calls <= this.callsPerMinute ? 0 : this.#minute.endsAt - now;
  }
}

function retryAfter(headers: Headers): number {
  const header = headers.get('retry-after') ?? '';
  const ms = /^\d+(?:\.\d+)?$/.test(header) ? Number(header) * SECOND : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? 5 * SECOND : ms;
}
