import type { Store } from '../../features/store.js';
import type { BreakRecord } from '../../history/break-record.js';
import { type ClusterReport, clusterReports, examplesOf, rankClusters } from '../../history/cluster-reports.js';
import { searchHistory } from '../../history/search/search.js';
import { currentClusterer } from '../../history/sources.js';
import type { Cluster, Impact } from '../../history/types.js';
import { UsageError } from '../../model/errors.js';
import { shorten } from '../../model/text.js';
import { DAY, type Instant } from '../../model/time.js';
import { table } from '../output/table.js';
import { counted, jsonLine, paint, print, printable, warn } from '../output/terminal.js';
import { type History, NO_HISTORY, withHistory } from './with-history.js';

const EXAMPLES = 5;
const TITLE_LENGTH = 90;
const EVER = { since: 0 };
const IMPACT_HEADINGS = ['MRs blocked', 'Main broken', 'Jobs lost', 'CI minutes'];

const impactCells = (impact: Impact): number[] => [
  impact.mergeRequestsBlocked,
  impact.pipelinesBroken,
  impact.jobsLost,
  impact.minutesWasted,
];
const iso = (instant: Instant | null): string | null => (instant === null ? null : new Date(instant).toISOString());

interface ListOptions {
  json?: boolean;
  limit: number;
}

/** With words, it searches for them. */
export function listClusters(words: string[], options: ListOptions): Promise<void> {
  // Unknown options get this far, since a pasted line such as `--- FAIL: TestTax` looks like one.
  const option = words.find((word) => /^--?[a-z][\w-]*(?:=\S*)?$/i.test(word));
  if (option)
    throw new UsageError(`Unknown option ${option}. To search for it, put it in quotes with a space after it.`);
  return withHistory(async (history) => {
    if ((await history.store.pipelines.staleUnder(await currentClusterer(history), 1)).length > 0) {
      warn(
        'Some failures are clustered by older masks or rules. The next sweep, or `rca-bot clusters refresh`, redoes them.',
      );
    }
    await (words.length > 0 ? printFound(history, words.join(' '), options) : printRanking(history, options));
  });
}

async function printRanking({ store }: History, { json, limit }: ListOptions): Promise<void> {
  const now = Date.now();
  const reports = await rankClusters(store, now, limit);
  if (reports.length > 0) return print(json ? reports.map(jsonLine).join('\n') : clusterTable(reports));

  const month = { since: now - 28 * DAY };
  const categories = await store.clusters.top(['category'], month, 'impact', limit);
  if (categories.length > 0) {
    const ids = categories.map(({ id }) => id).join(', ');
    return warn(
      `No failure of the last 28 days has a test or a telling reason. \`rca-bot clusters show\` takes ${ids}.`,
    );
  }
  warn((await store.pipelines.covers(month)) ? 'No recorded pipeline of the last 28 days has a failure.' : NO_HISTORY);
}

async function printFound(history: History, text: string, { json, limit }: ListOptions): Promise<void> {
  const { store } = history;
  const { clusters, moreClusters, breaks } = await searchHistory(history, text, {}, limit);
  if (clusters.length + breaks.length === 0)
    return warn((await store.pipelines.covers(EVER)) ? 'No recorded failure or break matches that.' : NO_HISTORY);

  const reports = await clusterReports(store, clusters, Date.now());
  const found = breaks.map(breakReport);
  const rows = found.map(({ id, project, branch, since, fixedAt, title }) => [
    id,
    `${project} ${branch}`,
    since ?? '',
    fixedAt ?? 'not fixed',
    shorten(title, TITLE_LENGTH),
  ]);
  if (json) print([...reports, ...found].map(jsonLine).join('\n'));
  else {
    const breakTable = found.length > 0 && table([['Break', 'Branch', 'Since', 'Fixed', 'Failure'], ...rows]);
    print([reports.length > 0 && clusterTable(reports), breakTable].filter(Boolean).join('\n\n'));
  }
  if (moreClusters > 0) warn(`${counted(moreClusters, 'more cluster')} left out. \`--limit\` shows more.`);
}

function breakReport({ breakId, test, job, line, projectPath, branch, since, fixedAt, pipelineUrl }: BreakRecord) {
  const title = [test ?? job, line].filter(Boolean).join(': ');
  const times = { since: iso(since), fixedAt: iso(fixedAt) };
  return { id: breakId, kind: 'break', title, project: projectPath, branch, ...times, url: pipelineUrl };
}

function clusterTable(reports: ClusterReport[]): string {
  const rows = reports.map((report) => {
    const { id, kind, impact, title, issue } = report;
    const windows = Object.values(impact).map(impactCells);
    const cells = IMPACT_HEADINGS.map((_, column) => windows.map((cells) => cells[column]).join('/'));
    const shortId = kind === 'category' ? id : id.slice(0, id.indexOf('/') + 9);
    return [shortId, ...cells, shorten(title, TITLE_LENGTH) + (issue ? ` (${trackedIn(report)})` : '')];
  });
  return `Impact in the last 1/7/28 days\n\n${table([['Cluster', ...IMPACT_HEADINGS, 'Failure'], ...rows])}`;
}

function trackedIn({ issues, failures: all }: ClusterReport): string {
  return issues
    .map(({ url, failures }) => (failures < all ? `${url} covers ${failures} of ${all} failures` : url))
    .join('; ');
}

export async function findCluster(store: Store, id: string): Promise<Cluster> {
  const [cluster, ...others] = await store.clusters.find(id);
  if (!cluster) throw new Error(`There is no cluster ${id}. \`rca-bot clusters\` lists them.`);
  if (others.length > 0)
    throw new Error(
      `${id} is the start of several clusters: ${[cluster, ...others].map((each) => each.id).join(', ')}`,
    );
  return cluster;
}

export function showCluster(id: string, options: { json?: boolean }): Promise<void> {
  return withHistory(async (history) => {
    const { store } = history;
    const cluster = await findCluster(store, id);
    const [report] = await clusterReports(store, [cluster], Date.now());
    const { first, last } = await store.clusters.lostJobs(cluster.id, EVER);
    const variants = await store.clusters.variants(cluster.id, EVER);
    const examples = (await examplesOf(store, cluster.id, EVER, EXAMPLES)).map(({ pipeline, failure }) => ({
      at: iso(pipeline.createdAt),
      test: failure.testId,
      reason: failure.reason,
      job: failure.job.name,
      url: `${pipeline.projectUrl}/-/jobs/${failure.job.id}`,
    }));
    if (options.json)
      return print(jsonLine({ ...report, firstSeen: iso(first), lastSeen: iso(last), variants, examples }));

    const facts = {
      Cluster: cluster.id,
      Rule: cluster.rule,
      Issue: (report && trackedIn(report)) || 'none',
      'First seen': iso(first) ?? 'never',
      'Last seen': iso(last) ?? 'never',
    };
    const impact = Object.entries(report?.impact ?? {}).map(([window, figures]) => [window, ...impactCells(figures)]);
    const sections = [
      paint('bold', cluster.title),
      table(Object.entries(facts)),
      table([['Last', ...IMPACT_HEADINGS], ...impact]),
      table([['Pipelines', 'Variant'], ...variants.map(({ name, pipelines }) => [pipelines, name])]),
      ...examples.map(({ at, test, reason, url }) =>
        [`${at}  ${url}`, `  ${test}`, `  ${reason}`].map(printable).join('\n'),
      ),
    ];
    print(sections.join('\n\n'));
  });
}
