import type { Store } from '../../features/store.js';
import { type ClusterReport, clusterReports, examplesOf, rankClusters } from '../../history/cluster-reports.js';
import { currentClusterer } from '../../history/sources.js';
import type { Cluster, Impact } from '../../history/types.js';
import { shorten } from '../../model/text.js';
import type { Instant } from '../../model/time.js';
import { table } from '../output/table.js';
import { jsonLine, paint, print, printable, warn } from '../output/terminal.js';
import { NO_HISTORY, withHistory } from './with-history.js';

const EXAMPLES = 5;
const EVER = { since: 0 };
const IMPACT_HEADINGS = ['MRs blocked', 'Main broken', 'Jobs lost', 'CI minutes'];

const impactCells = (impact: Impact): number[] => [
  impact.mergeRequestsBlocked,
  impact.pipelinesBroken,
  impact.jobsLost,
  impact.minutesWasted,
];
const iso = (instant: Instant | null): string | null => (instant === null ? null : new Date(instant).toISOString());

export function listClusters(options: { json?: boolean; limit: number }): Promise<void> {
  return withHistory(async (history) => {
    const clusterer = await currentClusterer(history);
    if ((await history.store.pipelines.staleUnder(clusterer, 1)).length > 0) {
      warn(
        'Some failures are clustered by older masks or rules. The next sweep, or `rca-bot clusters refresh`, redoes them.',
      );
    }
    const reports = await rankClusters(history.store, clusterer, Date.now(), options.limit);
    if (reports.length === 0) return warn(NO_HISTORY);
    if (options.json) return print(reports.map(jsonLine).join('\n'));

    const row = ({ id, impact, title, issue }: ClusterReport): (string | number)[] => {
      const windows = Object.values(impact).map(impactCells);
      const cells = IMPACT_HEADINGS.map((_, column) => windows.map((cells) => cells[column]).join('/'));
      return [id.slice(0, id.indexOf('/') + 9), ...cells, shorten(title, 90) + (issue ? ` (${issue})` : '')];
    };
    print(
      `Impact in the last 1/7/28 days\n\n${table([['Cluster', ...IMPACT_HEADINGS, 'Failure'], ...reports.map(row)])}`,
    );
  });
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
    const [report] = await clusterReports(store, await currentClusterer(history), [cluster], Date.now());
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
      Issue: report?.issue ?? 'none',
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
