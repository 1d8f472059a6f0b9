import type { Standing } from './focus.js';
import { type Hit, hitsOf } from './hits.js';
import { announcesRetry, isWarning } from './line-kinds.js';
import type { Category, Strength } from './rule.js';
import type { ScannedLog } from './scanned-log.js';

/** A category that could explain the failure. */
export interface Candidate {
  category: Category;
  score: number;
  /** The line to quote. */
  lead: Hit;
  /** Its hits in the lead's step, in log order. */
  hits: Hit[];
}

export const STRENGTH_POINTS: Record<Strength, number> = {
  decisive: 100,
  specific: 75,
  symptom: 62,
  generic: 48,
  wrapper: 30,
};
const STANDING_POINTS: Record<Standing, number> = { failed: 0, alsoFailed: -15, earlier: -55, after: -75 };

function scoreOfHit(log: ScannedLog, hit: Hit): number {
  const text = log.lines.text(hit.index);
  const { strength } = hit.pattern;
  const distance = hit.step ? hit.step.end - hit.index : 0;
  const fading = strength === 'symptom' || strength === 'generic' ? 4 : 1.5;
  const shruggedOff = strength === 'symptom' && (isWarning(text) || announcesRetry(text));
  return (
    STRENGTH_POINTS[strength] +
    STANDING_POINTS[hit.standing] -
    fading * Math.log2(1 + distance / 15) -
    (shruggedOff ? 25 : 0)
  );
}

function candidateOf(log: ScannedLog, category: Category): Candidate | null {
  const scored = hitsOf(log, category).map((hit) => ({ hit, score: scoreOfHit(log, hit) }));
  if (scored.length === 0) return null;
  const best = scored.reduce((a, b) => (b.score > a.score ? b : a));
  const hits = scored.map(({ hit }) => hit).filter((hit) => hit.step === best.hit.step);
  const corroboration = Math.min(2, new Set(hits.map((hit) => hit.pattern)).size - 1) * 4;
  return {
    category,
    score: best.score + corroboration,
    lead: hits[0] as Hit,
    hits: hits.toSorted((a, b) => a.index - b.index),
  };
}

export function outranksBuiltIn({ category, lead }: Candidate): boolean {
  return category.userSupplied && (category.anywhere || lead.standing !== 'after');
}

/** Among a user's categories strength decides, and then their order, as in GitLab's pattern files. */
function compare(a: Candidate, b: Candidate): number {
  if (outranksBuiltIn(a) !== outranksBuiltIn(b)) return outranksBuiltIn(a) ? -1 : 1;
  if (!outranksBuiltIn(a)) return b.score - a.score;
  const points = ({ category, lead }: Candidate) =>
    STRENGTH_POINTS[lead.pattern.strength] + (category.anywhere ? 0 : STANDING_POINTS[lead.standing]);
  return points(b) - points(a);
}

/** The categories that match, best first. */
export function rank(log: ScannedLog): Candidate[] {
  return log.categories.flatMap((category) => candidateOf(log, category) ?? []).sort(compare);
}
