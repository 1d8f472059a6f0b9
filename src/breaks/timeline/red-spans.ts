import type { Instant } from '../../model/time.js';
import type { BranchPipeline } from './branch-pipeline.js';
import { endOf, type Timeline } from './streaks.js';

/** From when each job failed until its break was fixed. */
export function redSpansOf(timeline: Timeline): RedSpanOfJob[] {
  const spans = new Map<string, RedSpanOfJob>();
  for (const each of timeline.streaks) {
    const { first, since, fix } = each;
    const endsAt = endOf(each, timeline);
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
  /** `until` or, without one, when the job was taken to have been removed, or `NO_END`. */
  endsAt: Instant;
}
