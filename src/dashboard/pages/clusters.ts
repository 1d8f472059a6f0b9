import { issueOf } from '../../history/cluster-reports.js';
import { type RankedCluster, rankingIn } from '../../history/history-figures.js';
import type { ClusterOrder, Ranking } from '../../history/queries/cluster-queries.js';
import { currentClusterer } from '../../history/sources.js';
import type { Impact } from '../../history/types.js';
import { rowChart } from '../charts.js';
import { type Page, type PageRequest, tabsOf, webLink, withBothEnds } from '../page.js';
import type { Selection } from '../selection.js';
import { type Column, skippedOf, sortingOf, tableView } from '../table.js';

/** Fewer than other tables have, since each row takes a query of its own. */
const ROWS = 25;

/** A failure has one reason, one test and one category, so it is never twice in one of those lists. */
const TABS = { reason: 'By reason', test: 'By test', category: 'By category', rule: 'By linked rule' };

const MEASURES: Record<ClusterOrder, { name: string; of: (impact: Impact) => number }> = {
  impact: {
    name: 'Default-branch pipelines broken plus merge requests blocked',
    of: (impact) => impact.pipelinesBroken + impact.mergeRequestsBlocked,
  },
  flakes: { name: 'Pipelines in which the test both failed and passed', of: (impact) => impact.flakes },
  broken: { name: 'Default-branch pipelines broken', of: (impact) => impact.pipelinesBroken },
  blocked: { name: 'Merge requests blocked', of: (impact) => impact.mergeRequestsBlocked },
  jobs: { name: 'Jobs lost', of: (impact) => impact.jobsLost },
  minutes: { name: 'CI minutes wasted', of: (impact) => impact.minutesWasted },
};

const COSTS: Column<ClusterOrder>[] = [
  { name: 'Main broken', sort: 'broken', type: 'number' },
  { name: 'MRs blocked', sort: 'blocked', type: 'number' },
  { name: 'Jobs lost', sort: 'jobs', type: 'number' },
  { name: 'CI minutes', sort: 'minutes', type: 'number' },
  { name: 'Issue' },
];

export function clusterChart(
  ranked: RankedCluster[],
  { link }: Selection,
  order: ClusterOrder = 'impact',
): object | null {
  return rowChart(
    ranked.map(({ id, title, impact }) => ({
      label: withBothEnds(title),
      value: MEASURES[order].of(impact),
      href: link('cluster', { id }),
    })),
    `Clusters by ${order}`,
  );
}

export const clusters: Page = async (request) => {
  const { kind, tabs } = tabsOf(request, TABS);
  const columns: Column<ClusterOrder>[] = [{ name: 'Failure, by impact', sort: 'impact', type: 'time' }, ...COSTS];
  return {
    heading: 'Clusters of failures',
    kind,
    tabs,
    ...(await ranking(request, { kinds: [kind] }, columns, 'impact')),
  };
};

export const flaky: Page = async (request) => {
  const columns: Column<ClusterOrder>[] = [
    { name: 'Test' },
    { name: 'Flaky in pipelines', sort: 'flakes', type: 'number' },
    ...COSTS,
  ];
  return {
    heading: 'Flaky tests',
    ...(await ranking(request, { kinds: ['test'], onlyFlaky: true }, columns, 'flakes')),
  };
};

async function ranking(
  request: PageRequest,
  which: Pick<Ranking, 'kinds' | 'onlyFlaky'>,
  columns: Column<ClusterOrder>[],
  usual: ClusterOrder,
): Promise<object> {
  const { store, selection, filter } = request;
  const sorting = sortingOf(request, columns, usual);
  const slice = { ...which, order: sorting.sort, ascending: sorting.ascending, limit: ROWS };
  // The first page is worth sparing a count, which takes as long as the ranking.
  const counted = (selection.query.page ?? 1) > 1 ? (await store.clusters.ranked(filter, slice)).total : 0;
  const skip = skippedOf(request, counted, ROWS);
  const { clusters: ranked, total } = await rankingIn(store, filter, { ...slice, skip });
  const clusterer = await currentClusterer(request);
  const rows = ranked.map(async (cluster) => ({
    ...cluster,
    title: withBothEnds(cluster.title),
    href: selection.link('cluster', { id: cluster.id }),
    issue: webLink(await issueOf(store, clusterer, cluster)),
  }));
  return {
    measure: MEASURES[sorting.sort].name,
    chart: skip === 0 && !sorting.ascending && clusterChart(ranked, selection, sorting.sort),
    rows: await Promise.all(rows),
    table: tableView(request, columns, sorting, total, ROWS),
  };
}
