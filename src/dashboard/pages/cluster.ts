import { flakyTestsOf } from '../../breaks/gather/test-runs.js';
import type { Clusterer } from '../../history/clusters/clusterer.js';
import { filterFor } from '../../history/history-figures.js';
import type { ClusterOccurrence } from '../../history/queries/cluster-queries.js';
import { FLAKY_FOR } from '../../history/records/flakiness.js';
import { latestBreaksOf } from '../../history/search/shown-breaks.js';
import { currentClusterer } from '../../history/sources.js';
import { type Cluster, type IngestedFailure, NO_IMPACT, type StoredFailure } from '../../history/types.js';
import { toTenths } from '../../model/duration.js';
import { groupedBy } from '../../model/grouped.js';
import { shorten } from '../../model/text.js';
import { breakList } from '../break-rows.js';
import { type Bar, colorOf, columnChart } from '../charts.js';
import { COSTS, clusterRows, rowsOf } from '../cluster-rows.js';
import { flakeRates } from '../flake-rates.js';
import {
  localTime,
  mergeRequestLink,
  type Page,
  type PageRequest,
  tabsOf,
  WrongAddress,
  webLink,
  withBothEnds,
} from '../page.js';
import { breaksOfTeam } from '../selected.js';
import { type Column, ROWS_ANCHOR, skippedOf, sortingOf, tableOf, tableView } from '../table.js';

const VARIANTS_IN_SIGHT = 12;
const REASON_LENGTH = 400;
const PIPELINES_PER_PAGE = 50;
/** What it goes with is read from its latest failures. */
const RELATED = { pipelines: 10, failuresOfPipeline: 40, inSight: 5 };

const KINDS = { reason: 'Reason', test: 'Test', category: 'Category', rule: 'Rule' };
const TABS = { all: 'All', broken: 'Main broken', blocked: 'MRs blocked', jobs: 'Jobs lost', flakes: 'Flaky' };
const CHARTS = { jobs: 'Jobs lost over time', flakes: 'Flakes over time' };
const COUNTING = { all: 'failures', broken: 'pipelines_broken', jobs: 'jobs_lost', flakes: 'flakes' } as const;

const COLUMNS: Column<'when' | 'minutes'>[] = [
  { name: 'Job' },
  { name: 'When', sort: 'when', type: 'time' },
  { name: 'Where' },
  { name: 'Failure' },
  { name: 'CI minutes', sort: 'minutes', type: 'number' },
];

export const cluster: Page = async (request) => {
  const { store, selection, filter } = request;
  const { place } = selection;
  const [found, ambiguous] = await store.clusters.find(selection.query.id ?? '');
  const heading = Object.entries(KINDS).find(([kind]) => kind === found?.kind)?.[1] ?? 'Cluster';
  if (!found || ambiguous || (await store.clusters.lastSeen(found, selection.readable)) === null) {
    const problem = 'There is no such cluster. Its failures may have passed their retention, or been clustered anew.';
    throw new WrongAddress(404, problem, 'clusters');
  }

  const { id } = found;
  const clusterer = await currentClusterer(request);
  const impact = (await store.clusters.impact([found], filter)).get(id) ?? NO_IMPACT;
  // A test that is rerun in a green job costs nothing that the other figures count.
  const figure = impact.jobsLost === 0 && impact.flakes > 0 ? 'flakes' : 'jobs';
  const [summary] = await clusterRows(request, [{ ...found, impact }], figure === 'jobs' ? COSTS : [figure]);
  const { first, last } = await store.clusters.lostJobs(id, { ...place, since: 0 });
  const variants = await store.clusters.variants(id, filter);
  const { kind, tabs } = tabsOf(request, TABS, ROWS_ANCHOR);
  return {
    heading,
    subject: found.title,
    cluster: found,
    summary,
    failures: impact.failures,
    rates: found.kind === 'test' ? await flakiness(request, id) : [],
    firstSeen: first === null ? null : localTime(request, first),
    lastSeen: last === null ? null : localTime(request, last),
    variants: variants.slice(0, VARIANTS_IN_SIGHT),
    moreVariants: variants.slice(VARIANTS_IN_SIGHT),
    chartTitle: CHARTS[figure],
    onlyInGreenJobs: impact.failures > 0 && impact.jobsLost === 0,
    chart: impact.jobsLost + impact.flakes > 0 && (await chartOf(request, id, figure)),
    ...(await related(request, clusterer, found)),
    kind,
    tabs,
    ...(await (kind === 'blocked' ? mergeRequests(request, id) : jobs(request, clusterer, id, kind))),
  };
};

/** As of now, whatever the period. */
async function flakiness(request: PageRequest, id: string): Promise<object[]> {
  const lately = { ...request.selection.place, since: request.now() - FLAKY_FOR };
  return flakeRates(request, await flakyTestsOf(request, id, lately));
}

/** Of jobs lost, or of the pipelines in which it flaked. */
async function chartOf({ store, selection, now }: PageRequest, id: string, figure: 'jobs' | 'flakes'): Promise<string> {
  const bars = selection.buckets.map(async (bucket): Promise<Bar> => {
    const filter = filterFor(bucket, selection.place);
    const value =
      figure === 'jobs'
        ? (await store.clusters.lostJobs(id, filter)).jobs
        : await store.clusters.pipelinesHit(id, filter, 'flakes');
    const plural = value === 1 ? '' : 's';
    const description = figure === 'jobs' ? `${value} job${plural} lost` : `${value} flake${plural}`;
    return { period: bucket, value, color: colorOf(1), href: rowsOf(selection, id, figure, bucket.id), description };
  });
  return columnChart(await Promise.all(bars), CHARTS[figure], now());
}

/** The reasons, tests and categories that its failures also have, the commonest first, and the breaks that they show. */
async function related(request: PageRequest, clusterer: Clusterer, { id, kind }: Cluster): Promise<object> {
  const { store, selection, filter } = request;
  const latest = await store.clusters.occurrences(id, filter, RELATED.pipelines);
  const read = latest.map((each) =>
    store.failures.find(each, { from: each.example, limit: RELATED.failuresOfPipeline }),
  );
  const others = (await Promise.all(read)).flat().flatMap(({ failure }) => {
    const clusters = clusterer.clustersOf(failure);
    return clusters.some((each) => each.id === id) ? clusters : [];
  });
  const commonest = [...groupedBy(others, (each) => each.id).values()].sort((a, b) => b.length - a.length);
  const breaks = await breaksOfTeam(request, await latestBreaksOf(store, id, filter));
  return {
    related: Object.entries({ category: 'Categories', reason: 'Reasons', test: 'Tests' }).flatMap(([other, name]) => {
      const all = commonest.flatMap(([each]) => (each.kind === other && other !== kind ? each : []));
      const links = all.slice(0, RELATED.inSight).map((each) => ({
        title: withBothEnds(each.title),
        href: selection.link('cluster', { id: each.id }),
      }));
      return all.length > 0 ? { name, links, hasMore: all.length > links.length } : [];
    }),
    breaks: await breakList(request, breaks.slice(0, RELATED.inSight)),
  };
}

async function mergeRequests(request: PageRequest, id: string): Promise<object> {
  const { rows, table } = tableOf(
    request,
    await request.store.clusters.blockedMergeRequests(id, request.filter),
    [
      { name: 'Merge request' },
      { name: 'Last blocked', sort: 'when', type: 'time', by: ({ last }) => last },
      { name: 'Pipelines', sort: 'pipelines', type: 'number', by: ({ pipelines }) => pipelines },
    ],
    'when',
  );
  return {
    rows: rows.map(({ projectId, iid, last, pipelines }) => ({
      request: mergeRequestLink(request, projectId, iid),
      last: localTime(request, last),
      pipelines,
    })),
    table,
  };
}

/** A row for each job. The jobs of a pipeline stay together, so it is pipelines that are sorted and paged. */
async function jobs(
  request: PageRequest,
  clusterer: Clusterer,
  id: string,
  kind: keyof typeof COUNTING,
): Promise<object> {
  const { store, filter } = request;
  const sorting = sortingOf(request, COLUMNS, 'when');
  const total = await store.clusters.pipelinesHit(id, filter, COUNTING[kind]);
  const occurrences = await store.clusters.occurrences(id, filter, PIPELINES_PER_PAGE, {
    counting: COUNTING[kind],
    order: sorting.sort === 'when' ? 'at' : 'seconds_wasted',
    ascending: sorting.ascending,
    skip: skippedOf(request, total, PIPELINES_PER_PAGE),
  });
  const rowsIn = async (occurrence: ClusterOccurrence): Promise<object[]> => {
    const { example, jobs } = occurrence;
    const positions = jobs.length > 0 ? jobs.map((each) => each.example) : [example];
    const blocking = new Set(jobs.flatMap((each) => (each.blocking ? each.example : [])));
    return (await store.failures.find(occurrence, { positions, limit: positions.length }))
      .filter(({ position, failure }) =>
        kind === 'jobs' ? failure.job.failed : kind !== 'broken' || jobs.length === 0 || blocking.has(position),
      )
      .sort((a, b) => Number(blocking.has(b.position)) - Number(blocking.has(a.position)))
      .map((stored) => jobRow(request, clusterer, stored, blocking.has(stored.position)));
  };
  return {
    rows: (await Promise.all(occurrences.map(rowsIn))).flat(),
    pipelines: total,
    table: tableView(request, COLUMNS, sorting, total, PIPELINES_PER_PAGE),
  };
}

function jobRow(
  request: PageRequest,
  clusterer: Clusterer,
  { pipeline, failure }: StoredFailure,
  blocking: boolean,
): object {
  const { job } = failure;
  const clusters = clusterer.clustersOf(failure);
  const hrefOf = (kind: Cluster['kind']): string | undefined => {
    const other = clusters.find((each) => each.kind === kind);
    return other && other.id !== request.selection.query.id
      ? request.selection.link('cluster', { id: other.id })
      : undefined;
  };
  return {
    pipelineId: pipeline.id,
    at: localTime(request, pipeline.createdAt),
    pipelineUrl: webLink(`${pipeline.projectUrl}/-/pipelines/${pipeline.id}`),
    job: job.name,
    url: webLink(`${pipeline.projectUrl}/-/jobs/${job.id}`),
    blocking,
    outcome: blocking && !failure.job.retriedLate ? 'stayed red' : outcomeOf(failure),
    request: pipeline.mergeRequest && mergeRequestLink(request, pipeline.projectId, pipeline.mergeRequest.iid),
    project: pipeline.projectPath,
    branch: pipeline.branch,
    test: failure.origin !== 'job' && { text: failure.testId, href: hrefOf('test') },
    reason: { text: shorten(failure.reason, REASON_LENGTH), href: hrefOf('reason') },
    minutes: job.failed ? toTenths(Math.round(job.seconds) / 60) : 0,
  };
}

/** Of a failure that is not why its pipeline is red. */
function outcomeOf({ job, inPipeline }: IngestedFailure): string | null {
  if (!job.failed) return inPipeline.blocked ? 'the job passed' : 'passed when rerun in the job';
  if (!inPipeline.blocked) return 'passed on retry';
  return job.allowFailure ? 'allowed to fail' : null;
}
