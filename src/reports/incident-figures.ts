import type { IncidentRecord } from '../history/incident-record.js';
import { UNKNOWN_CAUSE } from '../model/root-cause.js';
import type { Period } from '../model/time.js';
import { CONFIDENCES, type Confidence } from '../model/verdict.js';

export interface Count {
  id: string;
  count: number;
}

/** In milliseconds. */
export interface Spread {
  median: number;
  p90: number;
}

export interface IncidentFigures {
  total: number;
  labelled: number;
  /** Null without incidents. */
  percentLabelled: number | null;
  /** Largest first, as are all the counts. */
  causes: Count[];
  categories: Count[];
  timeToLabel: Spread | null;
  timeToClose: Spread | null;
  /** How often people kept the guess that they saw, by its confidence, highest first. */
  agreement: { confidence: Confidence; kept: number; total: number }[];
  corrections: { guess: string; cause: string; count: number }[];
}

/** An incident belongs to the period in which it was opened. Duplicates and the like belong to none. */
export function openedIn(period: Period, incidents: readonly IncidentRecord[]): IncidentRecord[] {
  return incidents.filter(({ createdAt, excused }) => !excused && createdAt >= period.start && createdAt < period.end);
}

export function countsOf(ids: readonly (string | null)[]): Count[] {
  const counts = new Map<string, number>();
  for (const id of ids) if (id !== null) counts.set(id, (counts.get(id) ?? 0) + 1);
  return [...counts]
    .map(([id, count]) => ({ id, count }))
    .sort((a, b) => b.count - a.count || a.id.localeCompare(b.id));
}

/** A person chose the label with a guess before them. "I don't know" is no guess to keep or correct. */
export function judgesTheGuess({ cause, labelledByPerson, guess, guessSeen }: IncidentRecord): boolean {
  return cause !== null && labelledByPerson && guessSeen && guess !== UNKNOWN_CAUSE;
}

/** The summary and the dashboard both show these, which is why they agree. */
export function incidentFigures(incidents: readonly IncidentRecord[]): IncidentFigures {
  const labelled = incidents.filter(({ cause }) => cause !== null).length;
  const guessed = incidents.filter(judgesTheGuess);
  const corrections = countsOf(guessed.map(({ guess, cause }) => (guess === cause ? null : `${guess}\n${cause}`)));
  return {
    total: incidents.length,
    labelled,
    percentLabelled: incidents.length > 0 ? Math.round((100 * labelled) / incidents.length) : null,
    causes: countsOf(incidents.map(({ cause }) => cause)),
    categories: countsOf(incidents.map(({ category }) => category)),
    timeToLabel: timeUntil('labelledAt', incidents),
    timeToClose: timeUntil('closedAt', incidents),
    agreement: CONFIDENCES.toReversed().flatMap((confidence) => {
      const of = guessed.filter(({ guessConfidence }) => guessConfidence === confidence);
      return of.length > 0
        ? [{ confidence, kept: of.filter(({ guess, cause }) => guess === cause).length, total: of.length }]
        : [];
    }),
    corrections: corrections.map(({ id, count }) => {
      const [guess = '', cause = ''] = id.split('\n');
      return { guess, cause, count };
    }),
  };
}

function timeUntil(event: 'labelledAt' | 'closedAt', incidents: readonly IncidentRecord[]): Spread | null {
  return spreadOf(incidents.flatMap((each) => (each[event] === null ? [] : [each[event] - each.createdAt])));
}

/** The median is the middle value, or the mean of the middle two. The 90th percentile is by nearest rank. */
export function spreadOf(durations: number[]): Spread | null {
  const sorted = durations.map((duration) => Math.max(0, duration)).sort((a, b) => a - b);
  const at = (index: number): number => sorted[index] ?? 0;
  const middle = (sorted.length - 1) / 2;
  if (sorted.length === 0) return null;
  return { median: (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2, p90: at(Math.ceil(0.9 * sorted.length) - 1) };
}
