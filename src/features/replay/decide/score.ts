import type { PipelineLink } from '../../../diagnosis/suspects.js';
import type { Instant } from '../../../model/time.js';
import type { Confidence } from '../../../model/verdict.js';
import type { ChangeLink, Diagnosis, Label, NoDiagnosis, NoLabel, NoRevert, ReplayedBreak } from './replayed-break.js';

export interface Tally {
  right: number;
  total: number;
}

export interface Miss extends Pick<Diagnosis, 'job' | 'test'> {
  project: string;
  firstFailure: PipelineLink;
  since: string;
}

type Suspect = Diagnosis['suspects'][number];

export interface SuspectScore extends Tally {
  /** By the first suspect's. `none` is where nobody was named. */
  byConfidence: Record<Confidence | 'none', Tally>;
  misses: (Miss & { suspect: Suspect | null; reverted: ChangeLink })[];
  /** A change was accused, and the break ended without any. A revert can never show this kind of mistake. */
  accusedInVain: (Miss & { suspect: Suspect })[];
  unscored: Partial<Record<NoDiagnosis | NoRevert, number>>;
}

export interface GuessScore extends Tally {
  byConfidence: Record<Confidence, Tally>;
  misses: (Miss & { guess: string; confidence: Confidence; label: string; incident: Label['incident'] })[];
  unscored: Partial<Record<NoDiagnosis | NoLabel, number>>;
}

export interface Score {
  breaks: number;
  stillFailing: number;
  /** Of those that ended. */
  secondsToFix: { median: number; p90: number; longest: number } | null;
  suspects: SuspectScore;
  guesses: GuessScore;
}

const none = (): Tally => ({ right: 0, total: 0 });

export function scoreBreaks(breaks: ReplayedBreak[]): Score {
  return {
    breaks: breaks.length,
    stillFailing: breaks.filter(({ fixedAt }) => fixedAt === null).length,
    secondsToFix: spreadOf(breaks.flatMap(({ since, fixedAt }) => (fixedAt === null ? [] : [fixedAt - since]))),
    suspects: scoreSuspects(breaks),
    guesses: scoreGuesses(breaks),
  };
}

function scoreSuspects(breaks: ReplayedBreak[]): SuspectScore {
  const byConfidence = { high: none(), medium: none(), low: none(), none: none() };
  const score: SuspectScore = { ...none(), byConfidence, misses: [], accusedInVain: [], unscored: {} };
  for (const each of breaks) {
    const { diagnosis, reverted } = each;
    if (typeof diagnosis === 'string') {
      countOne(score.unscored, diagnosis);
      continue;
    }
    const [suspect = null] = diagnosis.suspects;
    if (reverted === 'no_change' && suspect && suspect.confidence !== 'low')
      score.accusedInVain.push({ ...missOf(each, diagnosis), suspect });
    if (typeof reverted === 'string') countOne(score.unscored, reverted);
    else if (!tally(suspect?.url === reverted.url, score, byConfidence[suspect?.confidence ?? 'none']))
      score.misses.push({ ...missOf(each, diagnosis), suspect, reverted });
  }
  return score;
}

function scoreGuesses(breaks: ReplayedBreak[]): GuessScore {
  const byConfidence = { high: none(), medium: none(), low: none() };
  const score: GuessScore = { ...none(), byConfidence, misses: [], unscored: {} };
  for (const each of breaks) {
    const { diagnosis, label } = each;
    if (typeof diagnosis === 'string') countOne(score.unscored, diagnosis);
    else if (typeof label === 'string') countOne(score.unscored, label);
    else {
      const { rootCause: guess, confidence } = diagnosis;
      if (!tally(guess === label.cause, score, byConfidence[confidence]))
        score.misses.push({
          ...missOf(each, diagnosis),
          guess,
          confidence,
          label: label.cause,
          incident: label.incident,
        });
    }
  }
  return score;
}

function tally(right: boolean, ...tallies: Tally[]): boolean {
  for (const each of tallies) Object.assign(each, { right: each.right + Number(right), total: each.total + 1 });
  return right;
}

function countOne<Reason extends string>(counts: Partial<Record<Reason, number>>, reason: Reason): void {
  counts[reason] = (counts[reason] ?? 0) + 1;
}

function missOf({ project, firstFailure, since }: ReplayedBreak, { job, test }: Diagnosis): Miss {
  return { project, firstFailure, since: new Date(since).toISOString(), job, test };
}

function spreadOf(durations: Instant[]): Score['secondsToFix'] {
  const sorted = durations.map((ms) => Math.max(0, Math.round(ms / 1000))).sort((a, b) => a - b);
  const at = (index: number): number => sorted[index] ?? 0;
  const middle = (sorted.length - 1) / 2;
  if (sorted.length === 0) return null;
  const median = (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2;
  return { median, p90: at(Math.ceil(0.9 * sorted.length) - 1), longest: at(sorted.length - 1) };
}
