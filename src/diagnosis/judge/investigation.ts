import { hash } from 'node:crypto';
import { WHOLE_PIPELINE } from '../../breaks/timeline/branch-pipeline.js';
import { type Break, breaksOf, failureId, splitByFile } from '../../breaks/timeline/breaks.js';
import { isEnvironmental, mayBeLasting } from '../../breaks/timeline/lasting.js';
import { isConfirmed, latestOf, type Streak } from '../../breaks/timeline/streaks.js';
import type { Flakiness } from '../../history/records/flakiness.js';
import { groupedBy } from '../../model/grouped.js';
import { CONFIDENCES } from '../../model/verdict.js';
import type { FixedBy, Investigation } from '../analysis.js';
import { sincePresentError } from './present-error.js';

const FILES_TOLD_APART = 6;

export interface InvestigatedBreak extends Break {
  /** The failure that speaks for it. */
  lead: Streak;
  investigation: Investigation;
  /** Those of its streaks that are known flakes. */
  flakes?: Map<Streak, Flakiness>;
}

/** Changes whenever another search could give another answer. */
export function inputsOf({ streaks }: Break, version: string): string {
  const facts = streaks.map((streak) => {
    const { first, lastPass, start, fix } = streak;
    const { category } = first.attempt.verdict;
    const present = sincePresentError(streak);
    const came = streak.lasting === 'survived' ? streak.lasting : isConfirmed(present);
    return [
      failureId(first),
      failureId(present.first),
      category,
      lastPass?.id,
      start?.id,
      fix?.pipeline.id,
      came,
    ].join();
  });
  return hash('sha256', [version, ...facts.sort()].join(' '), 'base64url').slice(0, 12);
}

/** No change is to blame for a runner's trouble, or for what a retry has cured. One may be for a host that is not there. */
export function needsSuspects({ streaks }: Break): boolean {
  return streaks.some((streak) => {
    const { first, fix } = streak;
    if (mayBeLasting(streak) && first.attempt.unreachable) return true;
    return first.job !== WHOLE_PIPELINE && !isEnvironmental(streak) && fix?.pipeline !== first.pipeline;
  });
}

/** A timeline knows only of the ties that were stored before it was read. */
export function withTie(part: InvestigatedBreak): InvestigatedBreak {
  const { lead, streaks, investigation } = part;
  if (lead.lasting === 'survived' || !mayBeLasting(lead) || !investigation.inputs) return part;
  const marked: Streak = { ...lead, lasting: investigation.tied ? 'tied' : undefined };
  return { ...part, lead: marked, streaks: [marked, ...streaks.filter((each) => each !== lead)] };
}

/** The investigations of one break's parts, if they can be used again. Each comes from the first source that has it. */
export function stillHolds(
  known: Investigation[],
  inputs: string,
  cleared: number[],
  withSuspects: boolean,
): Investigation[] {
  const isComplete = ({ regression, fixedBy }: Investigation): boolean =>
    (regression ? !regression.missing.includes('unavailable') : !withSuspects) &&
    !fixedBy?.unavailable &&
    !regression?.suspects.some(({ iid }) => cleared.includes(iid ?? 0));
  const candidates = groupedBy(
    known.filter((each) => each.inputs === inputs),
    ({ id }) => id,
  );
  const chosen = [...candidates.values()].map((copies) => copies.find(isComplete));
  return chosen.every((each) => each !== undefined) ? chosen : [];
}

/** Whether the commits on which the failure went on have been searched for a revert of its suspects. */
export function isCheckedForReverts({ lead, investigation: { regression } }: InvestigatedBreak): boolean {
  if (!regression?.suspects.length) return true;
  return (regression.checkedUpTo ?? lead.first.pipeline.sha) === latestOf(lead).pipeline.sha;
}

/** The units that evidence can part, the most telling first, and every job's first before any job's second. */
export function piecesOf({ streaks }: Break): Streak[] {
  const rankOf = ({ first: { attempt, failure, job } }: Streak): number[] => [
    Number(!attempt.hasLog || job === WHOLE_PIPELINE),
    attempt.failures.indexOf(failure),
    Number(attempt.verdict.family === 'unknown'),
    -CONFIDENCES.indexOf(attempt.verdict.confidence),
  ];
  const jobsOf = ({ first, occurrences }: Streak): number =>
    new Set(occurrences.flatMap(({ pipeline, attempt }) => (pipeline === first.pipeline ? attempt.job.id : []))).size;
  return streaks
    .flatMap((streak) => splitByFile(streak, FILES_TOLD_APART))
    .map((piece) => ({ piece, rank: [...rankOf(piece), -jobsOf(piece), piece.first.attempt.job.id] }))
    .sort((a, b) => a.rank.map((each, index) => each - (b.rank[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ piece }) => piece);
}

/** Parts a break as these investigations did. A part that has none gets an empty one. */
export function partAsInvestigated(whole: Break, investigations: Investigation[]): InvestigatedBreak[] {
  const holding = ({ first }: Streak): Investigation | undefined =>
    investigations.find(({ failures }) => failures.includes(failureId(first)));
  return breaksOf(piecesOf(whole), (piece) => holding(piece)?.id ?? null).map((part) => {
    const found = part.streaks.map(holding).find(Boolean);
    const lead = part.streaks.find(({ first }) => failureId(first) === found?.failures[0]) ?? part.streaks[0];
    const fix = fixOf(part);
    const fixedBy = fix && found?.fixedBy?.pipeline.id === fix.pipeline.id ? { ...found.fixedBy, at: fix.at } : fix;
    return withTie({ ...part, lead, investigation: { inputs: '', failures: [], ...found, id: part.id, fixedBy } });
  });
}

/** As far as the timeline tells. Which change it was takes GitLab. */
export function fixOf({ streaks }: Break): FixedBy | null {
  const [{ fix }] = streaks;
  if (!fix) return null;
  const failedIn = streaks.flatMap(({ occurrences }) => occurrences.map(({ pipeline }) => pipeline));
  const onSameCommit = failedIn.some(({ sha }) => sha === fix.pipeline.sha);
  return {
    kind: failedIn.includes(fix.pipeline) ? 'retry' : onSameCommit ? 'same_commit' : 'change',
    pipeline: { id: fix.pipeline.id, url: fix.pipeline.url },
    at: Math.max(...streaks.map((each) => each.fix?.at ?? 0)),
    change: null,
  };
}

/** Without the rest of a diagnosis. */
export function investigationIn({
  id,
  inputs,
  failures,
  regression,
  cleared,
  tied,
  fixedBy,
}: Investigation): Investigation {
  return { id, inputs, failures, regression, cleared, tied, fixedBy };
}
