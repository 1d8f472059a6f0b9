import { SEARCH_LENGTH } from '../history/search/search.js';
import { NOBODY, OUTAGES } from '../history/teams.js';
import type { PageRequest } from './page.js';
import { type PageName, pathOf } from './page-names.js';
import { DEFAULT_PERIOD, PERIODS } from './selection.js';

const NAVIGATION: [name: string, page: PageName, ...alsoCovers: PageName[]][] = [
  ['Overview', 'overview'],
  ['Breaks', 'breaks', 'red', 'break'],
  ['Incidents', 'incidents'],
  ['Follow-ups', 'follow-ups'],
  ['Teams', 'teams'],
  ['Clusters', 'clusters', 'cluster'],
  ['Flaky tests', 'flaky'],
  ['Quarantine', 'quarantine'],
];
const NO_TEAMS = new Map([
  [NOBODY, 'No team'],
  [OUTAGES, 'Outages'],
]);

function fieldsOf(values: object): object[] {
  return Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [{ name, value }]));
}

/** What every page has: the navigation, the search, the filters, and what to say when those let nothing through. */
export async function frameOf(request: PageRequest, shown: PageName): Promise<object> {
  const { store, selection, projects, teams, filter, here, config } = request;
  const { link, title, root, readable } = selection;
  const { period, project, branch, team, page: _page, ...kept } = selection.query;
  const knowsBranch = !branch || (await store.places.hasBranch(selection.place));
  const knowsTeam = !team || teams.includes(team) || NO_TEAMS.has(team);
  const whose = team === NOBODY ? 'for no team' : team === OUTAGES ? 'for outages' : `for the team ${team}`;
  const where = [project && `in ${project}`, branch && `on the branch ${branch}`, team && whose].filter(Boolean);
  return {
    navigation: NAVIGATION.map(([name, ...pages]) => ({
      name,
      href: link(pathOf(pages[0])),
      current: pages.includes(shown),
    })),
    search: { text: kept.q, length: SEARCH_LENGTH, kept: fieldsOf({ period, project, branch, team }) },
    filters: {
      action: root + pathOf(shown),
      periods: Object.entries({ ...PERIODS, [period ?? DEFAULT_PERIOD]: title }).map(([value, name]) => ({
        value,
        name,
        current: name === title,
      })),
      projects: projects.map(({ path }) => ({ value: path, current: path === project })),
      teams: [...new Set([...teams, ...(teams.length > 0 ? NO_TEAMS.keys() : []), ...(team ? [team] : [])])].map(
        (value) => ({ value, name: NO_TEAMS.get(value) ?? value, current: value === team }),
      ),
      branch,
      onlyOutages: team === OUTAGES,
      kept: fieldsOf(kept),
      where: where.map((words) => ` ${words}`).join(''),
      withoutThem: where.length > 0 && here({ project: undefined, branch: undefined, team: undefined }),
      unknown: [
        !knowsBranch && `Nothing is recorded of a branch named ${branch}${project ? ` in ${project}` : ''}.`,
        !knowsTeam && `No team named ${team} is known.`,
      ].filter(Boolean),
    },
    unrecorded: !(await store.pipelines.covers({ ...readable, since: filter.since, until: filter.until })),
    username: request.viewer?.username,
    // Without a word of what is left out, their pages would say that there is nothing.
    seesPart: request.viewer?.readsAll === false,
    root,
    zone: config.timezone,
  };
}
