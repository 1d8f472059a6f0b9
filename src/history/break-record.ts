import type { Instant } from '../model/time.js';
import type { Confidence } from '../model/verdict.js';

/** What would have kept a break off its branch. Each has its sentence in the template `action`. */
export type Remedy =
  | 'run_job'
  | 'run_test'
  | 'run_for_forks'
  | 'require_job'
  | 'require_pipeline'
  | 'protect_branch'
  | 'merge_train'
  | 'pin'
  | 'fix_test';

/** What the reports know of a break, whether from its branch's timeline or from an incident's thread. */
export interface BreakFacts {
  breakId: string;
  projectPath: string;
  since: Instant;
  fixedAt: Instant | null;
  fixPipelineId: number | null;
  fixedBy: 'retry' | 'same_commit' | 'flake' | 'revert' | 'change' | null;
  /** Null for a failure that a retry will not cure. */
  transientCause: string | null;
  /** Without its shard. */
  job: string | null;
  test: string | null;
  /** The file that failed. */
  file: string | null;
  /** The reference of the first suspect, if it is likely enough to be named. */
  suspect: string | null;
  suspectUrl: string | null;
  suspectAuthor: string | null;
  suspectConfidence: Confidence | null;
  /** Whether the first suspect was the culprit, where a revert, a bisection or a person has told. */
  predicted: 'right' | 'wrong' | null;
  predictedConfidence: Confidence | null;
  remedy: Remedy | null;
  /** The changed file that the check missed, or what to pin. */
  remedySubject: string | null;
}

/** The others come from the logs alone. */
export function restsOnSuspect(remedy: Remedy | null): boolean {
  return remedy !== 'pin' && remedy !== 'fix_test';
}

/** It ended with no change that could have fixed it, so no change is accused of it either. */
export function passedByItself(fixedBy: BreakFacts['fixedBy'] | undefined): boolean {
  return fixedBy === 'retry' || fixedBy === 'same_commit' || fixedBy === 'flake';
}

/** A break of a branch, with or without an incident. */
export interface BreakRecord extends BreakFacts {
  projectId: number;
  branch: string;
  pipelineId: number;
  pipelineUrl: string;
  lastFailedAt: Instant;
  /** Its fix or, without one, when its job was taken to have been removed, or `NO_END`. */
  endsAt: Instant;
  category: string;
  line: string | null;
  /** How many more tests or jobs fail with it. */
  more: number;
  /** The ids of its jobs' projects, apart by spaces, that of `job` first. Null in some that an earlier release stored. */
  failedIn: string | null;
}

/** Where a break is, and when it kept its branch red. */
export type PlacedBreak = Pick<
  BreakRecord,
  'breakId' | 'projectId' | 'projectPath' | 'branch' | 'pipelineId' | 'job' | 'file' | 'since' | 'endsAt'
>;

export function failedProjectsOf({ failedIn }: Pick<BreakRecord, 'failedIn'>): number[] {
  return failedIn ? failedIn.split(' ').map(Number) : [];
}

/** What tells whether a later break repeats this one. */
export type EarlierBreak = Pick<
  BreakRecord,
  'breakId' | 'projectId' | 'since' | 'fixedAt' | 'test' | 'job' | 'category' | 'line'
>;

/**
 * An upgrade gives a break a new id, and may find its log erased. Once it is fixed, it keeps the prediction that was made
 * at the time and, if it is `unsearched`, its suspect and the kind of its fix. `stored` began in the same pipeline.
 */
export function withEarlierOutcome(record: BreakRecord, stored: BreakRecord[], unsearched: boolean): BreakRecord {
  const earlier = stored.find(
    ({ job, test, fixPipelineId }) =>
      job === record.job && test === record.test && fixPipelineId === record.fixPipelineId,
  );
  if (!earlier?.fixedBy) return record;
  const { fixedBy, suspect, suspectUrl, suspectAuthor, suspectConfidence, predicted, predictedConfidence } = earlier;
  const keepsDiagnosis = unsearched && (fixedBy === 'revert' || (suspect !== null && fixedBy === record.fixedBy));
  const { remedy, remedySubject } = earlier;
  const diagnosis = { fixedBy, suspect, suspectUrl, suspectAuthor, suspectConfidence, remedy, remedySubject };
  const kept = keepsDiagnosis ? { ...record, ...diagnosis } : record;
  return predicted && kept.fixedBy === 'revert' ? { ...kept, predicted, predictedConfidence } : kept;
}

/**
 * Pipelines that had passed their retention come back one by one when old incidents are read again. While a break's fix
 * is missing, the timeline runs it together with later breaks, and a diagnosis lost to that would not be made again.
 * Gives the pipelines in which the diagnosed breaks began that were fixed before `searchedSince`, if there is such a gap.
 */
export function settledDespiteGaps(stored: BreakRecord[], pipelineIds: number[], searchedSince: Instant): Set<number> {
  const known = new Set(pipelineIds);
  const old = stored.filter(({ fixedAt }) => fixedAt !== null && fixedAt < searchedSince);
  const hasGap = old.some(({ pipelineId, fixPipelineId }) => known.has(pipelineId) && !known.has(fixPipelineId ?? 0));
  const diagnosed = old.filter(({ suspect, remedy, fixedBy }) => suspect || remedy || fixedBy === 'revert');
  return new Set(hasGap ? diagnosed.map(({ pipelineId }) => pipelineId) : []);
}
