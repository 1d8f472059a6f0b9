import type { Job, LogState, RetryOutcome } from '../model/pipeline.js';
import type { Redacted } from '../model/redacted.js';
import type { LogFailure, Verdict } from '../model/verdict.js';

/** One failing test of a job, or one distinct error. */
export interface Failure {
  /** Equal for the same failure in another run of the job. */
  signature: string;
  test: { id: Redacted; hash: number; inReport: boolean; seconds?: number | null } | null;
  /** Its cluster, which is equal whichever tests the error brought down. Its category if no error is known. */
  error: string;
  /** The numbers of a test's error that its cluster leaves out, and that may be its point. */
  values?: string;
  /** Digests of an error that is longer than its cluster shows, as its report and its log give it. */
  wholeInReport?: number;
  wholeInLog?: number;
  line: Redacted | null;
  file: Redacted | null;
  /** The verdict on the job's log is about this one. */
  leading: boolean;
  /** The test runner ran it again within the job, and it passed. */
  passedOnRerun?: boolean;
  /** Its report gives no error, so its error and line are the log's. */
  wordedByLog?: true;
  /** What the job's log says of it, where the log shows it. */
  logged?: LogFailure | undefined;
}

/** What a record needs of a verdict. A thread's marker can stand in for this much. */
export type LogFacts = Pick<
  Verdict,
  | 'category'
  | 'family'
  | 'transient'
  | 'confidence'
  | 'cluster'
  | 'tests'
  | 'excerpt'
  | 'evidence'
  | 'files'
  | 'reason'
  | 'failures'
  | 'stoppedEarly'
  | 'testsRun'
  | 'testsFailed'
  | 'ending'
> &
  Partial<Pick<Verdict, 'runnersUp'>>;

/** One finished run of a job. */
export interface Attempt {
  job: Job;
  /** Null if it passed. */
  failed: { hasLog: boolean; log: LogState; verdict: LogFacts; retry: RetryOutcome } | null;
  /** A test that failed several times is listed each time. */
  failures: Failure[];
  /** More may have failed than is listed. */
  partial: boolean;
  /** Keys of the errors in its log that are not listed. Each may be a failure, or only noise. */
  otherErrors: string[];
  /** Digests of the lines in which a further failure would show. Absent where only a marker tells of its log. */
  ending?: number[];
  /** The sorted hashes of the tests that passed, where a report lists them. One shard may hold those of all. */
  passedTests: Uint32Array | null;
}

/** One pipeline, read once. A branch's timeline and the history are both derived from it. */
export interface PipelineRecord {
  /** Oldest first. */
  attempts: Attempt[];
}

export function hasPassed({ passedTests }: Pick<Attempt, 'passedTests'>, hash: number): boolean {
  let [low, high] = [0, passedTests?.length ?? 0];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((passedTests?.[middle] ?? 0) < hash) low = middle + 1;
    else high = middle;
  }
  return passedTests?.[low] === hash;
}

/** Of several shards or attempts together, sorted and each once. Null if none has a report. */
export function passedTestsOf(attempts: Attempt[]): Uint32Array | null {
  const lists = attempts.flatMap(({ passedTests }) => (passedTests ? [passedTests] : []));
  if (lists.length <= 1) return lists[0] ?? null;
  return Uint32Array.from(new Set(lists.flatMap((hashes) => [...hashes]))).sort();
}
