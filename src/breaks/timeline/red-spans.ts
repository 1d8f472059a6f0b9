import { LONGEST_RED_SPAN } from '../../history/red-hours.js';
import type { Instant } from '../../model/time.js';
import type { BranchPipeline } from './branch-pipeline.js';
import { type Break, lastFailedAt } from './breaks.js';

/** From when each job failed until its break was fixed. */
export function redSpansOf(breaks: Break[]): RedSpanOfJob[] {
  const spans = new Map<string, RedSpanOfJob>();
  for (const each of breaks) {
    const { first, since, fix } = each;
    const endsAt = fix?.at ?? lastFailedAt(each) + LONGEST_RED_SPAN;
    const span = { pipeline: first.pipeline, job: first.job, from: since, until: fix?.at ?? null, endsAt };
    const key = `${first.pipeline.id} ${first.job}`;
    const other = spans.get(key) ?? span;
    const until = span.until === null || other.until === null ? null : Math.max(span.until, other.until);
    spans.set(key, { ...span, from: Math.min(since, other.from), until, endsAt: Math.max(endsAt, other.endsAt) });
  }
  return [...spans.values()];
}

export interface RedSpanOfJob {
  pipeline: BranchPipeline;
  job: string;
  from: Instant;
  until: Instant | null;
  /** `until` or, without one, when the job will be taken to have been removed. */
  endsAt: Instant;
}
