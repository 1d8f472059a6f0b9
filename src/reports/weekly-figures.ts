import type { IncidentBreak, IncidentRecord } from '../history/incident-record.js';
import { type IncidentFigures, incidentFigures, openedIn } from './incident-figures.js';
import { countedWith } from './outages.js';
import type { IncidentDetails } from './repeats.js';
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
  /** An outage is among them once. */
  incidents: IncidentRecord[];
  /** Those of the week's incidents. */
  breaks: IncidentBreak[];
  /** Of the twelve weeks, with the follow-ups of any time. */
  known: WeeklyDetails & Pick<IncidentDetails, 'incidents'>;
  unlabelled: Listing;
  backlog: Listing;
}

export interface WeeklyDetails extends Pick<IncidentDetails, 'followUps'> {
  breaks: IncidentBreak[];
}

export function weeklyFigures(
  reported: IncidentRecord[],
  week: Week,
  zone: string,
  backlogLimit: number,
  details: WeeklyDetails = { breaks: [], followUps: [] },
): WeeklyFigures {
  const ofOutages = countedWith(reported, details.breaks);
  const all = reported.filter(({ iid }) => !ofOutages.has(iid));
  const ofTheWeek = new Set(openedIn(week, reported).map(({ iid }) => iid));
  const incidents = openedIn(week, all);
  const weeks = weeksUpTo(week, TREND_WEEKS, zone);
  const unlabelled = all.filter(({ cause }) => cause === null);
  return {
    trend: weeks.map((each) => ({ week: each, figures: incidentFigures(openedIn(each, all)) })),
    incidents,
    breaks: details.breaks.filter(({ iid }) => ofTheWeek.has(iid)),
    known: { ...details, incidents: openedIn({ start: weeks[0]?.start ?? week.start, end: week.end }, all) },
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
