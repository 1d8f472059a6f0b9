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

/**
 * For what looks like a flake, which passes whichever change lands at the time. No change is said to have fixed it. But it
 * is said to have passed by itself only if the changes cannot have mended a real break.
 */
export function withoutFixer(fixedBy: FixedBy): FixedBy {
  return fixedBy.kind === 'change' ? { ...fixedBy, kind: fixedBy.across ? 'flake' : 'change', change: null } : fixedBy;
}
