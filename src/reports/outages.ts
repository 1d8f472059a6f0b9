import type { IncidentRecord, OutageClue } from '../history/incident-record.js';
import { HOUR } from '../model/time.js';
import { groupedBy } from '../model/grouped.js';

/** A quiet project may stay red for days after the outage, and is no bridge to the next one. */
const LONGEST_REACH = 2 * HOUR;

/** The findings that have one transient cause in several projects at once, by outage. */
export function outagesAmong<Clue extends OutageClue>(findings: readonly Clue[]): Clue[][] {
  const spells: Clue[][] = [];
  for (const alike of groupedBy(findings, ({ transientCause }) => transientCause).values()) {
    let until = Number.NEGATIVE_INFINITY;
    for (const finding of alike.sort((a, b) => a.since - b.since)) {
      if (finding.since > until) spells.push([]);
      spells.at(-1)?.push(finding);
      until = Math.max(until, Math.min(finding.fixedAt ?? Number.POSITIVE_INFINITY, finding.since + LONGEST_REACH));
    }
  }
  return spells.filter((spell) => new Set(spell.map(({ brokenProjectId }) => brokenProjectId)).size > 1);
}

/** For each incident that is only a further report of an outage, the one that counts: the first that is labelled, else the first. */
export function countedWith(
  incidents: readonly IncidentRecord[],
  findings: readonly OutageClue[],
): Map<number, number> {
  const counted = new Map(incidents.flatMap((each) => (each.excused ? [] : [[each.iid, each]])));
  const findingsOf = groupedBy(findings, ({ iid }) => iid);
  const others = new Map<number, number>();
  for (const outage of outagesAmong(findings.filter(({ iid }) => counted.has(iid)))) {
    const [first, ...rest] = [...groupedBy(outage, ({ iid }) => iid)]
      .flatMap(([iid, own]) => (own.length === findingsOf.get(iid)?.length ? (counted.get(iid) ?? []) : []))
      .sort((a, b) => Number(a.cause === null) - Number(b.cause === null) || a.iid - b.iid);
    for (const { iid } of rest) others.set(iid, first?.iid ?? iid);
  }
  return others;
}
