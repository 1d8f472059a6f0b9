import type { Unread } from '../model/diff.js';
import type { Confidence } from '../model/verdict.js';
import type { Move } from './moves.js';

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

/** Each has its sentence in the template `tie`. */
export const TIE_KINDS = [
  'named',
  'related_file',
  'imported',
  'text',
  'difference',
  'function',
  'dependencies',
  'moved',
  'ci',
  'host',
  'runner_tag',
  'alone',
  'reverted',
  'undone',
  'undoing',
  'fails_without',
  'bisected',
  'stated',
  'fails_alike',
] as const;

export const VERBS = ['added', 'removed', 'changed', 'renamed'] as const;
export type Verb = (typeof VERBS)[number];

/** One reason to think that a change has to do with a failure. */
export interface Tie {
  kind: (typeof TIE_KINDS)[number];
  /** The changed file. */
  file: string | null;
  /** What the failure names, if that is not the file's own name: a related file, a module, a word or a phrase. */
  namedFile: string | null;
  /** Where in `file`, and what the change did there. */
  line?: number;
  verb?: Verb;
  /** 0 for a circumstance, which says nothing about this failure in particular. */
  weight: number;
}

/** Whether the diff bears on this very failure. */
export function isTied({ ties }: { ties: readonly Tie[] }): boolean {
  return ties.some(({ weight }) => weight > 0);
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
  /** For `passed`: its test report has the failing test, as passed. */
  testPassed?: boolean;
}

export const NO_REVIEW: Review = { kind: 'unknown', pipeline: null, status: null, mergedBetween: null };

export interface Suspect extends Change {
  /** `high` and `medium` accuse. */
  confidence: Confidence;
  /** From 0 to 1. What the listed suspects leave is that of the range's other changes, and of none. Older markers lack it. */
  probability?: number;
  fromFork: boolean;
  ties: Tie[];
  review: Review;
  /** Files whose diffs were not read, and may hide a tie. */
  unread?: { file: string; why: Unread }[];
}

export function isAccused({ confidence }: Pick<Suspect, 'confidence'>): boolean {
  return confidence !== 'low';
}

/** Proven by running the job on it and on its parent, or by a revert that fixed the failure. */
export function isProven({ ties }: Pick<Suspect, 'ties'>): boolean {
  return ties.some(({ kind }) => kind === 'bisected' || kind === 'reverted');
}

/** Who broke it, by a bisection or by a person's word. Either overrules the ranking. */
export interface Attribution {
  /** The id of the failure where it first appeared. */
  failure: string;
  /** Null if no change did it. */
  culprit: Pick<Change, 'iid' | 'url'> | null;
  /** A bisection's run on the culprit or, without one, on the last good commit; and its run on the culprit's parent. */
  failedIn?: PipelineLink | undefined;
  passedIn?: PipelineLink | undefined;
  statedBy?: string | undefined;
  /** Whether the first suspect until then was the culprit, at what confidence. Null without one. */
  predicted: { right: boolean; confidence: Confidence } | null;
}

export function accusedIn(regression: Regression | undefined): Suspect | undefined {
  return regression?.suspects.slice(0, 1).find(isAccused);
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
  /** How many changes landed, how many of them could affect a job if all were read, and GitLab's comparison of them. */
  range?: { changes: number; touchingCode?: number; url: string };
  /** The latest commit with the failure, up to which reverts of the suspects have been looked for. */
  checkedUpTo?: string;
  attribution?: Attribution | undefined;
  /** Likeliest first: three at most if the first is accused, and otherwise up to ten of the range's changes. */
  suspects: Suspect[];
  /** What moved with no commit behind it. Those that the failure is put down to come first. */
  moves?: Move[];
  missing: string[];
}

export function isTiedToUnreachable(suspects: Suspect[] = []): boolean {
  return suspects.some(({ ties }) => ties.some(({ kind }) => kind === 'host' || kind === 'runner_tag'));
}
