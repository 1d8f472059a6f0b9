import { Liquid } from 'liquidjs';
import { packageFile } from '../config/package-files.js';
import { filterFor } from '../history/history-figures.js';
import { type DashboardSources, NotFound, type Page } from './page.js';
import { cluster, clusters, flaky } from './pages/clusters.js';
import { incidents } from './pages/incidents.js';
import { overview } from './pages/overview.js';
import { red } from './pages/red.js';
import { BadRequest, DEFAULT_PERIOD, PERIODS, readSelection, type Selection } from './selection.js';

const PAGES = { overview, incidents, clusters, cluster, flaky, red } satisfies Record<string, Page>;
export type PageName = keyof typeof PAGES;

const NAVIGATION: [page: string, name: string, covers: PageName[]][] = [
  ['', 'Overview', ['overview', 'red']],
  ['incidents', 'Incidents', ['incidents']],
  ['clusters', 'Clusters', ['clusters', 'cluster']],
  ['flaky', 'Flaky tests', ['flaky']],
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

export async function renderPage(
  sources: DashboardSources,
  name: PageName,
  query: unknown,
): Promise<{ status: number; html: string }> {
  const projects = await sources.store.pipelines.projects();
  const select = (raw: unknown): Selection => readSelection(raw, projects, sources.now(), sources.config.timezone);
  const frame = ({ query: { period, project, branch, page: _page, ...kept }, link, title }: Selection): object => ({
    navigation: NAVIGATION.map(([page, label, covers]) => ({
      name: label,
      href: link(page),
      current: covers.includes(name),
    })),
    filters: {
      periods: Object.entries({ ...PERIODS, [period ?? DEFAULT_PERIOD]: title }).map(([value, name]) => ({
        value,
        name,
        current: name === title,
      })),
      projects: projects.map(({ path }) => ({ value: path, current: path === project })),
      branch,
      kept: Object.entries(kept).flatMap(([key, value]) => (value === undefined ? [] : [{ name: key, value }])),
      narrowed: Boolean(period ?? project ?? branch),
    },
    periodTitle: title,
    zone: sources.config.timezone,
  });

  try {
    const selection = select(query);
    const filter = filterFor(selection.period, selection.place);
    const values = await PAGES[name]({ ...sources, selection, filter, projects });
    return { status: 200, html: await liquid.renderFile(name, { ...frame(selection), ...values }) };
  } catch (error) {
    if (!(error instanceof BadRequest || error instanceof NotFound)) throw error;
    const html = await liquid.renderFile('problem', {
      ...frame(select({})),
      heading: 'Nothing to show',
      problem: error.message,
    });
    return { status: error instanceof NotFound ? 404 : 400, html };
  }
}
