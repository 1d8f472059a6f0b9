import type { Instant } from '../../model/time.js';
import type { BranchPipeline } from './branch-pipeline.js';
import type { Break } from './breaks.js';

/** From when each job failed until its break was fixed. */
export function redSpansOf(breaks: Break[]): RedSpanOfJob[] {
  const spans = new Map<string, RedSpanOfJob>();
  for (const { first, since, fix } of breaks) {
    const span = { pipeline: first.pipeline, job: first.job, from: since, until: fix?.at ?? null };
    const key = `${first.pipeline.id} ${first.job}`;
    const other = spans.get(key) ?? span;
    const until = span.until === null || other.until === null ? null : Math.max(span.until, other.until);
    spans.set(key, { ...span, from: Math.min(since, other.from), until });
  }
  return [...spans.values()];
}

export interface RedSpanOfJob {
  pipeline: BranchPipeline;
  job: string;
  from: Instant;
  until: Instant | null;
}
