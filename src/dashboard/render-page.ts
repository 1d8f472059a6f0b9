import { Liquid } from 'liquidjs';
import { packageFile } from '../config/package-files.js';
import { filterFor } from '../history/history-figures.js';
import { type DashboardSources, type Page, type PageRequest, WrongAddress } from './page.js';
import { type PageName, pathOf } from './page-names.js';
import { breaks } from './pages/breaks.js';
import { cluster } from './pages/cluster.js';
import { clusters, flaky } from './pages/clusters.js';
import { followUps } from './pages/follow-ups.js';
import { incidents } from './pages/incidents.js';
import { overview } from './pages/overview.js';
import { red } from './pages/red.js';
import { teams } from './pages/teams.js';
import { DEFAULT_PERIOD, PERIODS, type Query, readSelection, type Selection } from './selection.js';

const PAGES: Record<PageName, Page> = {
  overview,
  breaks,
  red,
  incidents,
  'follow-ups': followUps,
  teams,
  clusters,
  cluster,
  flaky,
};

const NAVIGATION: [name: string, page: PageName, alsoCovers?: PageName][] = [
  ['Overview', 'overview'],
  ['Breaks', 'breaks', 'red'],
  ['Incidents', 'incidents'],
  ['Follow-ups', 'follow-ups'],
  ['Teams', 'teams'],
  ['Clusters', 'clusters', 'cluster'],
  ['Flaky tests', 'flaky'],
];

// Every value is escaped. Only charts, which are serialised from a DOM, are inserted raw.
const liquid = new Liquid({
  root: packageFile('templates/dashboard'),
  extname: '.html.liquid',
  outputEscape: 'escape',
  cache: true,
  strictFilters: true,
});
liquid.registerFilter('grouped', (value: unknown) => (typeof value === 'number' ? value.toLocaleString('en') : value));

/** A null name is an address that has no page. */
export async function renderPage(
  sources: DashboardSources,
  name: PageName | null,
  query: object,
  root = './',
): Promise<{ status: number; html: string }> {
  const projects = await knownProjects(sources);
  const selection = readSelection(query, { projects, now: sources.now(), zone: sources.config.timezone, root });
  const path = pathOf(name ?? 'overview');
  const here = (changes: Query): string => selection.link(path, { ...selection.query, ...changes });
  try {
    if (!name) throw new WrongAddress(404, 'There is no page at this address.', 'overview');
    if (selection.problem) throw new WrongAddress(400, selection.problem);
    const filter = filterFor(selection.period, selection.place);
    const values = await PAGES[name]({ ...sources, selection, filter, projects, here });
    return { status: 200, html: await liquid.renderFile(name, { ...frame(name, selection), ...values }) };
  } catch (error) {
    if (!(error instanceof WrongAddress)) throw error;
    const { status, message, instead } = error;
    const way = instead
      ? { name: `Go to the ${instead}.`, href: selection.link(pathOf(instead)) }
      : { name: 'Go on without it.', href: here({}) };
    const values = {
      ...frame(instead ?? name ?? 'overview', selection),
      heading: 'Nothing to show',
      problem: message,
      way,
    };
    return { status, html: await liquid.renderFile('problem', values) };
  }

  function frame(
    shown: PageName,
    { query: { period, project, branch, page: _page, ...kept }, link, title }: Selection,
  ): object {
    return {
      navigation: NAVIGATION.map(([label, ...pages]) => ({
        name: label,
        href: link(pathOf(pages[0])),
        current: pages.includes(shown),
      })),
      filters: {
        action: root + pathOf(shown),
        periods: Object.entries({ ...PERIODS, [period ?? DEFAULT_PERIOD]: title }).map(([value, label]) => ({
          value,
          name: label,
          current: label === title,
        })),
        projects: projects.map((each) => ({ value: each.path, current: each.path === project })),
        branch,
        kept: Object.entries(kept).flatMap(([key, value]) => (value === undefined ? [] : [{ name: key, value }])),
        narrowed: Boolean(period ?? project ?? branch),
      },
      root,
      zone: sources.config.timezone,
    };
  }
}

/** A project whose pipelines are not recorded may have incidents all the same. */
async function knownProjects({ store }: DashboardSources): Promise<PageRequest['projects']> {
  const projects = [...(await store.incidentBreaks.projects()), ...(await store.pipelines.projects())];
  return [...new Map(projects.map((each) => [each.id, each])).values()].sort((a, b) => a.path.localeCompare(b.path));
}
