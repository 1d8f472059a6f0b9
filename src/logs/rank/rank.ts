import type { Category } from '../../rules/rule.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { putCausesFirst } from './causes.js';
import { isWarning } from './line-kinds.js';
import { MatchScorer } from './match-scorer.js';
import { type Candidate, type Match, matchesOf } from './matches.js';
import { POINTS } from './points.js';
import { withoutRecoveredTests } from './retried-tests.js';
import { withoutSurvivedOutages } from './survived-outages.js';
import { discountTestOutput } from './test-output.js';

/** Matches of a symptom that are further apart than this are separate events. */
const BURST_GAP = 30;

/** The matches that belong with the best one: those of its step, and for a symptom only the unbroken run up to it. */
function companionsOf(best: Match, all: Match[], category: Category): Match[] {
  const matches = all.filter(({ step }) => step === best.step);
  // The shell's `Killed` names the program, and the runner's exit code only confirms it.
  const told = all.findLast(({ role, step, pattern }) => role === 'failed' && step !== best.step && !pattern.summary);
  if (best.step?.phase === 'closing' && best.pattern.summary && told) return [told, ...matches];
  if (best.pattern.summary || best.pattern.strength === 'specific' || category.family === 'test') return matches;
  let start = best.index;
  for (const { index } of matches.toSorted((a, b) => b.index - a.index)) {
    if (index < start && start - index <= BURST_GAP) start = index;
  }
  return matches.filter(({ index }) => index >= start);
}

/** A program that warns of a symptom and then fails on it says more the second time. */
function leadOf(log: ScannedLog, best: Match, matches: Match[]): Match {
  const failing = best.pattern.strength === 'symptom' && matches.find(({ index }) => !isWarning(log.lines.text(index)));
  return failing && !failing.pattern.summary ? failing : (matches[0] as Match);
}

function candidateOf(log: ScannedLog, category: Category, scorer: MatchScorer): Candidate | null {
  const all = withoutRecoveredTests(log, category, matchesOf(log, category));
  if (all.length === 0) return null;
  const scores = all.map((match) => scorer.score(match, category));
  const score = Math.max(...scores);
  const best = all[scores.indexOf(score)] as Match;
  const matches = companionsOf(best, all, category);
  const furtherPatterns = Math.min(2, new Set(matches.map((match) => match.pattern)).size - 1);
  return {
    category,
    score: score + furtherPatterns * POINTS.furtherPattern + (category.familyFromCommand ? POINTS.anyKindOfWork : 0),
    strength: best.pattern.strength,
    lead: leadOf(log, best, matches),
    matches: matches.toSorted((a, b) => a.index - b.index),
  };
}

export function outranksBuiltIn({ category, lead }: Candidate): boolean {
  return category.userSupplied && (category.anywhere || lead.role !== 'after');
}

/** Among a user's categories strength decides, and then their order, as in GitLab's pattern files. */
function compare(a: Candidate, b: Candidate): number {
  if (outranksBuiltIn(a) !== outranksBuiltIn(b)) return outranksBuiltIn(a) ? -1 : 1;
  if (!outranksBuiltIn(a)) return b.score - a.score;
  const points = ({ category, lead, strength }: Candidate) =>
    POINTS.strength[strength] + (category.anywhere ? 0 : POINTS.role[lead.role]);
  return points(b) - points(a);
}

/** The categories that match, best first. */
export function rank(log: ScannedLog): Candidate[] {
  const scorer = new MatchScorer(log);
  const matched = log.scanner.matchedCategories().flatMap((category) => candidateOf(log, category, scorer) ?? []);
  const candidates = withoutSurvivedOutages(log, matched);
  discountTestOutput(log, candidates);
  putCausesFirst(log, candidates, scorer);
  return candidates.sort(compare);
}
