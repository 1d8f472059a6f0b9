import type { Instant } from '../../model/time.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { BranchPipeline } from './branch-pipeline.js';
import { isScheduled, passedAt } from './branch-pipeline.js';
import type { Occurrence } from './shows-absent.js';
import { isSameUnderAnotherId, showsAbsent, signaturesOf } from './shows-absent.js';

export interface Fix {
  pipeline: BranchPipeline;
  at: Instant;
}

/** One failure of one job, from the pipeline where it first appears until it is gone. */
export interface Trail {
  occurrences: [Occurrence, ...Occurrence[]];
  lastPass: BranchPipeline | null;
  fix: Fix | null;
}

/** The streaks of one job in pipelines that are in the branch's order. */
export function trailsOf(job: string, pipelines: BranchPipeline[]): Trail[] {
  const trails: Trail[] = [];
  let open: Trail[] = [];
  for (const [position, pipeline] of pipelines.entries()) {
    if (!(job in pipeline.failed || (open.length > 0 && passedAt(pipeline, job) !== undefined))) continue;
    const before = pipelines.slice(0, position);
    for (const attempt of pipeline.failed[job]?.attempts ?? []) {
      const bySignature = new Map(open.map((trail) => [latest(trail).failure.signature, trail]));
      const gone = open.filter((trail) => !signaturesOf(attempt).has(latest(trail).failure.signature));
      for (const failure of attempt.failures) {
        const seen = { pipeline, job, attempt, failure };
        const earlier =
          bySignature.get(failure.signature) ??
          continuedBy(seen, open, gone) ??
          retriedAfterOutage(seen, trails.at(-1));
        earlier?.occurrences.push(seen);
        const trail = earlier ?? begin(seen, before);
        if (!earlier) trails.push(trail);
        if (!earlier || trail.fix) open.push(Object.assign(trail, { fix: null }));
      }
    }
    for (const trail of open) {
      const at = isNightly(trail) && !isScheduled(pipeline) ? null : showsAbsent(pipeline, latest(trail));
      if (at !== null) trail.fix = { pipeline, at };
    }
    open = open.filter(({ fix }) => !fix);
  }
  for (const trail of trails) {
    const [first] = trail.occurrences;
    if (isScheduled(first.pipeline) && !isNightly(trail))
      trail.lastPass = lastPassIn(pipelines.slice(0, pipelines.indexOf(first.pipeline)), first);
  }
  return trails;
}

function latest({ occurrences }: Trail): Occurrence {
  return occurrences.at(-1) ?? occurrences[0];
}

/** `gone` are the open trails whose own signature the attempt lacks. */
function continuedBy(seen: Occurrence, open: Trail[], gone: Trail[]): Trail | undefined {
  // A log that tells nothing is no reason to think that something else broke.
  if (seen.attempt.verdict.category === 'unknown' && !seen.failure.line) return open[0];
  return gone.find((trail) => latest(trail).attempt !== seen.attempt && isSameUnderAnotherId(latest(trail), seen));
}

/** An old pipeline that passes on retry when an outage is over does not cut that outage in two. */
function retriedAfterOutage({ attempt, failure }: Occurrence, previous: Trail | undefined): Trail | undefined {
  if (!previous?.fix || !blamesEnvironment(attempt.verdict)) return undefined;
  const last = latest(previous);
  const cured = previous.fix.pipeline === last.pipeline && previous.fix.at > (attempt.job.finishedAt ?? 0);
  return cured && last.failure.signature === failure.signature ? previous : undefined;
}

function begin(seen: Occurrence, earlier: BranchPipeline[]): Trail {
  const ownKind = isScheduled(seen.pipeline) ? lastPassIn(earlier.filter(isScheduled), seen) : null;
  const lastPass = ownKind ?? lastPassIn(earlier, seen);
  const [first, ...later] = earlier
    .slice(lastPass ? earlier.lastIndexOf(lastPass) + 1 : 0)
    .flatMap((pipeline) => unlistedIn(pipeline, seen));
  return { occurrences: first ? [first, ...later, seen] : [seen], lastPass, fix: null };
}

/**
 * A test that comes into view when others are mended is no new failure, if the list was cut short before.
 * A log does not say which tests it left out, so there the test must share its error with a listed one.
 */
function unlistedIn(pipeline: BranchPipeline, { job, failure }: Occurrence): Occurrence[] {
  const { test } = failure;
  const attempt = pipeline.failed[job]?.attempts.find(
    ({ partial, unlisted, retry, failures }) =>
      test &&
      partial &&
      retry === null &&
      (unlisted?.includes(test.hash) ?? failures.some(({ error }) => error === failure.error)),
  );
  return attempt ? [{ pipeline, job, attempt, failure: { ...failure, leading: false } }] : [];
}

function lastPassIn(earlier: BranchPipeline[], seen: Occurrence): BranchPipeline | null {
  return earlier.findLast((pipeline) => showsAbsent(pipeline, seen, true) !== null) ?? null;
}

/** A schedule may run more under the same job name than a push does, so only its own runs speak for it. */
function isNightly({ occurrences, lastPass }: Trail): boolean {
  return lastPass !== null && isScheduled(lastPass) && occurrences.every(({ pipeline }) => isScheduled(pipeline));
}
