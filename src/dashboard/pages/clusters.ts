import { flakyTestsAmong } from '../../breaks/gather/test-runs.js';
import { rankedIn, rankingIn, withImpact } from '../../history/history-figures.js';
import type { ClusterOrder, Ranking } from '../../history/queries/cluster-ranking.js';
import { searchHistory } from '../../history/search/search.js';
import { currentClusterer } from '../../history/sources.js';
import { breakList } from '../break-rows.js';
import { COSTS, clusterChart, clusterRows, MEASURES } from '../cluster-rows.js';
import { flakeRates } from '../flake-rates.js';
import { localTime, type Page, type PageRequest, tabsOf, withBothEnds } from '../page.js';
import { breaksOfTeam } from '../selected.js';
import { type Column, skippedOf, sortingOf, tableView } from '../table.js';

const ROWS = 25;
/** Judging a test reads each of its failures. One that has more is left to its own page. */
const MOST_FAILURES_JUDGED = 200;

/** A failure has one reason, one test and one category, so it is never twice in one of those lists. */
const TABS = { reason: 'By reason', test: 'By test', category: 'By category', rule: 'By linked rule' };

export const clusters: Page = async (request) => {
  const { store, selection, filter } = request;
  if (selection.query.q) return search(request, selection.query.q);
  const { kind, tabs } = tabsOf(request, TABS);
  const first: Column<ClusterOrder> = { name: 'Failure, by impact', sort: 'impact', type: 'time' };
  const list = await ranking(request, { kinds: [kind] }, first, COSTS, 'impact');
  const [other] = list.rows.length > 0 ? [] : await store.clusters.top(['category', 'test'], filter, 'jobs', 1);
  return {
    heading: 'Clusters of failures',
    kind,
    tabs,
    ...list,
    byCategory: selection.link('clusters', { kind: 'category' }),
    listedElsewhere: other && { kind: other.kind, href: selection.link('clusters', { kind: other.kind }) },
  };
};

export const flaky: Page = async (request) => ({
  heading: 'Flaky tests',
  ...(await ranking(request, { kinds: ['test'], onlyFlaky: true }, { name: 'Test' }, ['flakes', ...COSTS], 'flakes')),
  ...(await flakyAcrossPipelines(request)),
});

/** The ranking knows only flakes within one pipeline. This counts all, as the summary does, for the tests that lost most jobs. */
async function flakyAcrossPipelines(request: PageRequest): Promise<object> {
  const { store, selection, filter } = request;
  const costliest = await rankedIn(store, ['test'], filter, 'jobs', ROWS);
  const judged = costliest.filter(({ impact }) => impact.failures <= MOST_FAILURES_JUDGED);
  const found = await flakyTestsAmong(request, judged, filter);
  return {
    acrossPipelines: found.map(({ cluster: { id, title }, tests, flakes: inPeriod }) => ({
      ...{ title: withBothEnds(title), href: selection.link('cluster', { id }), inPeriod },
      rates: flakeRates(request, tests),
    })),
    unjudged: judged.length < costliest.length && {
      most: MOST_FAILURES_JUDGED,
      href: selection.link('clusters', { kind: 'test', sort: 'jobs' }),
    },
  };
}

async function ranking(
  request: PageRequest,
  which: Pick<Ranking, 'kinds' | 'onlyFlaky'>,
  first: Column<ClusterOrder>,
  figures: ClusterOrder[],
  usual: ClusterOrder,
): Promise<{ rows: object[] } & Record<string, unknown>> {
  const { store, selection, filter } = request;
  const columns: Column<ClusterOrder>[] = [
    first,
    ...figures.map((sort) => ({ name: MEASURES[sort].column, sort, type: 'number' as const })),
    { name: 'Issue' },
  ];
  const sorting = sortingOf(request, columns, usual);
  const { sort: order, ascending } = sorting;
  const slice = { ...which, order, ascending, page: selection.query.page, limit: ROWS };
  const { clusters: ranked, total } = await rankingIn(store, filter, slice);
  return {
    measure: MEASURES[order].name,
    chart: skippedOf(request, total, ROWS) === 0 && !ascending && clusterChart(ranked, selection, order),
    rows: await clusterRows(request, ranked, figures),
    table: tableView(request, columns, sorting, total, ROWS),
    stale: (await store.pipelines.staleUnder(await currentClusterer(request), 1)).length > 0,
  };
}

/** It finds what is recorded of any time. Only the figures are the period's. */
async function search(request: PageRequest, text: string): ReturnType<Page> {
  const { store, selection, filter } = request;
  const found = await searchHistory(request, text, selection.place, ROWS);
  const rows = await clusterRows(request, await withImpact(store, found.clusters, filter), COSTS);
  const lastSeen = await Promise.all(found.clusters.map((each) => store.clusters.lastSeen(each, selection.place)));
  const columns = [
    { name: 'Failure' },
    { name: 'Last seen' },
    ...COSTS.map((figure) => ({ name: MEASURES[figure].column, numeric: true })),
    { name: 'Issue' },
  ];
  return {
    heading: 'Search',
    subject: text,
    searched: true,
    rows: rows.map((row, index) => ({ ...row, lastSeen: localTime(request, lastSeen[index] ?? 0) })),
    table: { columns },
    moreClusters: found.moreClusters,
    period: selection.title,
    breaks: await breakList(request, await breaksOfTeam(request, found.breaks)),
  };
}
