import type { Cluster, Impact, StoredFailure } from '../../history/types.js';
import { type Markdown, url } from '../../markdown/escape.js';
import { shorten } from '../../model/text.js';

const TITLE_LENGTH = 120;

export interface ClusterIssueView {
  cluster: Cluster;
  /** Over the last 7 days. */
  impact: Impact;
  examples: { job: string; url: Markdown; reason: string }[];
  closeBelow: number;
}

export function clusterIssueView(
  cluster: Cluster,
  impact: Impact,
  examples: StoredFailure[],
  closeBelow: number,
): ClusterIssueView {
  return {
    cluster: { ...cluster, title: shorten(cluster.title, TITLE_LENGTH) },
    impact,
    examples: examples.map(({ pipeline, failure }) => ({
      job: failure.job.name,
      url: url(`${pipeline.projectUrl}/-/jobs/${failure.job.id}`),
      reason: shorten(failure.reason, 2 * TITLE_LENGTH),
    })),
    closeBelow,
  };
}
