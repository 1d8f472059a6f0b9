import { type OutageKey, outagesAmong } from '../breaks/timeline/outages.js';
import type { IncidentRecord, OutageClue } from '../history/incident-record.js';
import { groupedBy } from '../model/grouped.js';

/** A thread does not tell when its break last failed. */
export function outageKeyOf({ brokenProjectId, transientCause, since, fixedAt }: Omit<OutageClue, 'iid'>): OutageKey {
  return { projectId: brokenProjectId, transientCause, since, lastFailedAt: since, fixedAt };
}

/** For each incident that is only a further report of an outage, the one that counts: the first that is labelled, else the first. */
export function countedWith(incidents: readonly IncidentRecord[], breaks: readonly OutageClue[]): Map<number, number> {
  const counted = new Map(incidents.flatMap((each) => (each.excused ? [] : [[each.iid, each]])));
  const breaksOf = groupedBy(breaks, ({ iid }) => iid);
  const others = new Map<number, number>();
  for (const outage of outagesAmong(
    breaks.filter(({ iid }) => counted.has(iid)),
    outageKeyOf,
  )) {
    const [first, ...rest] = [...groupedBy(outage, ({ iid }) => iid)]
      .flatMap(([iid, own]) => (own.length === breaksOf.get(iid)?.length ? (counted.get(iid) ?? []) : []))
      .sort((a, b) => Number(a.cause === null) - Number(b.cause === null) || a.iid - b.iid);
    for (const { iid } of rest) others.set(iid, first?.iid ?? iid);
  }
  return others;
}
