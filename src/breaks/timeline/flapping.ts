import { DAY } from '../../model/time.js';
import { hasFailedTooOften, type Streak } from './streaks.js';

/** A failure that stays away for longer is news when it comes back. */
const LONGEST_PAUSE = 2 * DAY;
const RETURNS_OF_FLAPPING = 2;

/** The times that the same job failed in the same way before, each soon before the next. Newest first. */
export function earlierRounds(streak: Streak, all: readonly Streak[]): Streak[] {
  const { job, failure } = streak.first;
  const rounds: Streak[] = [];
  for (const each of all.toReversed()) {
    const next = rounds.at(-1) ?? streak;
    const isJustBefore =
      each.fix && each.first.pipeline.id < next.first.pipeline.id && next.since - each.fix.at <= LONGEST_PAUSE;
    const isSame = each.occurrences.some(
      (seen) =>
        seen.job === job && seen.failure.signature === failure.signature && seen.failure.error === failure.error,
    );
    if (isJustBefore && isSame) rounds.push(each);
  }
  return rounds;
}

/** It has come back twice. But one that always passed at once, and now stays, is news. */
export function isFlapping(streak: Streak, rounds: readonly Streak[]): boolean {
  return rounds.length >= RETURNS_OF_FLAPPING && (!hasFailedTooOften(streak) || rounds.some(hasFailedTooOften));
}
