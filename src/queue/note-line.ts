import { type Instant, MINUTE } from '../model/time.js';
import type { NoteBudgetSpent } from '../model/try-later.js';

/** Gives each task that waits for the note budget its turn, so that a thousand do not all look again every minute. */
export class NoteLine {
  readonly #turns = new Map<string, Instant>();

  /** A task that an event has woken meanwhile keeps its place. */
  turnOf(key: string, { until, perMinute }: NoteBudgetSpent, now: Instant): Instant {
    for (const [each, turn] of this.#turns) if (turn <= now) this.#turns.delete(each);
    const turn = this.#turns.get(key) ?? until + Math.floor(this.#turns.size / perMinute) * MINUTE;
    this.#turns.set(key, turn);
    return turn;
  }
}
