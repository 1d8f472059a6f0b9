import type { Instant } from '../../model/time.js';
import type { Family } from '../../model/verdict.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Failure } from '../../pipelines/record.js';
import { type BranchPipeline, type FailedAttempt, type FailedRun, passedAt } from './branch-pipeline.js';

/** How far into its work a job has come when it fails this way. */
const PROGRESS: Partial<Record<Family, number>> = { build: 1, lint: 1, database: 2, test: 3, deploy: 4 };
/** With fewer tests than this share, the run may have stopped at its first failure. */
const WHOLE_SUITE = 0.9;

/** One failure in one attempt of a job. */
export interface Occurrence {
  pipeline: BranchPipeline;
  job: string;
  attempt: FailedAttempt;
  failure: Failure;
}

type Sample = Pick<Occurrence, 'attempt' | 'failure'>;

/** A test's id differs between a log and a report, and one that holds a line number moves with edits above it. */
export function isSameUnderAnotherId(a: Sample, b: Sample): boolean {
  const [one, other] = [a.failure.test, b.failure.test];
  if (!one || !other) {
    // A report lists a file that does not load as a test, and a log has only its error.
    const { cluster } = a.attempt.verdict;
    const leadAlike =
      a.failure.leading && b.failure.leading && cluster !== null && cluster === b.attempt.verdict.cluster;
    return Boolean((one ?? other)?.inReport) && leadAlike;
  }
  if (one.inReport !== other.inReport) {
    const [first, second] = [wordsOf(one), wordsOf(other)];
    if (first.endsWith(second) || second.endsWith(first)) return true;
    if (a.attempt.verdict.cluster !== b.attempt.verdict.cluster) return false;
    // RSpec's log names a test by its place, and its report by its description.
    return (a.failure.leading && b.failure.leading) || (fileOf(a) === fileOf(b) && [a, b].every(isAloneInItsFile));
  }
  return a.failure.error === b.failure.error && withoutLine(one.id) === withoutLine(other.id);
}

const words = new WeakMap<object, string>();

/** The same for pytest's `tests/test_tax.py::test_rate` and its report's `tests.test_tax::test_rate`. */
function wordsOf(test: { id: string }): string {
  const known = words.get(test) ?? ` ${test.id.replace('.py::', ' ').replace(/[\s./\\:>›#]+/g, ' ')}`;
  words.set(test, known);
  return known;
}

function fileOf({ failure }: Sample): string | undefined {
  return failure.file?.replace(/^\.\//, '');
}

function isAloneInItsFile({ attempt, failure }: Sample): boolean {
  const isNeighbour = ({ file, signature }: Failure): boolean =>
    file === failure.file && signature !== failure.signature;
  return failure.file !== null && !attempt.failures.some(isNeighbour);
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
  const pass = passedAt(pipeline, seen.job);
  const run = pipeline.failed[seen.job];
  if (pass !== undefined || !run) return pass ?? null;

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
      (!test?.inReport || !run.tests || (isEarlier && ranTheSuite(run, seen))) &&
      newest.every((attempt) => gotAsFar(attempt, seen) && (isEarlier || !mayHide(attempt, seen))));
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

/** A failure that is new since the other was last seen may have ended the job before it, as in `a && b`. */
function mayHide(attempt: FailedAttempt, seen: Occurrence): boolean {
  const before = seen.attempt.verdict;
  // A linter may run before the tests or after them.
  const isFurther =
    before.family !== 'lint' && (PROGRESS[attempt.verdict.family] ?? 0) > (PROGRESS[before.family] ?? 0);
  if (blamesEnvironment(before) || (isFurther && !seen.failure.test)) return false;
  if (seen.failure.test && ranAsMany(attempt, seen.attempt)) return false;
  const earlier = seen.pipeline.failed[seen.job]?.attempts ?? [];
  const failedThen = (failure: Failure): boolean =>
    earlier.some((then) =>
      then.failures.some(
        (other) =>
          (other.signature === failure.signature && other.error === failure.error) ||
          isSameUnderAnotherId({ attempt, failure }, { attempt: then, failure: other }),
      ),
    );
  return !attempt.failures.every(failedThen);
}

/** More tests than before prove nothing, since new ones may stand in for those that did not run. */
function ranAsMany(now: FailedAttempt, then: FailedAttempt): boolean {
  return now.job.name === then.job.name && now.testsRun !== undefined && now.testsRun.join() === then.testsRun?.join();
}

/** One test more is allowed for: the one that fails. */
function ranTheSuite({ tests }: FailedRun, { pipeline, job }: Occurrence): boolean {
  const later = pipeline.failed[job]?.tests;
  return !tests || !later || tests.ran + 1 >= WHOLE_SUITE * later.ran;
}
