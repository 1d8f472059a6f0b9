import type { FindingRecord, FollowUpRecord, IncidentRecord } from '../history/incident-record.js';
import { DAY } from '../model/time.js';
import { groupedBy } from './grouped.js';

/** How far back an incident can be repeated. */
export const REPEAT_WINDOW = 84 * DAY;

export interface Repeat {
  incident: IncidentRecord;
  /** The incident's own finding. */
  finding: FindingRecord;
  same: 'failure' | 'gap';
  /** The newest earlier one that has a follow-up, else the newest. */
  earlier: IncidentRecord;
  followUps: FollowUpRecord[];
  /** How many earlier incidents there are. */
  times: number;
}

export interface IncidentDetails {
  incidents: readonly IncidentRecord[];
  findings: readonly FindingRecord[];
  followUps: readonly FollowUpRecord[];
}

/** What a finding has in common with its repeats, of either kind. */
export function repeatKey(finding: FindingRecord, same: Repeat['same']): string | null {
  const { brokenProjectId, clusterId, gap, job } = finding;
  if (same === 'failure') return clusterId && `${brokenProjectId} ${clusterId}`;
  return gap && job && `${brokenProjectId} ${gap} ${job}`;
}

/** Another incident about the very same break is a duplicate, and no repeat. */
function cameBefore(earlier: FindingRecord, later: FindingRecord, same: Repeat['same']): boolean {
  if (earlier.iid >= later.iid || earlier.openedAt < later.openedAt - REPEAT_WINDOW) return false;
  if (earlier.pipelineId !== null && earlier.pipelineId === later.pipelineId) return false;
  if (earlier.fixedAt !== null && earlier.fixedAt <= later.since) return true;
  return (
    same === 'gap' &&
    earlier.suspectUrl !== null &&
    later.suspectUrl !== null &&
    earlier.suspectUrl !== later.suspectUrl
  );
}

/** Those of the incidents that repeat one of the known ones. A confidential one is never named. */
export function repeatsAmong(incidents: readonly IncidentRecord[], known: IncidentDetails): Repeat[] {
  const nameable = new Map(
    known.incidents.flatMap((each) => (each.confidential || each.excused ? [] : [[each.iid, each]])),
  );
  const candidates = known.findings.filter(({ iid }) => nameable.has(iid)).sort((a, b) => b.iid - a.iid);
  const alike = {
    failure: groupedBy(candidates, (each) => repeatKey(each, 'failure')),
    gap: groupedBy(candidates, (each) => repeatKey(each, 'gap')),
  };
  const findingsOf = groupedBy(known.findings, ({ iid }) => iid);
  const followUpsOf = groupedBy(known.followUps, ({ incidentIid }) => incidentIid);

  const repeatOf = (incident: IncidentRecord): Repeat[] => {
    for (const finding of findingsOf.get(incident.iid) ?? []) {
      for (const same of ['failure', 'gap'] as const) {
        const before = alike[same]
          .get(repeatKey(finding, same) ?? '')
          ?.filter((each) => cameBefore(each, finding, same));
        const iids = [...new Set(before?.map(({ iid }) => iid))];
        const earlier = nameable.get(iids.find((iid) => followUpsOf.has(iid)) ?? iids[0] ?? 0);
        if (earlier)
          return [
            { incident, finding, same, earlier, followUps: followUpsOf.get(earlier.iid) ?? [], times: iids.length },
          ];
      }
    }
    return [];
  };
  return incidents.flatMap(repeatOf);
}
