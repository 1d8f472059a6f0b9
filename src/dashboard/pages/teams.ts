import { NOBODY, OUTAGES } from '../../history/teams.js';
import { formatDuration } from '../../model/duration.js';
import { causeTitle } from '../../model/root-cause.js';
import { breakFigures, type Share, sharesOf } from '../../reports/break-figures.js';
import { type Page, type PageRequest, tabsOf } from '../page.js';
import { Selected, unplacedNote } from '../selected.js';
import type { Query } from '../selection.js';
import { tableOf } from '../table.js';

const BY_TIME_TO_FIX: Query = { fix: 'fixed', sort: 'duration' };

const duration = (ms?: number): string | null => (ms === undefined ? null : formatDuration(ms));
const keyOf = ({ name, outage }: Share): string => name ?? (outage ? OUTAGES : NOBODY);

export const teams: Page = async (request) => {
  const { link, query } = request.selection;
  const { kind, tabs } = tabsOf(request, { team: 'By team', project: 'By project' });
  const selected = new Selected(request);
  const { counted, unplaced } = await selected.incidents();
  const breaks = await selected.begunBreaks();
  const { total, timeToFix, fixes } = breakFigures(breaks);
  // Another team's row would have only what it shares with the selected one.
  const shares = sharesOf(counted, await selected.told(), breaks, (await selected.owners())[kind]).filter(
    (each) => kind === 'project' || !query.team || keyOf(each) === query.team,
  );
  const { rows, table } = tableOf(
    request,
    shares,
    [
      { name: kind === 'team' ? 'Team' : 'Project', sort: 'name', by: ({ name }) => name },
      { name: 'Incidents', sort: 'incidents', type: 'number', by: ({ incidents }) => incidents },
      { name: 'Unlabelled', sort: 'unlabelled', type: 'number', by: ({ unlabelled }) => unlabelled },
      { name: 'Breaks', sort: 'breaks', type: 'number', by: ({ breaks }) => breaks },
      { name: 'Median to fix', sort: 'median', type: 'number', by: (each) => each.timeToFix?.median },
      { name: '90th percentile', sort: 'p90', type: 'number', by: (each) => each.timeToFix?.p90 },
      { name: 'Leading cause', sort: 'cause', by: ({ leadingCause }) => leadingCause },
    ],
    'incidents',
  );
  const card = (name: string, value: unknown, rows: Query, note?: string | null): object => ({
    ...{ name, value, note },
    href: link('breaks', { kind: 'began', share: query.share, ...rows }),
  });
  const p90 = duration(timeToFix?.p90);
  return {
    heading: 'Who needs help',
    kind,
    tabs,
    noTeams: kind === 'team' && request.teams.length === 0,
    unplaced: unplacedNote(request, unplaced),
    cards: [
      card('Breaks', total, {}, 'began in the period'),
      card('Median time to fix', duration(timeToFix?.median), BY_TIME_TO_FIX, p90 && `${p90} at the 90th percentile`),
      card('Fixed forward', fixes.forward, { fix: 'forward' }),
      card('Reverted', fixes.revert, { fix: 'revert' }),
      card('Passed on a retry', fixes.retry, { fix: 'retry' }, 'or once the cause had gone'),
      card('Not fixed', fixes.failing, { fix: 'failing' }),
    ],
    rows: rows.map((share) => shareRow(request, share, kind)),
    table,
  };
};

function shareRow({ selection: { link, query }, scheme }: PageRequest, share: Share, kind: 'team' | 'project'): object {
  const { name, outage, incidents, unlabelled, breaks, timeToFix, leadingCause } = share;
  const own: Query = kind === 'team' ? { team: keyOf(share), share: query.share } : { share: keyOf(share) };
  const toIncidents = (rows: Query = {}): string => link('incidents', { ...own, ...rows });
  const toBreaks = (rows: Query = {}): string => link('breaks', { kind: 'began', ...own, ...rows });
  return {
    name: name ?? (outage ? 'Outages' : `No ${kind}`),
    href: incidents > 0 ? toIncidents() : toBreaks(),
    figures: [
      { column: 'Incidents', value: incidents, href: toIncidents() },
      { column: 'Unlabelled', value: unlabelled, href: toIncidents({ unlabelled: '1' }) },
      { column: 'Breaks', value: breaks, href: toBreaks() },
      { column: 'Median to fix', value: duration(timeToFix?.median), href: toBreaks(BY_TIME_TO_FIX) },
      { column: '90th percentile', value: duration(timeToFix?.p90), href: toBreaks(BY_TIME_TO_FIX) },
    ],
    leadingCause: leadingCause && {
      title: causeTitle(scheme, leadingCause),
      href: toIncidents({ cause: leadingCause }),
    },
  };
}
