import type { Instant } from '../../model/time.js';
import type { Analysis } from '../analysis.js';
import { isFixed } from '../analysis.js';
import { hidesFailures } from './guess.js';

/** Nothing is unread, and nothing is still running. */
export function isSettled({ breaks, gaps }: Analysis): boolean {
  return breaks.length > 0 && !hidesFailures(gaps) && !gaps.some(({ kind }) => kind === 'still_running');
}

/** Every failed job has passed again, on a retry or in a later pipeline of the branch. */
export function hasRecovered(analysis: Analysis): boolean {
  return isSettled(analysis) && analysis.breaks.every(isFixed);
}

/** When the latest stretch of red began. Breaks that overlap are one stretch. */
export function redSince(breaks: Analysis['breaks']): Instant | null {
  const spans = breaks.flatMap(({ since, fixedBy }) =>
    since === null ? [] : { since, until: fixedBy?.at ?? Number.MAX_SAFE_INTEGER },
  );
  let start: Instant | null = null;
  for (const { since, until } of spans.sort((a, b) => b.until - a.until))
    if (start === null || (until >= start && since < start)) start = since;
  return start;
}
