import type { EarlierBreak } from '../history/break-record.js';
import type { FollowUpRecord, IncidentRecord, RepeatClue } from '../history/incident-record.js';
import { groupedBy } from '../model/grouped.js';
import { DAY } from '../model/time.js';

/** How far back an incident can be repeated. */
export const REPEAT_WINDOW = 84 * DAY;

export interface Repeat {
  incident: IncidentRecord;
  /** The incident's own break. */
  broken: RepeatClue;
  same: 'failure' | 'gap';
  /** The newest earlier one that has a follow-up, else the newest. */
  earlier: IncidentRecord;
  followUps: FollowUpRecord[];
  /** How many earlier incidents there are. */
  times: number;
}

export interface IncidentDetails {
  incidents: readonly IncidentRecord[];
  breaks: readonly RepeatClue[];
  followUps: readonly FollowUpRecord[];
}

/** What a break has in common with its repeats, of either kind. */
export function repeatKey(broken: RepeatClue, same: Repeat['same']): string | null {
  const { brokenProjectId, clusterId, checkGap, job } = broken;
  if (same === 'failure') return clusterId && `${brokenProjectId} ${clusterId}`;
  return checkGap && job && `${brokenProjectId} ${checkGap} ${job}`;
}

/** What is compared of a break. The comparisons are many, and run far faster on small objects. */
type Timing = Pick<RepeatClue, 'iid' | 'openedAt' | 'pipelineId' | 'since' | 'fixedAt' | 'suspectUrl'>;

function timingOf({ iid, openedAt, pipelineId, since, fixedAt, suspectUrl }: RepeatClue): Timing {
  return { iid, openedAt, pipelineId, since, fixedAt, suspectUrl };
}

/** Another incident about the very same break is a duplicate, and no repeat. */
function isAnotherBreak(earlier: Timing, later: Timing, same: Repeat['same']): boolean {
  if (earlier.pipelineId !== null && earlier.pipelineId === later.pipelineId) return false;
  if (earlier.fixedAt !== null && earlier.fixedAt <= later.since) return true;
  return (
    same === 'gap' &&
    earlier.suspectUrl !== null &&
    later.suspectUrl !== null &&
    earlier.suspectUrl !== later.suspectUrl
  );
}

/** Each once. `alike` is newest first, and so is the result. */
function incidentsBefore(later: Timing, alike: Timing[], same: Repeat['same']): number[] {
  const iids: number[] = [];
  for (const earlier of alike) {
    if (earlier.iid >= later.iid || earlier.openedAt < later.openedAt - REPEAT_WINDOW) continue;
    if (earlier.iid !== iids.at(-1) && isAnotherBreak(earlier, later, same)) iids.push(earlier.iid);
  }
  return iids;
}

/** Those of the incidents that repeat one of the known ones. A confidential one is never named. */
export function repeatsAmong(incidents: readonly IncidentRecord[], known: IncidentDetails): Repeat[] {
  const nameable = new Map(
    known.incidents.flatMap((each) => (each.confidential || each.excused ? [] : [[each.iid, each]])),
  );
  const candidates = known.breaks.filter(({ iid }) => nameable.has(iid)).sort((a, b) => b.iid - a.iid);
  const byKey = (same: Repeat['same']): Map<string, Timing[]> =>
    new Map(
      [...groupedBy(candidates, (each) => repeatKey(each, same))].map(([key, some]) => [key, some.map(timingOf)]),
    );
  const alike = { failure: byKey('failure'), gap: byKey('gap') };
  const breaksIn = groupedBy(known.breaks, ({ iid }) => iid);
  const followUpsOf = groupedBy(known.followUps, ({ incidentIid }) => incidentIid);

  const repeatOf = (incident: IncidentRecord): Repeat[] => {
    for (const broken of breaksIn.get(incident.iid) ?? []) {
      for (const same of ['failure', 'gap'] as const) {
        const iids = incidentsBefore(timingOf(broken), alike[same].get(repeatKey(broken, same) ?? '') ?? [], same);
        const earlier = nameable.get(iids.find((iid) => followUpsOf.has(iid)) ?? iids[0] ?? 0);
        if (earlier)
          return [
            { incident, broken, same, earlier, followUps: followUpsOf.get(earlier.iid) ?? [], times: iids.length },
          ];
      }
    }
    return [];
  };
  return incidents.flatMap(repeatOf);
}

/** The latest of `fixed`, which are newest first, that failed in the same test or job with the same error, and was over by then. */
export function repeatedBreak(
  later: EarlierBreak,
  fixed: readonly EarlierBreak[],
  errorOf: (each: EarlierBreak) => string | null,
): EarlierBreak | undefined {
  const error = errorOf(later);
  return fixed.find(
    (earlier) =>
      earlier.projectId === later.projectId &&
      (earlier.test ?? earlier.job) === (later.test ?? later.job) &&
      earlier.since < later.since &&
      earlier.since >= later.since - REPEAT_WINDOW &&
      earlier.fixedAt !== null &&
      earlier.fixedAt <= later.since &&
      error !== null &&
      errorOf(earlier) === error,
  );
}
