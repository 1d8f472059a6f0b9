import { examplesOf, issueOf } from '../../history/cluster-reports.js';
import { filterFor, type RankedCluster, rankedIn } from '../../history/history-figures.js';
import { currentClusterer } from '../../history/sources.js';
import { type ClusterKind, NO_IMPACT } from '../../history/types.js';
import { shorten } from '../../model/text.js';
import { type Bar, columnChart, rowChart } from '../charts.js';
import { localTime, NotFound, PAGE_SIZE, type Page, type PageRequest, pager, skipped, webLink } from '../page.js';
import type { Selection } from '../selection.js';

const RANKED = 25;
const VARIANTS_SHOWN = 12;
const TITLE_LENGTH = 200;

const TABS: Record<string, { name: string; kinds: ClusterKind[] }> = {
  reason: { name: 'By reason', kinds: ['reason', 'rule'] },
  test: { name: 'By test', kinds: ['test'] },
  category: { name: 'By category', kinds: ['category'] },
};

export function clusterChart(clusters: RankedCluster[], selection: Selection): string | null {
  const bars = clusters.map(({ id, title, impact }) => ({
    label: title,
    value: impact.pipelinesBroken + impact.mergeRequestsBlocked,
    series: 1,
    href: selection.link('cluster', { id }),
    description: `${shorten(title, TITLE_LENGTH)}: ${impact.pipelinesBroken} default-branch pipelines broken, ${impact.mergeRequestsBlocked} merge requests blocked`,
  }));
  return rowChart(bars, 'Clusters by impact');
}

async function rowsOf(request: PageRequest, clusters: RankedCluster[]): Promise<object[]> {
  const { store, selection, filter } = request;
  const clusterer = await currentClusterer(request);
  return Promise.all(
    clusters.map(async (cluster) => ({
      ...cluster,
      title: shorten(cluster.title, TITLE_LENGTH),
      href: selection.link('cluster', { id: cluster.id }),
      issue: cluster.kind === 'category' ? null : webLink(await issueOf(store, clusterer, cluster, filter)),
    })),
  );
}

export const clusters: Page = async (request) => {
  const { store, selection, filter } = request;
  const kind = Object.keys(TABS).find((each) => each === selection.query.kind) ?? 'reason';
  const ranked = await rankedIn(store, TABS[kind]?.kinds ?? [], filter, 'impact', RANKED);
  return {
    heading: 'Clusters of failures',
    tabs: Object.entries(TABS).map(([id, { name }]) => ({
      name,
      href: selection.link('clusters', { kind: id }),
      current: id === kind,
    })),
    chart: clusterChart(ranked, selection),
    rows: await rowsOf(request, ranked),
  };
};

export const flaky: Page = async (request) => {
  const { store, selection, filter } = request;
  const ranked = await rankedIn(store, ['test'], filter, 'flakes', RANKED);
  const bars = ranked.map(({ id, title, impact }) => ({
    label: title,
    value: impact.flakes,
    series: 2,
    href: selection.link('cluster', { id }),
    description: `${shorten(title, TITLE_LENGTH)}: flaky in ${impact.flakes} pipelines`,
  }));
  return {
    heading: 'Flaky tests',
    chart: rowChart(bars, 'Tests by how often they were flaky'),
    rows: await rowsOf(request, ranked),
  };
};

export const cluster: Page = async (request) => {
  const { store, selection, filter } = request;
  const { place, buckets, link } = selection;
  const [found, ambiguous] = await store.clusters.find(selection.query.id ?? '');
  if (!found || ambiguous)
    throw new NotFound(
      'There is no such cluster. Its failures may have passed their retention, or been clustered anew.',
    );

  const { id } = found;
  const { first, last } = await store.clusters.lostJobs(id, { ...place, since: 0 });
  const examples = await examplesOf(store, id, filter, PAGE_SIZE + 1, skipped(selection));
  const bars = buckets.map(async (bucket): Promise<Bar> => {
    const { jobs } = await store.clusters.lostJobs(id, filterFor(bucket, place));
    const href = link('cluster', { id, period: bucket.id });
    return { label: bucket.short, value: jobs, series: 1, href, description: `${bucket.id}: ${jobs} jobs lost` };
  });
  const chart = columnChart(await Promise.all(bars), 'Jobs lost over time');
  return {
    heading: 'Cluster',
    cluster: found,
    impact: (await store.clusters.impact([found], filter)).get(id) ?? NO_IMPACT,
    issue: webLink(await issueOf(store, await currentClusterer(request), found, { ...place, since: 0 })),
    firstSeen: first === null ? null : localTime(request, first),
    lastSeen: last === null ? null : localTime(request, last),
    variants: (await store.clusters.variants(id, filter)).slice(0, VARIANTS_SHOWN),
    chart,
    rows: examples.slice(0, PAGE_SIZE).map(({ pipeline, failure }) => ({
      at: localTime(request, pipeline.createdAt),
      job: failure.job.name,
      url: webLink(`${pipeline.projectUrl}/-/jobs/${failure.job.id}`),
      where: pipeline.mergeRequest
        ? `${pipeline.projectPath}!${pipeline.mergeRequest.iid}`
        : `${pipeline.projectPath} ${pipeline.branch}`,
      test: failure.origin === 'job' ? null : failure.testId,
      reason: shorten(failure.reason, 2 * TITLE_LENGTH),
      recovered: !failure.inPipeline.blocked,
    })),
    pager: pager(selection, 'cluster', { id }, examples.length > PAGE_SIZE),
  };
};
