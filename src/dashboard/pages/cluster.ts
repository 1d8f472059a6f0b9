import { issueOf } from '../../history/cluster-reports.js';
import { filterFor } from '../../history/history-figures.js';
import { currentClusterer } from '../../history/sources.js';
import { NO_IMPACT } from '../../history/types.js';
import { shorten } from '../../model/text.js';
import { type Bar, colorOf, columnChart } from '../charts.js';
import { localTime, type Page, type PageRequest, WrongAddress, webLink } from '../page.js';
import { type Column, PAGE_SIZE, skippedOf, sortingOf, tableView } from '../table.js';

const VARIANTS_IN_SIGHT = 12;
const REASON_LENGTH = 400;

const COLUMNS: Column<'when' | 'minutes'>[] = [
  { name: 'Job' },
  { name: 'When', sort: 'when', type: 'time' },
  { name: 'Where' },
  { name: 'Failure' },
  { name: 'CI minutes', sort: 'minutes', type: 'number' },
];

export const cluster: Page = async (request) => {
  const { store, selection, filter } = request;
  const { place, buckets, link } = selection;
  const [found, ambiguous] = await store.clusters.find(selection.query.id ?? '');
  if (!found || ambiguous) {
    const problem = 'There is no such cluster. Its failures may have passed their retention, or been clustered anew.';
    throw new WrongAddress(404, problem, 'clusters');
  }

  const { id } = found;
  const { first, last } = await store.clusters.lostJobs(id, { ...place, since: 0 });
  const variants = await store.clusters.variants(id, filter);
  const bars = buckets.map(async (bucket): Promise<Bar> => {
    const { jobs } = await store.clusters.lostJobs(id, filterFor(bucket, place));
    const href = link('cluster', { id, period: bucket.id });
    return {
      label: bucket.short,
      value: jobs,
      color: colorOf(1),
      href,
      description: `${bucket.id}: ${jobs} jobs lost`,
    };
  });
  return {
    heading: 'Cluster',
    cluster: found,
    impact: (await store.clusters.impact([found], filter)).get(id) ?? NO_IMPACT,
    issue: webLink(await issueOf(store, await currentClusterer(request), found)),
    firstSeen: first === null ? null : localTime(request, first),
    lastSeen: last === null ? null : localTime(request, last),
    variants: variants.slice(0, VARIANTS_IN_SIGHT),
    moreVariants: variants.slice(VARIANTS_IN_SIGHT),
    chart: columnChart(await Promise.all(bars), 'Jobs lost over time'),
    ...(await examples(request, id)),
  };
};

async function examples(request: PageRequest, id: string): Promise<object> {
  const { store, filter } = request;
  const sorting = sortingOf(request, COLUMNS, 'when');
  const total = await store.clusters.pipelinesHit(id, filter);
  const occurrences = await store.clusters.occurrences(id, filter, PAGE_SIZE, {
    order: sorting.sort === 'when' ? 'at' : 'seconds_wasted',
    ascending: sorting.ascending,
    skip: skippedOf(request, total),
  });
  const rows = occurrences.map(async (each) =>
    (await store.failures.find(each, { from: each.example, limit: 1 })).map(({ pipeline, failure }) => ({
      at: localTime(request, pipeline.createdAt),
      job: failure.job.name,
      url: webLink(`${pipeline.projectUrl}/-/jobs/${failure.job.id}`),
      where: pipeline.projectPath + (pipeline.mergeRequest ? `!${pipeline.mergeRequest.iid}` : ` ${pipeline.branch}`),
      test: failure.origin === 'job' ? null : failure.testId,
      reason: shorten(failure.reason, REASON_LENGTH),
      recovered: !failure.inPipeline.blocked,
      minutes: Math.round(each.secondsWasted / 60),
    })),
  );
  return { rows: (await Promise.all(rows)).flat(), table: tableView(request, COLUMNS, sorting, total) };
}
