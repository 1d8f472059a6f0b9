import type { PipelineLink } from '../../../diagnosis/suspects.js';
import type { Instant } from '../../../model/time.js';
import type { Confidence } from '../../../model/verdict.js';

export interface ChangeLink {
  reference: string;
  url: string;
}

/** What the thread would have said when a break began. */
export interface Diagnosis {
  job: string | null;
  test: string | null;
  rootCause: string;
  confidence: Confidence;
  /** Likeliest first. */
  suspects: (ChangeLink & { confidence: Confidence })[];
}

/** Why a break has no diagnosis that could fairly be scored. */
export type NoDiagnosis = 'unreadable' | 'log_gone' | 'not_watched';
/** Why no change is known to have caused a break. */
export type NoRevert = 'still_failing' | 'no_change' | 'no_revert' | 'outside_range' | 'ambiguous_revert';
/** Why no root cause is known for a break. */
export type NoLabel = 'no_incident' | 'no_label' | 'labelled_by_bot' | 'labelled_unknown' | 'shared_incident';

export interface Label {
  cause: string;
  incident: { iid: number; url: string };
}

/** A past break: what the bot makes of its beginning, and what happened next. */
export interface ReplayedBreak {
  project: string;
  firstFailure: PipelineLink;
  since: Instant;
  fixedAt: Instant | null;
  diagnosis: Diagnosis | NoDiagnosis;
  /** The culprit: the change that was reverted, confirmed by a bisection, or blamed by a person. */
  reverted: ChangeLink | NoRevert | 'unreadable';
  label: Label | NoLabel | 'unreadable';
}
