import type { IncidentRecord } from '../history/incident-record.js';
import { type IncidentFigures, incidentFigures, openedIn } from './incident-figures.js';
import { type Week, weeksUpTo } from './week.js';

export const TREND_WEEKS = 12;
/** More rows than this would make the summary a chore to open. */
const WEEK_LIMIT = 100;

/** Some incidents to list, and how many there are in all. */
export interface Listing {
  listed: IncidentRecord[];
  count: number;
  confidential: number;
}

export interface WeeklyFigures {
  /** Oldest first, ending in the week itself. */
  trend: { week: Week; figures: IncidentFigures }[];
  incidents: IncidentRecord[];
  unlabelled: Listing;
  backlog: Listing;
}

export function weeklyFigures(all: IncidentRecord[], week: Week, zone: string, backlogLimit: number): WeeklyFigures {
  const incidents = openedIn(week, all);
  const weeks = weeksUpTo(week, TREND_WEEKS, zone);
  const unlabelled = all.filter(({ cause }) => cause === null);
  return {
    trend: weeks.map((each) => ({ week: each, figures: incidentFigures(openedIn(each, all)) })),
    incidents,
    unlabelled: listingOf(openedIn(week, unlabelled)),
    backlog: listingOf(openedIn({ start: Number.NEGATIVE_INFINITY, end: week.start }, unlabelled), backlogLimit),
  };
}

/** Newest first, since those are the ones that somebody still remembers. Confidential ones are only counted. */
export function listingOf(incidents: IncidentRecord[], limit: number = WEEK_LIMIT): Listing {
  const visible = incidents
    .filter(({ confidential }) => !confidential)
    .sort((a, b) => b.createdAt - a.createdAt || b.iid - a.iid);
  return { listed: visible.slice(0, limit), count: incidents.length, confidential: incidents.length - visible.length };
}
