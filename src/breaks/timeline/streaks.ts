import type { Instant } from '../../model/time.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { BranchPipeline } from './branch-pipeline.js';
import { isScheduled } from './branch-pipeline.js';
import type { Occurrence } from './shows-absent.js';
import { isSameUnderAnotherId, showsAbsent } from './shows-absent.js';

export interface Fix {
  pipeline: BranchPipeline;
  at: Instant;
}

/** One failure of one job, from the pipeline where it first appears until it is gone. */
export interface Streak {
  occurrences: [Occurrence, ...Occurrence[]];
  lastPass: BranchPipeline | null;
  fix: Fix | null;
}

/** The streaks of one job in pipelines that are in the branch's order. */
export function streaksOf(job: string, pipelines: BranchPipeline[]): Streak[] {
  const streaks: Streak[] = [];
  let open: Streak[] = [];
  for (const [position, pipeline] of pipelines.entries()) {
    if (!(job in pipeline.failed || (open.length > 0 && job in pipeline.passed))) continue;
    for (const attempt of pipeline.failed[job]?.attempts ?? []) {
      for (const failure of attempt.failures) {
        const seen = { pipeline, job, attempt, failure };
        const streak =
          continuedBy(seen, open) ?? curedTooLate(seen, streaks.at(-1)) ?? begin(seen, pipelines.slice(0, position));
        if (streak.occurrences[0] === seen) streaks.push(streak);
        else streak.occurrences.push(seen);
        if (streak.fix || streak.occurrences[0] === seen) open.push(Object.assign(streak, { fix: null }));
      }
    }
    for (const streak of open) {
      const at = isNightly(streak) && !isScheduled(pipeline) ? null : showsAbsent(pipeline, latest(streak));
      if (at !== null) streak.fix = { pipeline, at };
    }
    open = open.filter(({ fix }) => !fix);
  }
  for (const streak of streaks) {
    const [first] = streak.occurrences;
    if (isScheduled(first.pipeline) && !isNightly(streak))
      streak.lastPass = lastPassIn(pipelines.slice(0, pipelines.indexOf(first.pipeline)), first);
  }
  return streaks;
}

function latest({ occurrences }: Streak): Occurrence {
  return occurrences.at(-1) ?? occurrences[0];
}

function continuedBy(seen: Occurrence, open: Streak[]): Streak | undefined {
  const { attempt, failure } = seen;
  const same = open.find((streak) => latest(streak).failure.signature === failure.signature);
  if (same) return same;
  // A log that tells nothing is no reason to think that something else broke.
  if (attempt.verdict.category === 'unknown' && !failure.line) return open[0];
  const isGone = (streak: Streak): boolean =>
    !attempt.failures.some(({ signature }) => signature === latest(streak).failure.signature);
  return open.find((streak) => isSameUnderAnotherId(latest(streak), seen) && isGone(streak));
}

/** An old pipeline that passes on retry when an outage is over does not cut that outage in two. */
function curedTooLate({ attempt, failure }: Occurrence, previous: Streak | undefined): Streak | undefined {
  if (!previous?.fix || !blamesEnvironment(attempt.verdict)) return undefined;
  const last = latest(previous);
  const cured = previous.fix.pipeline === last.pipeline && previous.fix.at > (attempt.job.finishedAt ?? 0);
  return cured && last.failure.signature === failure.signature ? previous : undefined;
}

function begin(seen: Occurrence, earlier: BranchPipeline[]): Streak {
  const ownKind = isScheduled(seen.pipeline) ? lastPassIn(earlier.filter(isScheduled), seen) : null;
  return { occurrences: [seen], lastPass: ownKind ?? lastPassIn(earlier, seen), fix: null };
}

function lastPassIn(earlier: BranchPipeline[], seen: Occurrence): BranchPipeline | null {
  return earlier.findLast((pipeline) => showsAbsent(pipeline, seen, 1) !== null) ?? null;
}

/** A schedule may run more under the same job name than a push does, so only its own runs speak for it. */
function isNightly({ occurrences, lastPass }: Streak): boolean {
  return lastPass !== null && isScheduled(lastPass) && occurrences.every(({ pipeline }) => isScheduled(pipeline));
}
