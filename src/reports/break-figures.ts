import { outagesAmong } from '../breaks/timeline/outages.js';
import type { BreakFacts, BreakRecord } from '../history/break-record.js';
import type { IncidentBreak, IncidentRecord } from '../history/incident-record.js';
import { groupedBy } from '../model/grouped.js';
import type { Period } from '../model/time.js';
import { CONFIDENCES, type Confidence } from '../model/verdict.js';
import { countsOf, type Spread, spreadOf } from './incident-figures.js';
import { outageKeyOf } from './outages.js';

/** Where a break is, for finding its project and its team. */
export type BreakPlace = Pick<IncidentBreak, 'projectPath' | 'file' | 'job' | 'owners'>;

/** A break, or all the breaks of one outage, which count as one. */
export interface CountedBreak {
  breaks: [BreakFacts, ...BreakFacts[]];
  places: BreakPlace[];
  outage: boolean;
}

export interface BreakFigures {
  total: number;
  outages: number;
  timeToFix: Spread | null;
  fixes: Record<'revert' | 'forward' | 'retry' | 'failing', number>;
  /** How often the reverted change had been the first suspect, by the confidence in it, highest first. */
  predictions: { confidence: Confidence; right: number; total: number }[];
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

const FIXES = { revert: 'revert', change: 'forward', retry: 'retry', same_commit: 'retry' } as const;

/**
 * The breaks that began in the period, each once. `recorded` are those that failed in it, with or without an incident.
 * A thread's word counts only for a break that is not among them, as in a run without a database.
 */
export function countedBreaks(
  period: Period,
  recorded: readonly BreakRecord[],
  told: readonly IncidentBreak[],
): CountedBreak[] {
  const toldOf = groupedBy(told, ({ breakId }) => breakId);
  const recordedPipelines = new Set(recorded.map(({ pipelineId }) => pipelineId));
  const all = [
    ...recorded
      .filter(({ since }) => since >= period.start)
      .map((facts) => ({ facts, key: facts, places: toldOf.get(facts.breakId) ?? [{ ...facts, owners: null }] })),
    ...[...toldOf.values()]
      .filter(([{ pipelineId }]) => !recordedPipelines.has(pipelineId ?? 0))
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

export function breakFigures(breaks: readonly CountedBreak[]): BreakFigures {
  const fixes = { revert: 0, forward: 0, retry: 0, failing: 0 };
  for (const each of breaks) fixes[fixOf(each)]++;
  const verdicts = breaks.flatMap((each) => each.breaks.find(({ predicted }) => predicted) ?? []);
  return {
    total: breaks.length,
    outages: breaks.filter(({ outage }) => outage).length,
    timeToFix: spreadOf(breaks.flatMap((each) => timeToFix(each) ?? [])),
    fixes,
    predictions: CONFIDENCES.toReversed().flatMap((confidence) => {
      const of = verdicts.filter(({ predictedConfidence }) => predictedConfidence === confidence);
      const right = of.filter(({ predicted }) => predicted === 'right').length;
      return of.length > 0 ? [{ confidence, right, total: of.length }] : [];
    }),
  };
}

function fixOf(broken: CountedBreak): keyof BreakFigures['fixes'] {
  if (timeToFix(broken) === null) return 'failing';
  // Whichever pipeline came next, no change fixed a transient failure.
  const [{ fixedBy, transientCause }] = broken.breaks;
  return transientCause && fixedBy !== 'revert' ? 'retry' : FIXES[fixedBy ?? 'change'];
}

function timeToFix({ breaks }: CountedBreak): number | null {
  if (breaks.some(({ fixedAt }) => fixedAt === null)) return null;
  const fixedAt = Math.max(...breaks.map((each) => each.fixedAt ?? 0));
  return Math.max(0, fixedAt - Math.min(...breaks.map(({ since }) => since)));
}

/** Most incidents first. One that spans two is under both, but an outage is nobody's. */
export function sharesOf(
  incidents: readonly IncidentRecord[],
  told: readonly IncidentBreak[],
  breaks: readonly CountedBreak[],
  nameOf: (place: BreakPlace) => string | null,
  alsoListed: string[] = [],
): Share[] {
  const ofOutages = new Set(breaks.flatMap((each) => (each.outage ? each.places : [])));
  const OUTAGE = Symbol('outage');
  const keysOf = (some: readonly BreakPlace[] = []): (string | symbol)[] => {
    const keys = new Set(some.flatMap((each) => (ofOutages.has(each) ? OUTAGE : nameOf(each) || [])));
    return keys.size > 0 ? [...keys] : [''];
  };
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
        name: typeof key === 'string' && key ? key : null,
        outage: key === OUTAGE,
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
