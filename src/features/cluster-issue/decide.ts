import type { Cluster, Impact, StoredFailure } from '../../history/types.js';
import { changeState, type OurIssue } from '../../incidents/our-issue.js';
import { url } from '../../markdown/escape.js';
import { withMarker } from '../../markdown/marker.js';
import { type BotIdentity, isOurs } from '../../model/incident.js';
import type { Project } from '../../model/pipeline.js';
import { shorten } from '../../model/text.js';
import { DAY, type Instant } from '../../model/time.js';
import type { Action } from '../../publish/actions.js';
import type { Settings } from '../context.js';

const TITLE_LENGTH = 120;

type FiledIssue = OurIssue & { jobsLost: number };

/** A cluster that has lost enough jobs to deserve an issue. */
export interface CostlyCluster {
  cluster: Cluster;
  /** Over the last 7 days. */
  impact: Impact;
  /** Most of its recent failures have an issue already. */
  tracked: boolean;
  /** Those that the issue's readers may see. */
  examples: StoredFailure[];
  confidential: boolean;
}

export interface ClusterFacts {
  filed: FiledIssue[];
  candidates: CostlyCluster[];
  /** A history younger than the period is no sign that a failure has gone. */
  coversPeriod: boolean;
  identity: BotIdentity;
  home: Project;
  now: Instant;
}

export function decideClusterIssues(facts: ClusterFacts, settings: Settings): Action[] {
  const { filed, candidates, now } = facts;
  const filedToday = filed.filter(({ issue }) => issue.createdAt > now - DAY).length;
  // A failure is in two clusters, and one issue is enough. Hence also one issue a run.
  const next = candidates.find(
    ({ cluster, examples, tracked }) =>
      !tracked && examples.length > 0 && !filed.some(({ data }) => data.rule === cluster.rule),
  );
  return [
    ...filed.flatMap((each) => closeOrReopen(each, facts, settings)),
    ...(next && filedToday < settings.config.history.fileIssues.maxPerDay ? [file(next, facts.home, settings)] : []),
  ];
}

/** The gap between the thresholds keeps an issue from flapping, and whatever a person did to it stands. */
function closeOrReopen(filed: FiledIssue, { identity, coversPeriod }: ClusterFacts, { config }: Settings): Action[] {
  const { issue, data, jobsLost } = filed;
  const { openAt, closeBelow } = config.history.fileIssues;
  if (!issue.closed)
    return !data.closed && jobsLost < closeBelow && coversPeriod ? [changeState(filed, 'cluster-issue', 'close')] : [];
  return data.closed && isOurs(identity, issue.closed.by) && jobsLost >= openAt
    ? [changeState(filed, 'cluster-issue', 'reopen')]
    : [];
}

function file(
  { cluster, impact, examples, confidential }: CostlyCluster,
  home: Project,
  { config, templates }: Settings,
): Action {
  const { closeBelow, labels } = config.history.fileIssues;
  const view = {
    cluster: { ...cluster, title: shorten(cluster.title, TITLE_LENGTH) },
    impact,
    examples: examples.map(({ pipeline, failure }) => ({
      job: failure.job.name,
      url: url(`${pipeline.projectUrl}/-/jobs/${failure.job.id}`),
      reason: shorten(failure.reason, 2 * TITLE_LENGTH),
    })),
    closeBelow,
  };
  const data = { cluster: cluster.id, rule: cluster.rule };
  const issue = {
    title: templates.renderTitle('cluster-issue-title', view),
    description: withMarker('cluster-issue', data, templates.render('cluster-issue', view)),
    labels,
    confidential,
  };
  return { type: 'create-issue', projectId: home.id, issue };
}
