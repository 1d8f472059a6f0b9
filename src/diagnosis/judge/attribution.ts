import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Diagnosis, Investigation, JudgedBreak } from '../analysis.js';
import { blamedMoves, type Move } from '../moves.js';
import {
  type Attribution,
  accusedIn,
  type Change,
  isAccused,
  NO_REVIEW,
  type Regression,
  type Suspect,
  type Tie,
} from '../suspects.js';

const BESIDE_THE_CULPRIT = 2;

/** The failure that speaks for a break, which is the one to bisect. */
export function leadingFailureOf({ id, failures }: Investigation): string {
  return failures[0] ?? id;
}

export function hasFailure({ id, failures }: Investigation, failure: string): boolean {
  return id === failure || failures.includes(failure);
}

/** It still fails, and runs have shown who did it, or that no change did. */
export function isBisected({ regression, fixedBy }: Investigation): boolean {
  return !fixedBy && regression?.attribution?.failedIn !== undefined;
}

/** Reading has named nobody, and running the job again could. */
export function isWorthBisecting({ regression, guess, symptoms: [lead], fixedBy, origin }: JudgedBreak): boolean {
  if (!regression?.lastPass || regression.ships || regression.attribution || fixedBy || origin) return false;
  const isPassing = lead.transient || blamesEnvironment(lead) || guess.cause === 'flaky_test';
  const isExplained = blamedMoves(regression).some(({ role }) => role === 'cause');
  const hasScript = lead.jobs[0]?.log !== 'none';
  // With nobody to list, a run can still show that no change did it.
  const hasChanges = (regression.range?.changes ?? guess.suspects.length) > 0;
  return !isPassing && !isExplained && hasScript && hasChanges && !guess.suspects.some(isAccused);
}

/** Whether the suspect that people were shown first, before anything was settled, is the culprit. */
export function predictionOf({ regression, fixedBy }: Diagnosis, culprit: Change | null): Attribution['predicted'] {
  const first = culprit ? regression?.suspects[0] : accusedIn(regression);
  const isFirst = first?.url === culprit?.url;
  if (!regression?.attribution && !fixedBy?.predicted)
    return first ? { right: isFirst, confidence: first.confidence } : null;
  // The first suspect has since made way for an earlier answer.
  const earlier = regression?.attribution ? regression.attribution.predicted : (fixedBy?.predicted ?? null);
  if (isFirst) return earlier;
  return earlier?.right ? { ...earlier, right: false } : null;
}

/** Puts the culprit first, and takes back every other accusation. `change` is the culprit, should it be no suspect. */
export function attributed(regression: Regression, attribution: Attribution, change: Change | null): Regression {
  const { culprit, failedIn } = attribution;
  const settled = { ...regression, attribution, confirmed: regression.confirmed || failedIn !== undefined };
  if (!culprit) {
    // No change is left to share the blame with a move.
    const moves = regression.moves?.map((move): Move => (move.role === 'possible' ? { ...move, role: 'cause' } : move));
    return { ...settled, suspects: [], moves };
  }

  const suspects = regression.suspects.map(
    (each): Suspect => ({ ...each, confidence: 'low', ties: each.ties.filter(({ kind }) => !isAttributing(kind)) }),
  );
  const listed = suspects.find(({ url }) => url === culprit.url);
  const suspect = listed ?? (change && { ...change, fromFork: false, ties: [], review: NO_REVIEW });
  // Its revert has not helped, so there is nothing more to be done about this change.
  if (!suspect || suspect.ties.some(({ kind }) => kind === 'fails_without'))
    return { ...regression, attribution: undefined };
  const tie: Tie = { kind: failedIn ? 'bisected' : 'stated', file: null, namedFile: null, weight: 0 };
  const others = failedIn ? [] : suspects.filter((each) => each !== listed && each.ties.length > 0);
  return {
    ...settled,
    suspects: [
      { ...suspect, confidence: 'high', probability: 1, ties: [...suspect.ties, tie] },
      ...others.slice(0, BESIDE_THE_CULPRIT),
    ],
  };
}

/** What a run or a person has settled outlasts a new search for suspects, unless a person has since ruled it out. */
export function withEarlierAttribution(
  found: Regression,
  before: Regression | undefined,
  failures: string[],
  cleared: number[],
): Regression {
  const attribution = before?.attribution;
  if (!attribution || !failures.includes(attribution.failure) || cleared.includes(attribution.culprit?.iid ?? 0))
    return found;
  return attributed(found, attribution, before.suspects[0] ?? null);
}

function isAttributing(kind: Tie['kind']): boolean {
  return kind === 'bisected' || kind === 'stated';
}
