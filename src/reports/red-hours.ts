import { DAY, HOUR, type Instant } from '../model/time.js';

/** A job that has not run again for this long is taken to have been removed. */
export const LONGEST_RED_SPAN = 7 * DAY;

/** From when a job failed on a default branch until that job passed there. */
export interface RedSpan {
  projectId: number;
  from: Instant;
  until: Instant | null;
}

/** The hours within the period in which any job kept a branch red, added up over the projects. */
export function redHours(spans: RedSpan[], start: Instant, end: Instant): number {
  const coveredUntil = new Map<number, Instant>();
  let total = 0;
  for (const span of spans.toSorted((a, b) => a.from - b.from)) {
    const from = Math.max(span.from, coveredUntil.get(span.projectId) ?? start);
    const until = Math.min(span.until ?? span.from + LONGEST_RED_SPAN, end);
    if (until <= from) continue;
    total += until - from;
    coveredUntil.set(span.projectId, until);
  }
  return total / HOUR;
}
