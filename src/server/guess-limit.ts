import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { type Clock, type Instant, MINUTE, SECOND } from '../model/time.js';
import type { Logger } from '../telemetry/logger.js';

/** Enough for people who mistype. */
const FREE_FAILURES_PER_MINUTE = 10;
const TURN = SECOND / 2;
/** One guesser cannot fill the line, and the last in it waits ten seconds. */
const MOST_WAITING = { client: 3, source: 10, all: 20 };
const REMEMBERED_CLIENTS = 1000;

/** All but `address` can be forged. They tell clients apart, and never raise the rate of guesses. */
export interface Client {
  address: string;
  forwardedFor: string | undefined;
  userName: string;
  userAgent: string;
}

/**
 * Limits how fast passwords are checked, for all clients together, since behind a proxy they share one address.
 * Past the limit a right password waits its turn like a wrong one: a quick answer would tell a guesser which is which.
 */
export class GuessLimit {
  /** Those whose last password was right. They skip the line. */
  readonly #signedIn = new LRUCache<string, true>({ max: REMEMBERED_CLIENTS });
  readonly #waiting = new Set<{ key: string; source: string }>();
  #latestFailures: Instant[] = [];
  #lastTurn: Promise<unknown> = Promise.resolve();
  #unlogged = 0;
  #loggedAt: Instant = 0;

  constructor(
    private readonly log: Logger,
    private readonly now: Clock,
    private readonly waitOneTurn = (): Promise<void> => sleep(TURN, undefined, { ref: false }),
  ) {}

  async check(client: Client, isRight: () => boolean): Promise<'right' | 'wrong' | 'unchecked'> {
    const key = createHash('sha256').update(JSON.stringify(client)).digest('base64');
    if (this.#isLimited && !this.#signedIn.has(key) && !(await this.#takeTurn(key, client))) {
      this.#logFailure(client);
      return 'unchecked';
    }
    if (isRight()) {
      this.#signedIn.set(key, true);
      return 'right';
    }
    // So posing as somebody who has signed in is worth one guess.
    this.#signedIn.delete(key);
    this.#logFailure(client);
    this.#latestFailures = [...this.#latestFailures, this.now()].slice(-FREE_FAILURES_PER_MINUTE);
    return 'wrong';
  }

  get #isLimited(): boolean {
    return this.#latestFailures.filter((at) => this.#isRecent(at)).length === FREE_FAILURES_PER_MINUTE;
  }

  /** The clock may have been set back. */
  #isRecent(at: Instant): boolean {
    return Math.abs(this.now() - at) < MINUTE;
  }

  /** False if there is no room in the line. */
  async #takeTurn(key: string, { address, forwardedFor }: Client): Promise<boolean> {
    const place = { key, source: `${address} ${forwardedFor}` };
    const line = [...this.#waiting];
    if (
      line.length >= MOST_WAITING.all ||
      line.filter(({ source }) => source === place.source).length >= MOST_WAITING.source ||
      line.filter((each) => each.key === key).length >= MOST_WAITING.client
    )
      return false;
    this.#waiting.add(place);
    this.#lastTurn = this.#lastTurn.then(this.waitOneTurn);
    await this.#lastTurn;
    this.#waiting.delete(place);
    return true;
  }

  /** Never the user name, where people type their password by mistake. A flood gets one line a minute. */
  #logFailure({ address, forwardedFor }: Client): void {
    this.#unlogged++;
    const isLimited = this.#isLimited;
    if (isLimited && this.#isRecent(this.#loggedAt)) return;
    this.log.warn(
      { address, forwardedFor, attempts: this.#unlogged },
      isLimited
        ? 'Many failed sign-ins to the dashboard or /metrics. Passwords are now checked in turn.'
        : 'Failed sign-in to the dashboard or /metrics: wrong password.',
    );
    this.#unlogged = 0;
    if (isLimited) this.#loggedAt = this.now();
  }
}
