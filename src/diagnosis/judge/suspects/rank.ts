import type { Confidence, Family } from '../../../model/verdict.js';
import { isAccused, isTied, type Review, type Tie } from '../../suspects.js';
import { NOBODY } from './signals.js';
import { CLEAR_TIE, type Weighed } from './weigh.js';

/** Added to the log odds. They are set by judgement, since the fitted cases have no pipelines to tell. */
const PIPELINE = {
  /** Its own pipeline ran what now fails, and passed. */
  passed: -1.5,
  /** It passed, but without a related change that was merged in between. */
  stale: 1.5,
};
/** The share of the odds from which a tied change is accused. A wrong accusation costs more than a list. */
const SHARE = { medium: 0.7, high: 0.85, contested: 0.95 };
/** `NOBODY` is fitted to ranges of this length, and a shorter one leaves fewer changes to share the blame. */
const FITTED_CHANGES = 10;
/** Where the failure points outside the repository, a change with no tie is listed only if it is this likely. */
const LISTED_DESPITE_THE_WORLD = 0.4;
const SHOWN = { besideAnAccused: 3, otherwise: 10 };

export interface Candidate extends Weighed {
  pipeline?: keyof typeof PIPELINE | undefined;
  /** The change that fixed the break reverts this one. */
  reverted?: boolean;
}

export interface Circumstances {
  /** No other change of the range could affect the job. */
  all: boolean;
  /** How many the range has. */
  changes: number;
  /** The failure is of a kind that needs no change to bring it about. */
  outside: boolean;
  /** It has outlasted the trouble that its log blames, so even changes with no tie are worth a look. */
  lasting?: boolean;
}

/** A job of tests may have passed without the test that fails, so only its report clears a change. */
export function pipelineEvidence({ kind, mergedBetween, testPassed }: Review, family: Family): Candidate['pipeline'] {
  if (kind !== 'passed') return undefined;
  if (mergedBetween) return 'stale';
  return testPassed || family === 'build' || family === 'lint' ? 'passed' : undefined;
}

export const circumstance = (kind: Tie['kind']): Tie => ({ kind, file: null, namedFile: null, weight: 0 });

/** The candidates worth naming, likeliest first, each with its confidence. They come oldest first. */
export function rankSuspects<Each extends Candidate>(
  candidates: readonly Each[],
  circumstances: Circumstances,
  nobody = NOBODY,
): (Each & { confidence: Confidence; probability: number })[] {
  const possible = candidates.filter(isPossible);
  const oddsOf = ({ score, pipeline }: Candidate): number => Math.exp(score + (pipeline ? PIPELINE[pipeline] : 0));
  const listed = circumstances.all ? Math.min(1, circumstances.changes / FITTED_CHANGES) : 1;
  const total = candidates.reduce((sum, each) => sum + oddsOf(each), Math.exp(nobody) * listed);
  const [first, ...others] = candidates
    .map((each) => ({ ...each, probability: Math.round((1000 * oddsOf(each)) / total) / 1000 }))
    .reverse()
    .sort((a, b) => Number(b.reverted ?? false) - Number(a.reverted ?? false) || oddsOf(b) - oddsOf(a));
  if (!first) return [];

  const confidence = first.reverted
    ? 'high'
    : circumstances.all && possible.length === 1
      ? confidenceWhenAlone(first, circumstances)
      : confidenceAmongOthers(first, others, oddsOf(first) / total);
  const ties = [
    ...first.ties,
    ...(circumstances.changes === 1 ? [circumstance('alone')] : []),
    ...(first.reverted ? [circumstance('reverted')] : []),
  ];
  const leader = { ...first, ties, confidence };
  const rest = others.map((other) => ({ ...other, confidence: 'low' as const }));
  if (isAccused(leader)) return [leader, ...rest.filter(worthAMention)].slice(0, SHOWN.besideAnAccused);
  const isWorld = circumstances.outside && !circumstances.lasting && !candidates.some(isTied);
  return [leader, ...rest]
    .filter((each) => !isWorld || changesDependencies(each) || each.probability >= LISTED_DESPITE_THE_WORLD)
    .slice(0, SHOWN.otherwise);
}

function confidenceAmongOthers(candidate: Candidate, others: Candidate[], share: number): Confidence {
  if (candidate.clearest < CLEAR_TIE || share < SHARE.medium) return 'low';
  if (isContested(candidate, others)) return share < SHARE.contested ? 'low' : 'medium';
  return share < SHARE.high ? 'medium' : 'high';
}

/** One change wrote the test and another changed the code under it. Either may be the one that is wrong. */
function isContested({ wroteTheTest, ties }: Candidate, others: Candidate[]): boolean {
  if (ties.some(({ kind }) => kind === 'difference')) return false;
  return others
    .filter(({ pipeline }) => pipeline !== 'passed')
    .some((other) => (wroteTheTest ? other.touchesTestedCode && !other.wroteTheTest : other.wroteTheTest));
}

/** Being the only one proves nothing, however often the job fails: the cause may lie outside the repository. */
function confidenceWhenAlone(candidate: Candidate, { outside }: Circumstances): Confidence {
  if (candidate.clearest >= CLEAR_TIE) return 'high';
  return !outside && isTied(candidate) ? 'medium' : 'low';
}

function isPossible(candidate: Candidate): boolean {
  return candidate.touchesCode || isTied(candidate);
}

function changesDependencies({ ties }: Candidate): boolean {
  return ties.some(({ kind }) => kind === 'dependencies');
}

function worthAMention(candidate: Candidate): boolean {
  return isTied(candidate) || changesDependencies(candidate) || candidate.unread.some(({ why }) => why !== 'empty');
}
