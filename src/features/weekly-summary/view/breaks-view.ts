import type { TeamSettings } from '../../../config/team-settings.js';
import type { BreakRecord } from '../../../history/break-record.js';
import { teamFinder } from '../../../history/teams.js';
import { formatDuration, toTenths } from '../../../model/duration.js';
import { causeTitle, type LabelScheme } from '../../../model/root-cause.js';
import {
  type BreakFigures,
  breakFigures,
  countedBreaks,
  ownersAmong,
  type Share,
  sharesOf,
} from '../../../reports/break-figures.js';
import type { Spread } from '../../../reports/incident-figures.js';
import type { WeeklyFigures } from '../../../reports/weekly-figures.js';

const MOST_SHARES = 20;

export type SpreadView = Record<keyof Spread, string> | null;

export interface SharesView {
  rows: (Omit<Share, 'timeToFix'> & { timeToFix: SpreadView; redHours: number | null })[];
  more: number;
}

export interface BreaksView {
  breaks: Omit<BreakFigures, 'timeToFix'> & { timeToFix: SpreadView };
  /** Null with a single project. */
  projects: SharesView | null;
  /** Null where no team is known. */
  teams: SharesView | null;
}

export function spreadView(spread: Spread | null): SpreadView {
  return spread && { median: formatDuration(spread.median), p90: formatDuration(spread.p90) };
}

/** `redHours` is by the project's path. */
export function breaksView(
  { incidents, breaks: told, trend }: WeeklyFigures,
  recorded: BreakRecord[],
  redHours: ReadonlyMap<string, number>,
  scheme: LabelScheme,
  teams: TeamSettings,
): BreaksView {
  const breaks = countedBreaks(trend.at(-1)?.week ?? { start: 0, end: 0 }, recorded, told);
  const figures = breakFigures(breaks);
  const view = (shares: Share[], hours?: typeof redHours): SharesView => ({
    rows: shares.slice(0, MOST_SHARES).map((share) => ({
      ...share,
      timeToFix: spreadView(share.timeToFix),
      leadingCause: share.leadingCause && causeTitle(scheme, share.leadingCause),
      redHours: share.name && hours?.has(share.name) ? toTenths(hours.get(share.name) ?? 0) : null,
    })),
    more: Math.max(0, shares.length - MOST_SHARES),
  });
  const paths = new Set([
    ...breaks.flatMap(({ places }) => places.map(({ projectPath }) => projectPath)),
    ...redHours.keys(),
  ]);
  const projectsOf = ownersAmong(breaks, ({ projectPath }) => projectPath);
  const byProject = sharesOf(incidents, told, breaks, projectsOf, [...redHours.keys()]);
  const byTeam = sharesOf(incidents, told, breaks, ownersAmong(breaks, teamFinder(teams)));
  return {
    breaks: { ...figures, timeToFix: spreadView(figures.timeToFix) },
    projects: paths.size > 1 ? view(byProject, redHours) : null,
    teams: byTeam.some(({ name }) => name) ? view(byTeam) : null,
  };
}
