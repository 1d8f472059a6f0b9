import type { Cluster, Impact, StoredFailure } from '../../history/types.js';
import { changeState, type OurIssue } from '../../incidents/our-issue.js';
import { withMarker } from '../../markdown/marker.js';
import { type BotIdentity, isOurs } from '../../model/incident.js';
import type { Project } from '../../model/pipeline.js';
import { DAY, type Instant } from '../../model/time.js';
import { Readers } from '../../model/visibility.js';
import type { Action } from '../../publish/actions.js';
import type { Settings } from '../context.js';
import { clusterIssueView } from './view.js';

type FiledIssue = OurIssue & { jobsLost: number };

/** A cluster that has lost enough jobs to deserve an issue. */
export interface CostlyCluster {
  cluster: Cluster;
  impact: Impact;
  examples: StoredFailure[];
  /** How many of the examples have an issue already. */
  tracked: number;
  projects: (Project | 'not_watched' | 'forbidden')[];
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
      tracked < examples.length / 2 && !filed.some(({ data }) => data.rule === cluster.rule),
  );
  return [
    ...filed.flatMap((each) => closeOrReopen(each, facts, settings)),
    ...(next && filedToday < settings.config.history.fileIssues.maxPerDay ? [file(next, facts.home, settings)] : []),
  ];
}

/** The gap between the thresholds keeps an issue from flapping, and whatever a person did to it stands. */
function closeOrReopen(filed: FiledIssue, { identity, coversPeriod }: ClusterFacts, { config }: Settings): Action[] {
  const {
    issue: { closed },
    data,
    jobsLost,
  } = filed;
  const { openAt, closeBelow } = config.history.fileIssues;
  if (!closed)
    return !data.closed && jobsLost < closeBelow && coversPeriod ? [changeState(filed, 'cluster-issue', 'close')] : [];
  return data.closed && isOurs(identity, closed.by) && jobsLost >= openAt
    ? [changeState(filed, 'cluster-issue', 'reopen')]
    : [];
}

function file(
  { cluster, impact, examples, projects }: CostlyCluster,
  home: Project,
  { config, templates }: Settings,
): Action {
  const { closeBelow, labels } = config.history.fileIssues;
  const view = clusterIssueView(cluster, impact, examples, closeBelow);
  const data = { cluster: cluster.id, rule: cluster.rule };
  const issue = {
    title: templates.renderTitle('cluster-issue-title', view),
    description: withMarker('cluster-issue', data, templates.render('cluster-issue', view)),
    labels,
    confidential: !projects.every(Readers.of(home, config).mayQuote),
  };
  return { type: 'create-issue', projectId: home.id, issue };
}
