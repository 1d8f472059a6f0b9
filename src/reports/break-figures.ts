import { outagesAmong } from '../breaks/timeline/outages.js';
import type { BreakRecord, PlacedBreak } from '../history/break-record.js';
import type { IncidentBreak, IncidentRecord, ToldPlace } from '../history/incident-record.js';
import { type Located, NOBODY, OUTAGES } from '../history/teams.js';
import { groupedBy } from '../model/grouped.js';
import type { Period } from '../model/time.js';
import { CONFIDENCES, type Confidence } from '../model/verdict.js';
import { countsOf, type Spread, spreadOf } from './incident-figures.js';
import { outageKeyOf } from './outages.js';

/** Where a break is, for finding its project and its team. */
export type BreakPlace = Located & Pick<IncidentBreak, 'breakId'>;

/** The teams or projects that these places of one break or incident count for. */
export type Owners = (places?: readonly BreakPlace[]) => string[];

export const FIX_OUTCOMES = ['revert', 'forward', 'retry', 'failing'] as const;

type KnownBreak = BreakRecord | IncidentBreak;

/** A break, or all the breaks of one outage, which count as one. */
export interface CountedBreak {
  breaks: [KnownBreak, ...KnownBreak[]];
  places: BreakPlace[];
  outage: boolean;
}

export interface BreakFigures {
  total: number;
  outages: number;
  timeToFix: Spread | null;
  fixes: Record<(typeof FIX_OUTCOMES)[number], number>;
  /** How often the reverted change had been the first suspect, by the confidence in it, highest first. */
  foreseen: { confidence: Confidence; right: number; total: number }[];
}

/** What one project or team had. */
export interface Share extends Pick<BreakFigures, 'timeToFix'> {
  /** Null for the outages, and for the incidents that belong to none. */
  name: string | null;
  outage: boolean;
  incidents: number;
  unlabelled: number;
  breaks: number;
  leadingCause: string | null;
}

const FIXES = { revert: 'revert', change: 'forward', retry: 'retry', same_commit: 'retry', flake: 'retry' } as const;

/**
 * The breaks that began in the period, each once. `recorded` are those that failed in it, with or without an incident.
 * A thread's word counts only for a break that is not among them, as in a run without a database.
 */
export function countedBreaks(
  period: Period,
  recorded: readonly BreakRecord[],
  told: readonly IncidentBreak[],
): CountedBreak[] {
  const recordedIn = groupedBy(recorded, ({ pipelineId }) => pipelineId);
  const toldOf = groupedBy(told, (each) => recordedAs(each, recordedIn.get(each.pipelineId ?? 0) ?? []));
  const all = [
    ...recorded
      .filter(({ since }) => since >= period.start)
      .map((facts) => ({ facts, key: facts, places: toldOf.get(facts.breakId) ?? [placeOfRecord(facts)] })),
    ...[...toldOf.values()]
      .filter(([{ pipelineId }]) => !recordedIn.has(pipelineId ?? 0))
      .map((rows) => ({ facts: rows[0], key: outageKeyOf(rows[0]), places: rows })),
  ];
  const outages = outagesAmong<(typeof all)[number]>(all, ({ key }) => key);
  const outageOf = new Map(outages.flatMap((outage) => outage.map((each) => [each, outage])));
  return [...groupedBy(all, (each) => outageOf.get(each) ?? each).values()].map(([first, ...others]) => ({
    breaks: [first.facts, ...others.map(({ facts }) => facts)],
    places: [first, ...others].flatMap(({ places }): BreakPlace[] => places),
    outage: outageOf.has(first),
  }));
}

/** For a break that no thread tells of, and whose CODEOWNERS are therefore not known. */
export function placeOfRecord({ breakId, projectPath, file, job }: PlacedBreak): BreakPlace {
  return { breakId, projectPath, file, job, owners: null };
}

/** A finished thread keeps the id that its break had before an upgrade. `recorded` began in the same pipeline.
 * `followNewIds` does the same in the database. */
function recordedAs(told: IncidentBreak, recorded: BreakRecord[]): string {
  const same = (...fields: ('breakId' | 'test' | 'job')[]): BreakRecord | undefined =>
    recorded.find((each) => fields.every((field) => told[field] !== null && each[field] === told[field]));
  const best = same('test', 'breakId') ?? same('test', 'job') ?? same('breakId') ?? same('test') ?? same('job');
  return (best ?? recorded[0] ?? told).breakId;
}

export function breakFigures(breaks: readonly CountedBreak[]): BreakFigures {
  const fixes = { revert: 0, forward: 0, retry: 0, failing: 0 };
  for (const each of breaks) fixes[fixOf(each)]++;
  const verdicts = breaks.flatMap((each) => each.breaks.find(({ predicted }) => predicted) ?? []);
  return {
    total: breaks.length,
    outages: breaks.filter(({ outage }) => outage).length,
    timeToFix: spreadOf(breaks.flatMap((each) => timeToFix(each) ?? [])),
    fixes,
    foreseen: CONFIDENCES.toReversed().flatMap((confidence) => {
      const of = verdicts.filter(({ predictedConfidence }) => predictedConfidence === confidence);
      const right = of.filter(({ predicted }) => predicted === 'right').length;
      return of.length > 0 ? [{ confidence, right, total: of.length }] : [];
    }),
  };
}

export function fixOf(broken: CountedBreak): keyof BreakFigures['fixes'] {
  if (timeToFix(broken) === null) return 'failing';
  // Whichever pipeline came next, no change fixed a transient failure.
  const [{ fixedBy, transientCause }] = broken.breaks;
  return transientCause && fixedBy !== 'revert' ? 'retry' : FIXES[fixedBy ?? 'change'];
}

export function timeToFix({ breaks }: CountedBreak): number | null {
  if (breaks.some(({ fixedAt }) => fixedAt === null)) return null;
  const fixedAt = Math.max(...breaks.map((each) => each.fixedAt ?? 0));
  return Math.max(0, fixedAt - Math.min(...breaks.map(({ since }) => since)));
}

/** What spans two is under both, but an outage among these breaks is nobody's. */
export function ownersAmong(breaks: readonly CountedBreak[], nameOf: (place: Located) => string | null): Owners {
  const ofOutages = new Set(
    breaks.flatMap((each) => (each.outage ? [...each.breaks, ...each.places] : [])).map(({ breakId }) => breakId),
  );
  return (places = []) => {
    const names = new Set(places.flatMap((each) => (ofOutages.has(each.breakId) ? OUTAGES : nameOf(each) || [])));
    return names.size > 0 ? [...names] : [NOBODY];
  };
}

/** Most incidents first. */
export function sharesOf(
  incidents: readonly IncidentRecord[],
  told: readonly ToldPlace[],
  breaks: readonly CountedBreak[],
  keysOf: Owners,
  alsoListed: string[] = [],
): Share[] {
  const toldIn = groupedBy(told, ({ iid }) => iid);
  const incidentsBy = groupedBy(
    incidents.flatMap((incident) => keysOf(toldIn.get(incident.iid)).map((key) => ({ key, incident }))),
    ({ key }) => key,
  );
  const breaksBy = groupedBy(
    breaks.flatMap((broken) => keysOf(broken.places).map((key) => ({ key, broken }))),
    ({ key }) => key,
  );
  return [...new Set([...incidentsBy.keys(), ...breaksBy.keys(), ...alsoListed])]
    .map((key): Share => {
      const causes = incidentsBy.get(key)?.map(({ incident }) => incident.cause) ?? [];
      const own = breaksBy.get(key)?.map(({ broken }) => broken) ?? [];
      const times = own.flatMap((each) => timeToFix(each) ?? []);
      return {
        name: key === NOBODY || key === OUTAGES ? null : key,
        outage: key === OUTAGES,
        incidents: causes.length,
        unlabelled: causes.filter((cause) => cause === null).length,
        breaks: own.length,
        timeToFix: spreadOf(times),
        leadingCause: countsOf(causes)[0]?.id ?? null,
      };
    })
    .sort(
      (a, b) =>
        Number(a.name === null) - Number(b.name === null) ||
        b.incidents - a.incidents ||
        (a.name ?? '').localeCompare(b.name ?? ''),
    );
}
