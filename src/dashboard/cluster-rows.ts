import { findIssueLink } from '../gitlab/ci-links.js';
import { coverageOf } from '../history/cluster-reports.js';
import type { RankedCluster } from '../history/history-figures.js';
import type { ClusterOrder } from '../history/queries/cluster-ranking.js';
import type { Impact } from '../history/types.js';
import { mayOpen } from '../model/viewer.js';
import { rowChart } from './charts.js';
import { type PageRequest, webLink, withBothEnds } from './page.js';
import type { Selection } from './selection.js';
import { ROWS_ANCHOR } from './table.js';

export const MEASURES: Record<ClusterOrder, { name: string; column: string; of: (impact: Impact) => number }> = {
  impact: {
    name: 'Default-branch pipelines broken plus merge requests blocked',
    column: 'Impact',
    of: (impact) => impact.pipelinesBroken + impact.mergeRequestsBlocked,
  },
  flakes: {
    name: 'Pipelines in which the test both failed and passed',
    column: 'Passed on retry',
    of: (impact) => impact.flakes,
  },
  broken: { name: 'Default-branch pipelines broken', column: 'Main broken', of: (impact) => impact.pipelinesBroken },
  blocked: { name: 'Merge requests blocked', column: 'MRs blocked', of: (impact) => impact.mergeRequestsBlocked },
  jobs: { name: 'Jobs lost', column: 'Jobs lost', of: (impact) => impact.jobsLost },
  minutes: { name: 'CI minutes wasted', column: 'CI minutes', of: (impact) => impact.minutesWasted },
};

export const COSTS: ClusterOrder[] = ['broken', 'blocked', 'jobs', 'minutes'];

/** The rows of a cluster that add up to one of its figures. The impact is the sum of two, which head its page. */
export function rowsOf({ link }: Selection, id: string, figure: ClusterOrder, period?: string): string {
  if (figure === 'impact') return link('cluster', { id });
  const rows = figure === 'minutes' ? { kind: 'jobs', sort: 'minutes' } : { kind: figure };
  return link('cluster', { id, ...rows, ...(period && { period }) }) + ROWS_ANCHOR;
}

export function figuresOf(selection: Selection, { id, impact }: RankedCluster, figures: ClusterOrder[]): object[] {
  return figures.map((figure) => {
    const { name, column, of } = MEASURES[figure];
    return { name, column, value: of(impact), href: rowsOf(selection, id, figure) };
  });
}

export function clusterChart(ranked: RankedCluster[], selection: Selection, order: ClusterOrder): object | null {
  return rowChart(
    ranked.map(({ id, title, impact }) => ({
      label: withBothEnds(title),
      value: MEASURES[order].of(impact),
      href: rowsOf(selection, id, order),
    })),
    `Clusters by ${order}`,
  );
}

/** For the template `ranking`. */
export async function clusterRows(
  { store, selection, filter, viewer }: PageRequest,
  clusters: RankedCluster[],
  figures: ClusterOrder[],
): Promise<object[]> {
  const coverage = await coverageOf(store, clusters, filter);
  return clusters.map((cluster) => ({
    kind: cluster.kind,
    title: withBothEnds(cluster.title),
    href: selection.link('cluster', { id: cluster.id }),
    figures: figuresOf(selection, cluster, figures),
    issues: coverage.get(cluster.id)?.map(({ url, failures }) => ({
      ...(mayOpen(viewer, 'issues', url)
        ? { url: webLink(url), reference: issueReference(url) }
        : { reference: 'An issue elsewhere' }),
      failures,
      of: cluster.impact.failures,
    })),
  }));
}

/** Such as `acme/app#11`, also for the address of a comment. */
function issueReference(url: string): string {
  const issue = findIssueLink(url);
  return issue ? `${issue.projectPath}#${issue.iid}` : url;
}
