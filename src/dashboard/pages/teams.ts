import { formatDuration } from '../../model/duration.js';
import { causeTitle } from '../../model/root-cause.js';
import { breakFigures, countedBreaks, sharesOf } from '../../reports/break-figures.js';
import { teamFinder } from '../../reports/teams.js';
import { type Page, tabsOf } from '../page.js';
import { breaksIn, selectedIncidents, unplacedNote } from '../selected-incidents.js';
import { tableOf } from '../table.js';

export const teams: Page = async (request) => {
  const { selection, config, scheme } = request;
  const { period, link } = selection;
  const { kind, tabs } = tabsOf(request, { team: 'By team', project: 'By project' });
  const { all, counted, unplaced } = await selectedIncidents(request, period);
  const told = await breaksIn(request, all);
  const breaks = countedBreaks(period, await request.store.breaks.during(request.filter), told);
  const { total, timeToFix, fixes } = breakFigures(breaks);
  const shares = sharesOf(
    counted,
    told,
    breaks,
    kind === 'team' ? teamFinder(config.teams) : (each) => each.projectPath,
  );
  const duration = (ms?: number): string | null => (ms === undefined ? null : formatDuration(ms));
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
  return {
    heading: 'Who needs help',
    kind,
    tabs,
    noTeams: kind === 'team' && shares.every(({ name }) => name === null),
    unplaced: unplacedNote(request, unplaced),
    ...{ total, fixes, median: duration(timeToFix?.median), p90: duration(timeToFix?.p90), breaksHref: link('breaks') },
    rows: rows.map((share) => ({
      ...share,
      href: share.name && link('incidents', { [kind]: share.name }),
      median: duration(share.timeToFix?.median),
      p90: duration(share.timeToFix?.p90),
      leadingCause: share.leadingCause && causeTitle(scheme, share.leadingCause),
    })),
    table,
  };
};
