import type { MergeRequestMode } from '../model/pipeline.js';
import type { Redacted } from '../model/redacted.js';
import type { Instant } from '../model/time.js';
import type { Confidence } from '../model/verdict.js';

/** A finished pipeline, as the history keeps it. Stored as JSON, so fields are only ever added. */
export interface IngestedPipeline {
  projectId: number;
  projectPath: string;
  projectUrl: string;
  id: number;
  ref: string;
  sha: string;
  status: string;
  /** The ref, or for a merge request its target. */
  branch: string;
  onDefaultBranch: boolean;
  createdAt: Instant;
  finishedAt: Instant;
  updatedAt: Instant;
  mergeRequest: { iid: number; mode: MergeRequestMode; owner: 'user' | 'automation' } | null;
  triagers: string[];
}

/** Where a failure stands among the results of the same test. */
export interface ResultPosition {
  index: number;
  count: number;
  /** Every result is a failure. */
  blocked: boolean;
}

/** One failed result of a test, or one distinct error of a job in which no test failed. Stored as JSON, so fields are only ever added. */
export interface IngestedFailure {
  /** Where the test came from. A `job` failure is named after its job. */
  origin: 'report' | 'log' | 'job';
  testId: Redacted;
  /** Of the id before redaction, for finding the test among those that passed. */
  testHash: number;
  file: Redacted | null;
  owners: string | null;
  seconds: number | null;
  /** The test's message in the report, else its error line in the log. */
  reason: Redacted;
  /** For a test that was read from a log: its message in a report of the same failure. */
  reportedAs?: Redacted | undefined;
  job: {
    id: number;
    name: Redacted;
    failed: boolean;
    allowFailure: boolean;
    stage: Redacted | null;
    runner: Redacted | null;
    startedAt: Instant | null;
    seconds: number;
    /** Its retry did not follow at once, so the pipeline was red in between. */
    retriedLate?: true | undefined;
  };
  /** What the job's log said. Only a job's first failure carries the evidence. */
  log: {
    category: string;
    confidence: Confidence;
    /** Of the whole job. */
    reason: Redacted;
    /** Of this failure alone. Absent where the log does not show it, and in what earlier versions stored. */
    ownReason?: Redacted | undefined;
    /** The test's whole message, where the log has it. Earlier versions put the test's own reason here too. */
    testReason?: Redacted | undefined;
    /** The log's name for the test, where that is not `testId`. */
    testName?: Redacted | undefined;
    evidence?: Redacted | undefined;
  } | null;
  inJob: ResultPosition;
  inPipeline: ResultPosition;
}

export interface StoredFailure {
  pipeline: IngestedPipeline;
  /** Counts a pipeline's failures from 0. */
  position: number;
  failure: IngestedFailure;
}

/** One job, with all its shards and attempts, in one pipeline. This is all that is kept of passes. */
export interface VariantRun {
  variantHash: string;
  passed: boolean;
  finishedAt: Instant | null;
  /** The hashes of the tests that passed, sorted, where a report lists them. */
  passedTests: Uint32Array | null;
}

/**
 * People browse the first three. `log` groups jobs as the thread does, `category` counts them by category, and `tracked`
 * counts the failures of another cluster that association rules match.
 */
export type ClusterKind = 'reason' | 'test' | 'rule' | 'log' | 'category' | 'tracked';
export const BROWSED_KINDS: readonly ClusterKind[] = ['reason', 'test', 'rule'];

export interface Cluster {
  id: string;
  kind: ClusterKind;
  title: string;
  /** An association rule that matches the same failures. */
  rule: string;
}

/** Counts that can be added up over pipelines. */
interface ImpactCounts {
  failures: number;
  jobsLost: number;
  secondsWasted: number;
  pipelinesBroken: number;
  mergeRequestPipelinesBlocked: number;
  /** Pipelines in which it failed and also passed. */
  flakes: number;
}

/** One attempt of a job in which a cluster failed. */
export interface HitJob {
  /** The position of a failure that stands for it. */
  example: number;
  /** It is why the pipeline is red or, on a default branch, was until a retry. */
  blocking: boolean;
}

/** What one cluster did to one pipeline. */
export interface ClusterHit extends ImpactCounts {
  cluster: Cluster;
  /** The position of its first failure. */
  example: number;
  variants: string[];
  jobs: HitJob[];
  /** The owners of its failures. */
  teams: Set<string>;
  /** For a test, the files that it failed in. */
  files: Set<string>;
}

export interface Impact extends Omit<ImpactCounts, 'secondsWasted' | 'mergeRequestPipelinesBlocked'> {
  mergeRequestsBlocked: number;
  minutesWasted: number;
}

export const NO_IMPACT: Impact = {
  failures: 0,
  jobsLost: 0,
  minutesWasted: 0,
  pipelinesBroken: 0,
  mergeRequestsBlocked: 0,
  flakes: 0,
};

/** An association rule and the GitLab issue that tracks its failures. */
export interface KnownIssue {
  id: string;
  rule: string;
  issueUrl: string;
  /** What the rule's examples have become under later rules. They count as the rule itself. */
  derivedRules?: string[];
}

export interface HistoryFilter {
  since: Instant;
  /** Exclusive. The default is no limit. */
  until?: Instant;
  projectIds?: number[];
  branch?: string;
  /** Only the clusters' queries go by it. Whose a break is depends on outages, which `reports/` works out. */
  team?: string;
}

export type Place = Pick<HistoryFilter, 'projectIds' | 'branch' | 'team'>;
