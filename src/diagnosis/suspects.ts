import type { Confidence } from '../model/verdict.js';

export interface PipelineLink {
  id: number;
  url: string;
}

/** A merge request, or a commit without one. */
export interface Change {
  /** Null for a commit that was pushed directly. */
  iid: number | null;
  /** Such as `acme/app!12` or a short commit id. */
  reference: string;
  url: string;
  author: string | null;
  /** Redacted. The first release stored none. */
  title?: string;
  /** Its commits in the range, for telling whether a revert means it. They are not stored. */
  shas?: string[];
}

export const TIE_KINDS = ['named', 'kindred', 'dependencies', 'ci', 'alone'] as const;

/** One reason to think that a change has to do with a failure. */
export interface Tie {
  kind: (typeof TIE_KINDS)[number];
  /** The changed file. */
  file: string | null;
  /** For `kindred`, the file that the failure names. */
  namedFile: string | null;
  weight: number;
}

export const REVIEW_KINDS = [
  'pushed',
  'no_pipeline',
  'not_green',
  'job_not_run',
  'test_not_run',
  'allowed_to_fail',
  'passed',
  'unknown',
] as const;

/** How the failing job fared in a change's last pipeline before it was merged. */
export interface Review {
  kind: (typeof REVIEW_KINDS)[number];
  pipeline: PipelineLink | null;
  /** For `not_green`: the pipeline's status when it was merged. */
  status: string | null;
  /** For `passed`: a related change that the tested commit lacked. */
  mergedBetween: (Change & { file: string; exactBase: boolean }) | null;
}

export const NO_REVIEW: Review = { kind: 'unknown', pipeline: null, status: null, mergedBetween: null };

export interface Suspect extends Change {
  /** `high` and `medium` accuse. */
  confidence: Confidence;
  fromFork: boolean;
  ties: Tie[];
  review: Review;
}

export type MissingData = 'no_pass' | 'changes' | 'fork_pipeline' | 'review' | 'tested_base' | 'budget' | 'unavailable';

/** The range of commits in which a failure began, and the suspects in it. */
export interface Regression {
  lastPass: PipelineLink | null;
  firstFailure: PipelineLink | null;
  /** The job passed before on this very commit. */
  unchanged: boolean;
  /** A retry or a second pipeline failed the same way. */
  confirmed?: boolean;
  /** The job deploys or publishes, so it is not meant to run in a merge request. */
  ships: boolean;
  /** Best first, three at most. */
  suspects: Suspect[];
  missing: string[];
}
