import type { FixedBy } from '../analysis.js';
import { blamedMoves } from '../moves.js';
import { isProven, isTied, type Regression } from '../suspects.js';

/** Whatever a test's past, its failure is no flake if something that changed is tied to it. */
export function rulesOutFlake(regression: Regression | undefined): boolean {
  if (!regression) return false;
  const { suspects, attribution } = regression;
  return (
    attribution !== undefined ||
    suspects.some((suspect) => isTied(suspect) || isProven(suspect)) ||
    blamedMoves(regression).some(({ role }) => role === 'cause')
  );
}

/** A flake passes by itself, whichever change lands at the time. */
export function passedAsFlake(fixedBy: FixedBy): FixedBy {
  if (fixedBy.kind !== 'change') return fixedBy;
  return { ...fixedBy, kind: 'flake', change: null, across: fixedBy.across ?? 'unrelated_change' };
}
