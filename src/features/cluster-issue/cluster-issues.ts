import { examplesOf } from '../../history/cluster-reports.js';
import { knownIssueId } from '../../history/clusters/clusterer.js';
import { currentClusterer } from '../../history/sources.js';
import type { Cluster, HistoryFilter, Impact, StoredFailure } from '../../history/types.js';
import { type OurIssue, ourIssues } from '../../incidents/gather/our-issues.js';
import { withMarker, withoutMarker } from '../../markdown/marker.js';
import { isOurs } from '../../model/incident.js';
import { isNarrower } from '../../model/pipeline.js';
import { DAY } from '../../model/time.js';
import type { Context } from '../context.js';
import { changeFor } from './decide.js';
import { clusterIssueView } from './view.js';

const PERIOD = 7 * DAY;
const CANDIDATES = 50;
const EXAMPLES = 5;

/** Files, closes and reopens the issues of costly clusters. Returns whether the association rules changed. */
export async function applyIssuePolicy(context: Context): Promise<boolean> {
  const { store, config, now } = context;
  const filed = await ourIssues(context, 'cluster-issue', {});
  if (await restoreRules(context, filed)) return true;

  const week = { since: now() - PERIOD };
  for (const each of filed) await closeOrReopen(context, each, week);
  if (filed.filter(({ issue }) => issue.createdAt > now() - DAY).length >= config.history.fileIssues.maxPerDay)
    return false;

  const clusterer = await currentClusterer(context);
  const candidates = await store.clusters.top(['reason', 'test'], week, 'jobs', CANDIDATES);
  const impacts = await store.clusters.impact(candidates, week);
  for (const cluster of candidates) {
    const impact = impacts.get(cluster.id);
    if (!impact || impact.jobsLost < config.history.fileIssues.openAt) break;
    const examples = await examplesOf(store, cluster.id, week, EXAMPLES);
    // A failure is in two clusters, and one issue is enough. Hence also one issue a run.
    const untracked = examples.filter(({ failure }) => clusterer.knownIssuesOf(failure).length === 0);
    if (untracked.length <= examples.length / 2 || filed.some(({ data }) => data.rule === cluster.rule)) continue;
    return file(context, cluster, impact, examples);
  }
  return false;
}

/** GitLab is the record: a rule that a lost database or a crash left out is taken from its issue's marker. */
async function restoreRules({ store }: Context, filed: OurIssue[]): Promise<boolean> {
  const known = new Set((await store.knownIssues.all()).map(({ rule }) => rule));
  const missing = filed.flatMap(({ issue, data: { rule } }) =>
    typeof rule === 'string' && !known.has(rule) && !issue.closed ? [{ rule, issueUrl: issue.url }] : [],
  );
  for (const each of missing) await store.knownIssues.save({ id: knownIssueId(each.rule), ...each });
  return missing.length > 0;
}

async function closeOrReopen(context: Context, { issue, data }: OurIssue, week: HistoryFilter): Promise<void> {
  const { store, config, scope, gitlab, writer } = context;
  const id = knownIssueId(String(data.rule));
  const jobsLost = (await store.clusters.impact([{ id, kind: 'rule' }], week)).get(id)?.jobsLost ?? 0;
  const closedByPolicy =
    data.closed === true && (!issue.closed || isOurs(await gitlab.accounts.identity(), issue.closed.by));
  const stateEvent = changeFor({ open: !issue.closed, closedByPolicy, jobsLost }, config.history.fileIssues);
  // A history younger than the period is no sign that the failure has gone.
  if (!stateEvent || (stateEvent === 'close' && !(await store.pipelines.covers({ since: 0, until: week.since }))))
    return;
  const description = withMarker(
    'cluster-issue',
    { ...data, closed: stateEvent === 'close' },
    withoutMarker(issue.description),
  );
  await writer.editIssue({ projectId: (await scope.home()).id, iid: issue.iid }, { description, stateEvent });
}

async function file(context: Context, cluster: Cluster, impact: Impact, examples: StoredFailure[]): Promise<boolean> {
  const { scope, config, templates, writer, store } = context;
  const home = await scope.home();
  const projects = await Promise.all(
    examples.map(({ pipeline }) => scope.locate({ id: pipeline.projectId, path: pipeline.projectPath })),
  );
  const lessVisible = projects.some(
    (project) => typeof project === 'string' || isNarrower(project.logAudience, home.issueAudience),
  );
  const view = clusterIssueView(cluster, impact, examples, config.history.fileIssues.closeBelow);
  const issue = await writer.createIssue(home.id, {
    title: templates.renderTitle('cluster-issue-title', view),
    description: withMarker(
      'cluster-issue',
      { cluster: cluster.id, rule: cluster.rule },
      templates.render('cluster-issue', view),
    ),
    labels: config.history.fileIssues.labels,
    confidential: lessVisible && !config.quoteLessVisibleLogs,
  });
  if (issue) await store.knownIssues.save({ id: knownIssueId(cluster.rule), rule: cluster.rule, issueUrl: issue.url });
  return issue !== null;
}
