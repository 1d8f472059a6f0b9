import type { Occurrence } from '../../breaks/timeline/shows-absent.js';
import type { Streak } from '../../breaks/timeline/streaks.js';

/** A test that goes on failing with another error is quoted, and its suspects are weighed, from where that began. */
export function sincePresentError(streak: Streak): Streak {
  const { first, occurrences, fix } = streak;
  // A report and a log word one error differently.
  const isComparable = ({ job, failure }: Occurrence): boolean =>
    job === first.job &&
    failure.signature === first.failure.signature &&
    failure.line !== null &&
    failure.test?.inReport === first.failure.test?.inReport &&
    failure.wordedByLog === first.failure.wordedByLog;
  const runs = fix || !isComparable(first) ? [] : occurrences.filter(isComparable);
  const present = runs.at(-1)?.failure;
  if (!present || present.error === first.failure.error || present.line === first.failure.line) return streak;
  const changed = runs[runs.findLastIndex(({ failure }) => failure.error !== present.error) + 1] ?? first;
  return { ...streak, first: changed, occurrences: occurrences.slice(occurrences.indexOf(changed)) };
}
