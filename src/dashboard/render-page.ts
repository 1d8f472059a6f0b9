import { Liquid } from 'liquidjs';
import { packageFile } from '../config/package-files.js';
import { filterFor } from '../history/history-figures.js';
import type { KnownProject } from '../history/queries/known-places.js';
import { codeOwner, NOBODY, teamsIn } from '../history/teams.js';
import { projectsWithCode } from '../model/viewer.js';
import { frameOf } from './frame.js';
import { type DashboardSources, type Page, type PageRequest, WrongAddress } from './page.js';
import { type PageName, pathOf } from './page-names.js';
import { oneBreak } from './pages/break.js';
import { breaks } from './pages/breaks.js';
import { cluster } from './pages/cluster.js';
import { clusters, flaky } from './pages/clusters.js';
import { followUps } from './pages/follow-ups.js';
import { incidents } from './pages/incidents.js';
import { overview } from './pages/overview.js';
import { quarantine } from './pages/quarantine.js';
import { red } from './pages/red.js';
import { teams } from './pages/teams.js';
import { type Query, readableBy, readSelection } from './selection.js';

const PAGES: Record<PageName, Page> = {
  overview,
  breaks,
  break: oneBreak,
  red,
  incidents,
  'follow-ups': followUps,
  teams,
  clusters,
  cluster,
  flaky,
  quarantine,
};

// Every value is escaped. Only charts, which are serialised from a DOM, are inserted raw.
const liquid = new Liquid({
  root: packageFile('templates/dashboard'),
  extname: '.html.liquid',
  outputEscape: 'escape',
  cache: true,
  strictFilters: true,
});
liquid.registerFilter('grouped', (value: unknown) => (typeof value === 'number' ? value.toLocaleString('en') : value));
liquid.registerFilter('counted', (count: number, noun: string, plural = `${noun}s`) =>
  [count.toLocaleString('en'), count === 1 ? noun : plural].join(' '),
);

/** A null name is an address that has no page. */
export async function renderPage(
  unnarrowed: DashboardSources,
  name: PageName | null,
  query: object,
  root = './',
): Promise<{ status: number; html: string }> {
  const { viewer, store } = unnarrowed;
  const sources = viewer ? { ...unnarrowed, store: { ...store, ...store.seenBy(viewer) } } : unnarrowed;
  const projects = await store.places.projects(readableBy(viewer));
  const known = { projects, teams: await knownTeams(sources, projects) };
  const selection = readSelection(query, { ...sources, ...known, root });
  const here = (changes: Query): string =>
    selection.link(pathOf(name ?? 'overview'), { ...selection.query, ...changes });
  const request: PageRequest = {
    ...sources,
    ...known,
    selection,
    filter: filterFor(selection.period, selection.place),
    here,
  };
  try {
    if (!name) throw new WrongAddress(404, 'There is no page at this address.', 'overview');
    if (selection.problem) throw new WrongAddress(400, selection.problem);
    const values = { ...(await frameOf(request, name)), ...(await PAGES[name](request)) };
    return { status: 200, html: await liquid.renderFile(name, values) };
  } catch (error) {
    if (!(error instanceof WrongAddress)) throw error;
    const { status, message, instead } = error;
    const way = instead
      ? { name: `Go to the ${instead}.`, href: selection.link(pathOf(instead)) }
      : { name: 'Go on without it.', href: here({}) };
    const frame = await frameOf(request, instead ?? name ?? 'overview');
    return {
      status,
      html: await liquid.renderFile('problem', { ...frame, heading: 'Nothing to show', problem: message, way }),
    };
  }
}

async function knownTeams({ store, config, viewer }: DashboardSources, projects: KnownProject[]): Promise<string[]> {
  // Names from CODEOWNERS are part of the code.
  const { teams, codeOwners } = await store.places.owners({ projectIds: viewer && projectsWithCode(viewer) });
  const paths = projects.map(({ path }) => path);
  const names = new Set([
    ...(viewer ? teamsIn(config.teams, paths) : Object.keys(config.teams)),
    ...teams,
    ...codeOwners.flatMap((each) => codeOwner(each) ?? []),
  ]);
  return [...names].filter((name) => name !== NOBODY).sort((a, b) => a.localeCompare(b));
}
