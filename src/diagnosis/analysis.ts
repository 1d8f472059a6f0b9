import type { FailureOrigin } from '../breaks/timeline/branch-pipeline.js';
import type { StreakEvidence } from '../breaks/timeline/flakes.js';
import type { TimelineStreak } from '../breaks/timeline/streaks.js';
import type { FailedJob, Gap, Job, LogState, Project, RetryOutcome } from '../model/pipeline.js';
import type { Redacted } from '../model/redacted.js';
import type { Instant } from '../model/time.js';
import type { Confidence, Family } from '../model/verdict.js';
import type { Bisection } from './bisection.js';
import type { Change, PipelineLink, Regression, Suspect } from './suspects.js';

export interface SymptomJob {
  id: number;
  pipelineId: number;
  /** Null where the project's jobs are less visible than the incident. */
  name: Redacted | null;
  log: LogState;
  retry: RetryOutcome;
  /** Of what only stands in for a job, and so has no job's page. */
  url?: string;
}

export interface Quote {
  line: Redacted;
  /** Where the line says little alone: with the title or message beside it. */
  headline?: Redacted;
  excerpt: Redacted[];
}

export interface SymptomDetail {
  description: string;
  advice: string | null;
  quote: Quote | null;
  truncated: boolean;
  /** For looking the failure up and tying it to a change. Absent where the log may not be quoted. */
  clues?: {
    testsRun?: number[];
    reason: Redacted;
    /** Of the failure that the log leads with, where the job has others. */
    ownReason?: Redacted | undefined;
    tests: Redacted[];
    files: Redacted[];
  };
  /** The log tells of no other failure. */
  onlyFailure?: boolean;
}

export interface SymptomHistory {
  /** Earlier jobs that failed this way. Null where the history cannot tell. */
  seen: { times: number; since: Instant | null } | null;
  /** Only for a known flake: the pipelines in which it flaked, of those in the 24 hours or the `days` before. */
  flaky: { flaky: number; total: number; days?: number } | null;
  knownIssue: { reference: string; url: string; closed: boolean } | null;
  duplicateOf: { reference: string; url: string } | null;
  /** What people chose for the same failure, newest first. */
  earlierCauses: string[];
}

export const NO_HISTORY: SymptomHistory = {
  seen: null,
  flaky: null,
  knownIssue: null,
  duplicateOf: null,
  earlierCauses: [],
};

/** Null where it tells nothing. */
export function historyOrNull(history: SymptomHistory): SymptomHistory | null {
  const { seen, flaky, knownIssue, duplicateOf, earlierCauses } = history;
  return seen || flaky || knownIssue || duplicateOf || earlierCauses.length > 0 ? history : null;
}

export const FIX_KINDS = ['retry', 'same_commit', 'flake', 'revert', 'change'] as const;

/** What ended a break. */
export interface FixedBy extends StreakEvidence {
  kind: (typeof FIX_KINDS)[number];
  pipeline: PipelineLink;
  at: Instant;
  /** Null where nothing changed, or where it could have been any of several changes. */
  change: Change | null;
  /** GitLab failed to say which change it was, and is to be asked again. */
  unavailable?: boolean;
  /** For a revert: whether it undid the change that was the first suspect until then, at what confidence. Null without one. */
  predicted?: { right: boolean; confidence: Confidence } | null;
}

/** How a break shows in the jobs of one project that failed in the same way. It is a row of the thread. */
export interface Symptom {
  key: string;
  project: Pick<Project, 'id' | 'path' | 'url'>;
  category: string;
  family: Family;
  transient: boolean;
  /** Its log blames the environment, and history refutes that. It is then not `transient`. */
  lasting?: boolean;
  /** Its log looks transient, and yet it failed on a retry or in a later pipeline. */
  failedAgain?: boolean;
  confidence: Confidence;
  rootCause: string;
  cluster: string | null;
  /** The first failing test. */
  test: Redacted | null;
  /** Its jobs' logs lead with another failure. */
  secondary?: boolean;
  jobs: SymptomJob[];
  history?: SymptomHistory | null;
  /** Only the leading symptoms carry one, which keeps a note with hundreds of jobs small. */
  detail: SymptomDetail | null;
}

/** What it takes calls to GitLab to find out about a break. */
export interface Investigation {
  /** The break's. */
  id: string;
  /** A digest of what it was made from. Empty if it is not to be used again. */
  inputs: string;
  /** The ids of the leading failure, and of the others that accuse the same change. */
  failures: string[];
  /** Absent where no suspects were looked for. */
  regression?: Regression;
  /** Merge requests that a person had ruled out, which a search without the incident must leave out too. */
  cleared?: number[];
  /** A suspect brought in the host or the runner tag that the job could not reach. */
  tied?: boolean;
  fixedBy: FixedBy | null;
}

/** What is known of a merge request's failure beyond its own pipeline. */
export interface OriginTrace {
  /** It fails on the target too, but there is no error to compare. */
  unsure?: boolean;
  /** It is a topic branch's, so nothing but the error has been compared. */
  noMergeRequest?: boolean;
  target: string;
  /** The id of the target's break that it shares, and whether that is over. */
  breakId?: string;
  fixed: boolean;
  /** The target's last pipeline with the job, where later ones have skipped it. */
  lastRun?: { url: string; merges: number };
  /** Its suspects outside the merge request. */
  regression?: Regression | undefined;
}

/** All that is known of one break. */
export interface Diagnosis extends Investigation {
  branch: string | null;
  began: PipelineLink;
  /** Null where a thread of the first release is all that tells of it. */
  since: Instant | null;
  /** How many of its tests still fail or, once it is fixed, failed where it began. */
  tests: number;
  /** In a merge request's pipeline. */
  origin?: FailureOrigin;
  trace?: OriginTrace | undefined;
  /** The first speaks for the break. */
  symptoms: [Symptom, ...Symptom[]];
}

export type JudgedBreak = Diagnosis & { guess: Guess };

export function symptomsIn(breaks: Diagnosis[]): Symptom[] {
  return breaks.flatMap(({ symptoms }) => symptoms);
}

export function jobIdsOf({ symptoms }: Diagnosis): number[] {
  return symptoms.flatMap(({ jobs }) => jobs.map(({ id }) => id));
}

export function withSymptoms<Each extends Diagnosis>(diagnosis: Each, [lead, ...others]: Symptom[]): Each {
  return lead ? { ...diagnosis, symptoms: [lead, ...others] } : diagnosis;
}

export function isFixed({ fixedBy }: Diagnosis): boolean {
  return fixedBy !== null;
}

export function passedOnRetry({ symptoms }: Diagnosis): boolean {
  return symptoms.every(({ jobs }) => jobs.every(({ retry }) => retry === 'passed'));
}

export interface Conclusion {
  cause: string;
  confidence: Confidence;
  /** What it rests on, which picks the sentence that explains it. */
  basis:
    | 'category'
    | 'passed_on_retry'
    | 'flaky_history'
    | 'passed_unaffected'
    | 'review'
    | 'change'
    | 'unchanged'
    | 'not_the_code'
    | 'moved'
    | 'chosen'
    | 'stale_base'
    | 'labelled_before'
    | 'unrecognised'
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
  /** The worst that still fails comes first. */
  breaks: JudgedBreak[];
  gaps: Gap[];
  guess: Guess;
  /** The failed jobs that the links lead to now. The breaks also keep those that were posted earlier. */
  failedJobs: FailedJob[];
  /** The jobs of the linked pipelines that a runner is working on. */
  runningJobs?: Job[];
  /** What still fails, as the timeline has it. */
  failing?: TimelineStreak[];
  outage?: Outage | null;
  /** The oldest open incident that has every failing break of this one. */
  reportedIn?: number;
  /** These breaks are fixed, but their branch still has another that began no later than the fix. */
  staysRed?: boolean;
  /** Those of the incident, under way or ended. */
  bisections?: Bisection[];
  /** An open merge request that reverts the first suspect. */
  openRevert?: Pick<Change, 'reference' | 'url'> | null;
}
