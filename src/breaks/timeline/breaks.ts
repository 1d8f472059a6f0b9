import { hash } from 'node:crypto';
import { groupedBy } from '../../model/grouped.js';
import type { Redacted } from '../../model/redacted.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import { transientCauseOf } from './outages.js';
import type { Occurrence } from './shows-absent.js';
import { failedAt, type Streak } from './streaks.js';

/** Failures of a branch that began in the same pipeline, and that no evidence parts. */
export interface Break {
  id: string;
  streaks: [Streak, ...Streak[]];
}

/** What decides which break a failure belongs to. */
export interface BreakKey {
  /** The ids of the pipelines in which it began and ended. */
  began: number;
  ended: number | null;
  /** The trouble with a runner or a service that it is put down to. */
  environment: string | null;
  /** The address of the change that it is put down to. */
  accused: string | null;
}

/** The one rule for a break. A failure that accuses nobody stays with the first that does. */
export function groupIntoBreaks<Item>(items: readonly Item[], keyOf: (item: Item) => BreakKey): [Item, ...Item[]][] {
  const together = groupedBy(items, (item) => {
    const { began, ended, environment } = keyOf(item);
    return [began, ended, environment].join();
  });
  return [...together.values()].flatMap((some) => {
    const first = some.map((item) => keyOf(item).accused).find(Boolean) ?? 'nobody';
    return [...groupedBy(some, (item) => keyOf(item).accused ?? first).values()];
  });
}

export function breaksOf(
  streaks: readonly Streak[],
  accusedOf: (streak: Streak) => string | null = () => null,
): Break[] {
  const keyOf = (streak: Streak): BreakKey => {
    const { pipeline, attempt } = streak.first;
    return {
      began: pipeline.id,
      ended: streak.fix?.pipeline.id ?? null,
      // By the log alone, so that a break keeps its id when it turns out to be lasting.
      environment:
        transientCauseOf(attempt.verdict) ?? (blamesEnvironment(attempt.verdict) ? attempt.verdict.category : null),
      accused: accusedOf(streak),
    };
  };
  return groupIntoBreaks(streaks, keyOf).map((own) => ({ id: failureId(earliestOf(own)), streaks: own }));
}

/** A break has the id of its first failure, so jobs that fail later in the pipeline do not change it. */
export function failureId({ pipeline, attempt, failure }: Occurrence): string {
  return `${pipeline.id}-${hash('sha256', `${attempt.job.id} ${failure.signature}`).slice(0, 6)}`;
}

/** Its failures in the pipeline where it began. */
export function firstFailuresOf({ streaks }: Pick<Break, 'streaks'>): Occurrence[] {
  return streaks.flatMap(({ first, occurrences }) => occurrences.filter(({ pipeline }) => pipeline === first.pipeline));
}

/** What still fails, by each job's latest finished run. Of a fixed break, what failed where it began. */
export function presentFailuresOf({ streaks }: Pick<Break, 'streaks'>): Occurrence[] {
  const all = streaks[0].fix ? [] : streaks.flatMap(({ occurrences }) => occurrences);
  const latest = new Map<string, number>();
  for (const { job, pipeline } of all)
    if (pipeline.failed[job]?.finished) latest.set(job, Math.max(pipeline.id, latest.get(job) ?? 0));
  const present = all.filter(({ job, pipeline }) => pipeline.id === latest.get(job));
  return present.length > 0 ? present : firstFailuresOf({ streaks });
}

/** The lead's test or, once that has been mended, another that fails with its error. */
export function namedTestOf({ first: { failure } }: Streak, present: Occurrence[]): Redacted | null {
  const alike = present.map((each) => each.failure).filter(({ error }) => error === failure.error);
  const named = alike.some(({ signature }) => signature === failure.signature) ? failure : (alike[0] ?? failure);
  return (failure.test && (named.test ?? failure.test).id) ?? null;
}

function earliestOf(streaks: Break['streaks']): Occurrence {
  const isBefore = (a: Occurrence, b: Occurrence): boolean =>
    (failedAt(a) - failedAt(b) ||
      a.attempt.job.id - b.attempt.job.id ||
      Number(a.failure.signature > b.failure.signature) - 0.5) < 0;
  return firstFailuresOf({ streaks }).reduce((first, each) => (isBefore(each, first) ? each : first));
}

/** Tests of different files can fail with one error and have different culprits. The first piece takes those beyond `most`. */
export function splitByFile(streak: Streak, most: number): Streak[] {
  const firsts = firstFailuresOf({ streaks: [streak] });
  const placeOf = ({ failure }: Occurrence): string => failure.file ?? failure.signature;
  const places = [...new Set(firsts.map(placeOf))].slice(0, most);
  if (places.length === 1) return [streak];
  const pieces = new Map(firsts.map((each) => [each.failure.signature, places.indexOf(placeOf(each))]));
  const byPiece = groupedBy(streak.occurrences, ({ failure }) => `${Math.max(0, pieces.get(failure.signature) ?? 0)}`);
  return [...byPiece.values()].map((occurrences) => ({ ...streak, first: occurrences[0], occurrences }));
}
