import { FAILURES_OF_A_BREAK } from '../../history/records/flakiness.js';
import { NO_END } from '../../history/red-hours.js';
import type { Instant } from '../../model/time.js';
import { DAY } from '../../model/time.js';
import type { Branch, BranchPipeline, FailedAttempt, FailureOrigin } from './branch-pipeline.js';
import { inBranchOrder } from './branch-pipeline.js';
import type { Occurrence } from './shows-absent.js';
import type { Fix, Trail } from './trails.js';
import { trailsOf } from './trails.js';

/** One error, followed from the pipeline where it first appears until it is gone. Breaks are made of these. */
export interface Streak {
  first: Occurrence;
  /** In the branch's order. */
  occurrences: Occurrence[];
  since: Instant;
  lastPass: BranchPipeline | null;
  /** Where its range begins: the last pass or, for a job that had never run, the pipeline before it did. */
  start: BranchPipeline | null;
  fix: Fix | null;
  /** Its log blames the environment, and this is why that is not believed. See `lastingAmong`. */
  lasting?: 'survived' | 'tied' | undefined;
}

/** The streaks in a branch's pipelines, oldest first. */
export function streaksIn(unordered: BranchPipeline[]): Streak[] {
  const pipelines = inBranchOrder(unordered);
  const positions = new Map(pipelines.map((pipeline, index) => [pipeline, index]));
  const positionOf = (pipeline: BranchPipeline | null): number => (pipeline && positions.get(pipeline)) ?? -1;

  const groups = new Map<string, [Trail, ...Trail[]]>();
  for (const job of new Set(pipelines.flatMap(({ failed }) => Object.keys(failed)))) {
    for (const trail of trailsOf(job, pipelines)) {
      const [{ pipeline, failure }] = trail.occurrences;
      const key = `${pipeline.id} ${trail.fix?.pipeline.id} ${failure.error}`;
      if (!groups.get(key)?.push(trail)) groups.set(key, [trail]);
    }
  }

  const streaks = [...groups.values()].map((trails): Streak => {
    const [first] = trails[0].occurrences;
    const lastPass = pipelines[Math.max(...trails.map((trail) => positionOf(trail.lastPass)))] ?? null;
    const before = pipelines.slice(0, lastPass ? 0 : positionOf(first.pipeline));
    return {
      first,
      occurrences: trails
        .flatMap((trail) => trail.occurrences)
        .sort((a, b) => positionOf(a.pipeline) - positionOf(b.pipeline)),
      since: Math.min(...trails.map(({ occurrences }) => failedAt(occurrences[0]))),
      lastPass,
      start: lastPass ?? (before.some(({ failed }) => failed[first.job]) ? null : (before.at(-1) ?? null)),
      fix: trails.map(({ fix }) => fix).reduce((a, b) => (a && b && b.at > a.at ? b : a)),
    };
  });
  return streaks.sort((a, b) => positionOf(a.first.pipeline) - positionOf(b.first.pipeline));
}

export function failedAt({ attempt, pipeline }: Occurrence): Instant {
  return attempt.job.finishedAt ?? pipeline.updatedAt;
}

export function latestOf({ occurrences, first }: Streak): Occurrence {
  return occurrences.at(-1) ?? first;
}

export function lastFailedAt({ occurrences }: Streak): Instant {
  return occurrences.reduce((latest, each) => Math.max(latest, failedAt(each)), 0);
}

/** A retry or a second pipeline failed the same way. */
export function isConfirmed({ occurrences, first }: Streak): boolean {
  return occurrences.some(
    ({ pipeline, attempt }) =>
      pipeline !== first.pipeline || (attempt !== first.attempt && attempt.job.name === first.attempt.job.name),
  );
}

/** Retries count, and so do the other jobs of a matrix. */
export function timesFailed({ occurrences }: Streak): number {
  return new Set(occurrences.map(({ attempt }) => attempt)).size;
}

/** For a flake, at any rate. */
export function hasFailedTooOften(streak: Streak): boolean {
  return timesFailed(streak) >= FAILURES_OF_A_BREAK;
}

/** The attempts that keep it failing: each job's newest, in the latest pipeline where that job failed. */
export function standingAttempts({ occurrences, fix }: Streak): FailedAttempt[] {
  const latest = new Map(occurrences.map(({ job, pipeline }) => [job, pipeline]));
  const standing = occurrences.filter(
    ({ job, pipeline, attempt }) => !fix && latest.get(job) === pipeline && attempt.retry === null,
  );
  return [...new Set(standing.map(({ attempt }) => attempt))];
}

/** A job that later pipelines have gone without for this long is taken to have been removed. */
const REMOVED_AFTER = 7 * DAY;

/** Time alone ends nothing: while nothing runs, a red branch stays red. */
export function endOf(streak: Streak, { pipelines }: Pick<Timeline, 'pipelines'>): Instant {
  if (streak.fix) return streak.fix.at;
  const { job } = streak.first;
  const failedUntil = lastFailedAt(streak);
  const without = pipelines.filter(({ createdAt, failed }) => createdAt > failedUntil && !(job in failed));
  const times = without.map(({ createdAt }) => createdAt);
  const removedAt = Math.min(...times) + REMOVED_AFTER;
  return times.some((time) => time >= removedAt) ? removedAt : NO_END;
}

/** A break that has not failed for this long gets no incident, and is part of no outage. */
export const RECENT = DAY;

export interface TimelineStreak {
  timeline: Timeline;
  streak: Streak;
  /** Set if the timeline is that of a merge request's pipeline. */
  origin?: FailureOrigin;
}

/** A branch's breaks, as far as its pipelines are known. */
export interface Timeline {
  branch: Branch;
  pipelines: BranchPipeline[];
  streaks: Streak[];
}
