import type { FailureOrigin } from '../breaks/timeline/branch-pipeline.js';
import type { TimelineBreak } from '../breaks/timeline/breaks.js';
import type { FailedJob, Gap, LogState, Project, RetryOutcome } from '../model/pipeline.js';
import type { Redacted } from '../model/redacted.js';
import type { Instant } from '../model/time.js';
import type { Confidence, Family } from '../model/verdict.js';
import type { Change, PipelineLink, Regression, Suspect } from './suspects.js';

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
  /** Where the line says little alone: with the title or message beside it. */
  headline?: Redacted;
  excerpt: Redacted[];
}

export interface FindingDetail {
  description: string;
  advice: string | null;
  quote: Quote | null;
  truncated: boolean;
  /** For looking the failure up and tying it to a change. Absent where the log may not be quoted. */
  clues?: { reason: Redacted; formerReason?: Redacted | undefined; tests: Redacted[]; files: Redacted[] };
  /** The log tells of no other failure. */
  sole?: boolean;
}

export interface FindingHistory {
  /** Earlier jobs that failed this way. Null where the history cannot tell. */
  seen: { times: number; since: Instant | null } | null;
  /** The pipelines in which the failing tests were flaky, of those in the 24 hours or the `days` before. */
  flaky: { flaky: number; total: number; days?: number } | null;
  knownIssue: { reference: string; url: string; closed: boolean } | null;
  duplicateOf: { reference: string; url: string } | null;
  /** What people chose for the same failure, newest first. */
  earlierCauses: string[];
}

/** Null where it tells nothing. */
export function historyOrNull(history: FindingHistory): FindingHistory | null {
  const { seen, flaky, knownIssue, duplicateOf, earlierCauses } = history;
  return seen || flaky || knownIssue || duplicateOf || earlierCauses.length > 0 ? history : null;
}

export const FIX_KINDS = ['retry', 'same_commit', 'revert', 'change'] as const;

/** What ended a break. */
export interface FixedBy {
  kind: (typeof FIX_KINDS)[number];
  pipeline: PipelineLink;
  at: Instant;
  /** Null where nothing changed, or where it could have been any of several changes. */
  change: Change | null;
  /** GitLab failed to say which change it was, and is to be asked again. */
  unavailable?: boolean;
  /** For a revert: whether it undid the change that was the first suspect until then, at what confidence. Null without one. */
  foreseen?: { right: boolean; confidence: Confidence } | null;
}

/** Where a finding stands on its branch. */
export interface Course {
  began: PipelineLink;
  since: Instant;
  /** The first of the failing tests, and how many there are. */
  test: Redacted | null;
  tests: number;
  /** The log leads with another failure of the same job. */
  beside?: boolean;
  /** In a merge request's pipeline. */
  origin?: FailureOrigin;
  fixedBy: FixedBy | null;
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
  /** Absent until its break has been found. */
  course?: Course;
  history?: FindingHistory | null;
  /** Absent until it has been looked for, and null for a pipeline that is on no branch. */
  regression?: Regression | null;
  /** The later pipeline in which it was gone, and the same again if that one had a commit on which it failed. */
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

/** One transient cause in several projects at once, whether or not they are all in this incident. */
export interface Outage {
  projectIds: number[];
  lastFailedAt: Instant;
  /** A job that it had failed, or a whole pipeline of one of its projects, has passed since its last failure. */
  seemsOver: boolean;
}

export interface Analysis {
  /** Most telling first. */
  findings: Finding[];
  gaps: Gap[];
  guess: Guess;
  /** The failed jobs that the links lead to now. Findings also keep those that were posted earlier. */
  failedJobs: FailedJob[];
  /** Its breaks that still fail, as the timeline has them. */
  failing?: TimelineBreak[];
  outage?: Outage | null;
  /** The oldest open incident that has every failing break of this one. */
  reportedIn?: number;
  /** An open merge request that reverts the first suspect. */
  openRevert?: Pick<Change, 'reference' | 'url'> | null;
}
