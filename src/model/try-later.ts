import type { Instant } from './time.js';

/** The task is to start over at this time. That is no failure, and it never posts what has gone stale meanwhile. */
export class TryLater extends Error {
  constructor(readonly until: Instant) {
    super('It is too early to write.');
  }
}

/** `RCA_NOTES_PER_MINUTE` is used up, for every task. */
export class NoteBudgetSpent extends TryLater {
  constructor(
    until: Instant,
    readonly perMinute: number,
  ) {
    super(until);
  }
}
