import type { FailedJob, Gap, LogState, Project, RetryOutcome } from '../model/pipeline.js';
import type { Redacted } from '../model/redacted.js';
import type { Instant } from '../model/time.js';
import type { Confidence, Family } from '../model/verdict.js';
import type { PipelineLink, Regression, Suspect } from './suspects.js';

export interface FindingJob {
  id: number;
  pipelineId: number;
  /** Null where the project's jobs are less visible than the incident. */
  name: Redacted | null;
  log: LogState;
  retry: RetryOutcome;
}

export interface Quote {
  line: Redacted;
  excerpt: Redacted[];
}

export interface FindingDetail {
  description: string;
  advice: string | null;
  quote: Quote | null;
  truncated: boolean;
  /** For looking the failure up and tying it to a change. Absent where the log may not be quoted. */
  clues?: { reason: Redacted; formerReason?: Redacted | undefined; tests: Redacted[]; files: Redacted[] };
}

export interface FindingHistory {
  /** Earlier jobs that failed this way. Null where the history cannot tell. */
  seen: { times: number; since: Instant | null } | null;
  /** Verdicts on the failing tests in the 24 hours before, if they were flaky in any. */
  flaky: { flaky: number; total: number } | null;
  knownIssue: { reference: string; url: string; closed: boolean } | null;
  duplicateOf: { reference: string; url: string } | null;
  /** What people chose for the same failure, newest first. */
  earlierCauses: string[];
}

/** One way of failing, with every job of one project that failed that way. */
export interface Finding {
  key: string;
  project: Pick<Project, 'id' | 'path' | 'url'>;
  category: string;
  family: Family;
  transient: boolean;
  confidence: Confidence;
  rootCause: string;
  cluster?: string | null;
  branch?: string | null;
  jobs: FindingJob[];
  history?: FindingHistory | null;
  /** Absent until it has been looked for, and null for a pipeline that is on no branch. */
  regression?: Regression | null;
  /** Later pipelines of the branch in which its jobs passed: the newest to run them, and one of the same commit. */
  passedLater?: { newest: PipelineLink | null; sameCommit: PipelineLink | null };
  /** Only the leading findings carry one, which keeps a note with hundreds of jobs small. */
  detail: FindingDetail | null;
}

export interface Conclusion {
  cause: string;
  confidence: Confidence;
  /** What it rests on, which picks the sentence that explains it. */
  basis:
    | 'category'
    | 'passed_on_retry'
    | 'flaky_history'
    | 'review'
    | 'change'
    | 'unchanged'
    | 'stale_base'
    | 'labelled_before'
    | 'unrecognised'
    | 'invalid_config'
    | 'no_evidence';
  suspect?: Suspect;
}

export interface Guess extends Conclusion {
  /** Best first. None for a transient or flaky failure. */
  suspects: Suspect[];
  missing: string[];
}

export interface Analysis {
  /** Most telling first. */
  findings: Finding[];
  gaps: Gap[];
  guess: Guess;
  /** The failed jobs that the links lead to now. Findings also keep those that were posted earlier. */
  failedJobs: FailedJob[];
}
