import type { Instant } from '../../model/time.js';
import { DAY } from '../../model/time.js';
import type { Branch, BranchPipeline, FailedAttempt, FailureOrigin } from './branch-pipeline.js';
import { inBranchOrder } from './branch-pipeline.js';
import type { Occurrence } from './shows-absent.js';
import type { Fix, Streak } from './streaks.js';
import { streaksOf } from './streaks.js';

/** Failures that began together, with the same error, and that ended together if they have. */
export interface Break {
  first: Occurrence;
  /** In the branch's order. */
  occurrences: Occurrence[];
  since: Instant;
  lastPass: BranchPipeline | null;
  /** Where its range begins: the last pass or, for a job that had never run, the pipeline before it did. */
  start: BranchPipeline | null;
  fix: Fix | null;
}

/** The breaks in a branch's pipelines, oldest first. */
export function breaksIn(unordered: BranchPipeline[]): Break[] {
  const pipelines = inBranchOrder(unordered);
  const positions = new Map(pipelines.map((pipeline, index) => [pipeline, index]));
  const positionOf = (pipeline: BranchPipeline | null): number => (pipeline && positions.get(pipeline)) ?? -1;

  const groups = new Map<string, [Streak, ...Streak[]]>();
  for (const job of new Set(pipelines.flatMap(({ failed }) => Object.keys(failed)))) {
    for (const streak of streaksOf(job, pipelines)) {
      const [{ pipeline, failure }] = streak.occurrences;
      const key = `${pipeline.id} ${streak.fix?.pipeline.id} ${failure.error}`;
      if (!groups.get(key)?.push(streak)) groups.set(key, [streak]);
    }
  }

  const breaks = [...groups.values()].map((streaks): Break => {
    const [first] = streaks[0].occurrences;
    const lastPass = pipelines[Math.max(...streaks.map((streak) => positionOf(streak.lastPass)))] ?? null;
    const before = pipelines.slice(0, lastPass ? 0 : positionOf(first.pipeline));
    return {
      first,
      occurrences: streaks
        .flatMap((streak) => streak.occurrences)
        .sort((a, b) => positionOf(a.pipeline) - positionOf(b.pipeline)),
      since: Math.min(...streaks.map(({ occurrences }) => failedAt(occurrences[0]))),
      lastPass,
      start: lastPass ?? (before.some(({ failed }) => failed[first.job]) ? null : (before.at(-1) ?? null)),
      fix: streaks.map(({ fix }) => fix).reduce((a, b) => (a && b && b.at > a.at ? b : a)),
    };
  });
  return breaks.sort((a, b) => positionOf(a.first.pipeline) - positionOf(b.first.pipeline));
}

export function failedAt({ attempt, pipeline }: Occurrence): Instant {
  return attempt.job.finishedAt ?? pipeline.updatedAt;
}

export function latestOf({ occurrences, first }: Break): Occurrence {
  return occurrences.at(-1) ?? first;
}

export function lastFailedAt({ occurrences }: Break): Instant {
  return occurrences.reduce((latest, each) => Math.max(latest, failedAt(each)), 0);
}

/** A retry or a second pipeline failed the same way. */
export function isConfirmed({ occurrences, first }: Break): boolean {
  return occurrences.some(
    ({ pipeline, attempt }) =>
      pipeline !== first.pipeline || (attempt !== first.attempt && attempt.job.name === first.attempt.job.name),
  );
}

/** The attempts that keep it failing: each job's newest, in the latest pipeline where that job failed. */
export function standingAttempts({ occurrences, fix }: Break): FailedAttempt[] {
  const latest = new Map(occurrences.map(({ job, pipeline }) => [job, pipeline]));
  const standing = occurrences.filter(
    ({ job, pipeline, attempt }) => !fix && latest.get(job) === pipeline && attempt.retry === null,
  );
  return [...new Set(standing.map(({ attempt }) => attempt))];
}

/** A break that has not failed for this long gets no incident, and is part of no outage. */
export const RECENT = DAY;

export interface TimelineBreak {
  timeline: Timeline;
  break: Break;
  /** Set if the timeline is that of a merge request's pipeline. */
  origin?: FailureOrigin;
}

/** A branch's breaks, as far as its pipelines are known. */
export interface Timeline {
  branch: Branch;
  pipelines: BranchPipeline[];
  breaks: Break[];
}
