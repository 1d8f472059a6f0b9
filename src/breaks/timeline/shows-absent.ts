import type { Instant } from '../../model/time.js';
import type { Family } from '../../model/verdict.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { BranchPipeline, FailedAttempt, FailedRun, JobFailure } from './branch-pipeline.js';

/** How far into its work a job has come when it fails this way. */
const PROGRESS: Partial<Record<Family, number>> = { build: 1, lint: 1, database: 2, test: 3, deploy: 4 };
/** With fewer tests than this share, the run may have stopped at its first failure. */
const WHOLE_SUITE = 0.9;

/** One failure in one attempt of a job. */
export interface Occurrence {
  pipeline: BranchPipeline;
  job: string;
  attempt: FailedAttempt;
  failure: JobFailure;
}

type Sample = Pick<Occurrence, 'attempt' | 'failure'>;

/** A test's id differs between a log and a report, and one that holds a line number moves with edits above it. */
export function isSameUnderAnotherId(a: Sample, b: Sample): boolean {
  const [one, other] = [a.failure.test, b.failure.test];
  if (!one || !other) return false;
  if (one.inReport !== other.inReport)
    return a.failure.leading && b.failure.leading && a.attempt.verdict.cluster === b.attempt.verdict.cluster;
  return a.failure.error === b.failure.error && withoutLine(one.id) === withoutLine(other.id);
}

/** Every failure of a job is compared with every other, and the pattern would search each id from its start. */
function withoutLine(id: string): string {
  return '0123456789]'.includes(id.slice(-1)) ? id.replace(/(?::\d+|\[[\d:]+\])$/, '') : id;
}

/**
 * When the pipeline showed that the failure was not there, or null: not seen is not fixed.
 * `isEarlier` is for a pipeline from before the failure, whose suite may not have had the test yet.
 */
export function showsAbsent(pipeline: BranchPipeline, seen: Occurrence, isEarlier = false): Instant | null {
  const passedAt = pipeline.passed[seen.job];
  const run = pipeline.failed[seen.job];
  if (passedAt !== undefined || !run) return passedAt ?? null;

  const hasIt = (attempt: FailedAttempt): boolean =>
    signaturesOf(attempt).has(seen.failure.signature) ||
    attempt.failures.some((failure) => isSameUnderAnotherId({ attempt, failure }, seen));
  const newest = run.attempts.filter(({ retry }) => retry === null);
  if (newest.some(hasIt)) return null;
  const { test } = seen.failure;
  const absent =
    run.attempts.some((attempt) => attempt.retry === 'passed' && hasIt(attempt)) ||
    (test !== null && run.tests?.passed.includes(test.hash)) ||
    (run.finished &&
      newest.length > 0 &&
      newest.every((attempt) => gotAsFar(attempt, seen)) &&
      (!test?.inReport || !run.tests || (isEarlier && ranTheSuite(run, seen))));
  return absent ? Math.max(...run.attempts.map(({ job }) => job.finishedAt ?? pipeline.updatedAt)) : null;
}

const signatures = new WeakMap<FailedAttempt, Set<string>>();

/** Every failure of a job is looked for in every other run of it. */
export function signaturesOf(attempt: FailedAttempt): Set<string> {
  const known = signatures.get(attempt) ?? new Set(attempt.failures.map(({ signature }) => signature));
  signatures.set(attempt, known);
  return known;
}

function gotAsFar({ verdict, failures, partial, stoppedEarly }: FailedAttempt, seen: Occurrence): boolean {
  const before = seen.attempt.verdict;
  if (blamesEnvironment(verdict) || verdict.family === 'unknown' || partial) return false;
  if (blamesEnvironment(before)) return true;
  if (seen.failure.test) return !stoppedEarly && failures.some(({ test }) => test);
  return before.family !== 'unknown' && (PROGRESS[verdict.family] ?? 0) >= (PROGRESS[before.family] ?? 0);
}

/** One test more is allowed for: the one that fails. */
function ranTheSuite({ tests }: FailedRun, { pipeline, job }: Occurrence): boolean {
  const later = pipeline.failed[job]?.tests;
  return !tests || !later || tests.ran + 1 >= WHOLE_SUITE * later.ran;
}
