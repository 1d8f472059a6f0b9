import type { IncidentBreak, IncidentRecord } from '../history/incident-record.js';
import { CONFIDENCES, type Confidence } from '../model/verdict.js';
import { groupedBy } from '../model/grouped.js';
import { countsOf, type Spread, spreadOf } from './incident-figures.js';
import { outagesAmong } from './outages.js';

/** A break as the reports count it: once, however many incidents tell of it and however many projects an outage hit. */
export interface CountedBreak {
  findings: [IncidentBreak, ...IncidentBreak[]];
  outage: boolean;
}

export interface BreakFigures {
  total: number;
  outages: number;
  timeToFix: Spread | null;
  fixes: Record<'revert' | 'forward' | 'retry' | 'failing', number>;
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

const FIXES = { revert: 'revert', change: 'forward', retry: 'retry', same_commit: 'retry' } as const;

export function countedBreaks(findings: readonly IncidentBreak[]): CountedBreak[] {
  const outageOf = new Map(outagesAmong(findings).flatMap((outage, number) => outage.map((each) => [each, number])));
  const inThreads = [...groupedBy(findings, ({ iid, breakNumber }) => `${iid} ${breakNumber}`).values()];
  const same = groupedBy(inThreads, ([lead]) => {
    if (outageOf.has(lead)) return `outage ${outageOf.get(lead)}`;
    return lead.pipelineId && [lead.pipelineId, lead.fixPipelineId, lead.transientCause, lead.suspectUrl].join();
  });
  return [...same.values()].map(([first, ...others]) => ({
    findings: [...first, ...others.flat()],
    outage: outageOf.has(first[0]),
  }));
}

export function breakFigures(breaks: readonly CountedBreak[]): BreakFigures {
  const fixes = { revert: 0, forward: 0, retry: 0, failing: 0 };
  for (const each of breaks) fixes[fixOf(each)]++;
  const verdicts = breaks.flatMap(({ findings }) => findings.find(({ foreseen }) => foreseen) ?? []);
  return {
    total: breaks.length,
    outages: breaks.filter(({ outage }) => outage).length,
    timeToFix: spreadOf(breaks.flatMap((each) => timeToFix(each) ?? [])),
    fixes,
    foreseen: CONFIDENCES.toReversed().flatMap((confidence) => {
      const of = verdicts.filter(({ foreseenConfidence }) => foreseenConfidence === confidence);
      const right = of.filter(({ foreseen }) => foreseen === 'right').length;
      return of.length > 0 ? [{ confidence, right, total: of.length }] : [];
    }),
  };
}

function fixOf(broken: CountedBreak): keyof BreakFigures['fixes'] {
  if (timeToFix(broken) === null) return 'failing';
  // Whichever pipeline came next, no change fixed a transient failure.
  const [{ fixedBy, transientCause }] = broken.findings;
  return transientCause && fixedBy !== 'revert' ? 'retry' : FIXES[fixedBy ?? 'change'];
}

function timeToFix({ findings }: CountedBreak): number | null {
  if (findings.some(({ fixedAt }) => fixedAt === null)) return null;
  const fixedAt = Math.max(...findings.map((each) => each.fixedAt ?? 0));
  return Math.max(0, fixedAt - Math.min(...findings.map(({ since }) => since)));
}

/** Most incidents first. One that spans two is under both, but an outage is nobody's. */
export function sharesOf(
  incidents: readonly IncidentRecord[],
  findings: readonly IncidentBreak[],
  nameOf: (finding: IncidentBreak) => string | null,
  alsoListed: string[] = [],
): Share[] {
  const breaks = countedBreaks(findings);
  const ofOutages = new Set(breaks.flatMap((each) => (each.outage ? each.findings : [])));
  const OUTAGE = Symbol('outage');
  const keysOf = (some: readonly IncidentBreak[] = []): (string | symbol)[] => {
    const keys = new Set(some.flatMap((each) => (ofOutages.has(each) ? OUTAGE : nameOf(each) || [])));
    return keys.size > 0 ? [...keys] : [''];
  };
  const findingsOf = groupedBy(findings, ({ iid }) => iid);
  const incidentsBy = groupedBy(
    incidents.flatMap((incident) => keysOf(findingsOf.get(incident.iid)).map((key) => ({ key, incident }))),
    ({ key }) => key,
  );
  const breaksBy = groupedBy(
    breaks.flatMap((broken) => keysOf(broken.findings).map((key) => ({ key, broken }))),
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
