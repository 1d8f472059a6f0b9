import { HOUR } from '../../model/time.js';
import type { Branch } from './branch-pipeline.js';
import type { Break } from './breaks.js';
import { lastFailedAt } from './breaks.js';

/** Failures of one cause that lie further apart than this are not one outage. */
const SAME_OUTAGE = 2 * HOUR;

export interface BranchBreak {
  branch: Branch;
  break: Break;
}

/** A runner's troubles have many faces. Null for a failure that a retry will not cure. */
export function transientCause({ first }: Break): string | null {
  const { transient, family, category } = first.attempt.verdict;
  if (!transient) return null;
  return family === 'runner' ? family : category;
}

/** The breaks of every project that have the same transient cause at the same time. Empty unless it is several projects. */
export function outageAround(one: BranchBreak, all: BranchBreak[]): BranchBreak[] {
  const cause = transientCause(one.break);
  if (cause === null) return [];
  const reaches = (a: Break, b: Break): boolean =>
    b.since <= Math.min(a.fix?.at ?? Number.POSITIVE_INFINITY, lastFailedAt(a) + SAME_OUTAGE);
  const together = all.filter(
    (other) =>
      transientCause(other.break) === cause && reaches(one.break, other.break) && reaches(other.break, one.break),
  );
  return together.some(({ branch }) => branch.projectId !== one.branch.projectId) ? together : [];
}
