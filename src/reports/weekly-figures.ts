import type { RootCause } from '../model/root-cause.js';
import type { Instant } from '../model/time.js';
import { isWithin, type Week } from './week.js';

export interface CountedIncident {
  createdAt: Instant;
  confidential: boolean;
  /** Null while unlabelled. */
  cause: RootCause | null;
}

export interface WeekCounts {
  total: number;
  labelled: number;
}

export interface CauseCount {
  cause: RootCause;
  count: number;
  previous: number;
}

export interface Unlabelled<Incident> {
  listed: Incident[];
  /** Including those that are not listed. */
  count: number;
  confidential: number;
}

export interface WeeklyFigures<Incident> {
  week: Week;
  previousWeek: Week;
  current: WeekCounts;
  previous: WeekCounts;
  /** Largest first. */
  causes: CauseCount[];
  unlabelled: Unlabelled<Incident>;
  backlog: Unlabelled<Incident>;
}

/** More rows than this would make the summary a chore to open. */
const WEEK_LIMIT = 100;

/** An incident belongs to the week in which it was opened. */
export function weeklyFigures<Incident extends CountedIncident>(
  incidents: Incident[],
  week: Week,
  previousWeek: Week,
  backlogLimit: number,
): WeeklyFigures<Incident> {
  const current = incidents.filter((incident) => isWithin(week, incident.createdAt));
  const previous = incidents.filter((incident) => isWithin(previousWeek, incident.createdAt));
  const older = incidents.filter((incident) => incident.createdAt < week.start);
  return {
    week,
    previousWeek,
    current: countsOf(current),
    previous: countsOf(previous),
    causes: countCauses(current, previous),
    unlabelled: unlabelledAmong(current, WEEK_LIMIT),
    backlog: unlabelledAmong(older, backlogLimit),
  };
}

function countsOf(incidents: CountedIncident[]): WeekCounts {
  return { total: incidents.length, labelled: incidents.filter((incident) => incident.cause).length };
}

function countCauses(current: CountedIncident[], previous: CountedIncident[]): CauseCount[] {
  const causes = new Map([...current, ...previous].flatMap(({ cause }) => (cause ? [[cause.id, cause]] : [])));
  const countIn = (incidents: CountedIncident[], id: string): number =>
    incidents.filter((incident) => incident.cause?.id === id).length;
  return [...causes.values()]
    .map((cause) => ({ cause, count: countIn(current, cause.id), previous: countIn(previous, cause.id) }))
    .sort((a, b) => b.count - a.count || b.previous - a.previous || a.cause.id.localeCompare(b.cause.id));
}

/** Newest first, since those are the ones that somebody still remembers. */
function unlabelledAmong<Incident extends CountedIncident>(incidents: Incident[], limit: number): Unlabelled<Incident> {
  const unlabelled = incidents.filter((incident) => !incident.cause);
  const visible = unlabelled.filter((incident) => !incident.confidential).sort((a, b) => b.createdAt - a.createdAt);
  return {
    listed: visible.slice(0, limit),
    count: unlabelled.length,
    confidential: unlabelled.length - visible.length,
  };
}
