import { Readers } from '../../gitlab/readers.js';
import { examplesOf } from '../../history/cluster-reports.js';
import { knownIssueId } from '../../history/clusters/clusterer.js';
import { rankedIn } from '../../history/history-figures.js';
import { currentClusterer } from '../../history/sources.js';
import type { HistoryFilter, StoredFailure } from '../../history/types.js';
import { ourIssues } from '../../incidents/gather/our-issues.js';
import type { OurIssue } from '../../incidents/our-issue.js';
import { readMarker } from '../../markdown/marker.js';
import { DAY } from '../../model/time.js';
import { publish } from '../../publish/actions.js';
import type { Context } from '../context.js';
import { type CostlyCluster, decideClusterIssues } from './decide.js';

const PERIOD = 7 * DAY;
const CANDIDATES = 50;
const EXAMPLES = 5;
const FAILURES_IN_LOG = 50;

/** Files, closes and reopens the issues of costly clusters. Returns whether the association rules changed. */
export async function updateClusterIssues(context: Context): Promise<boolean> {
  const { config, store, scope, gitlab, writer, now } = context;
  if (!config.history.enabled || !config.history.fileIssues.enabled) return false;
  const ours = await ourIssues(context, 'cluster-issue', {});
  if (await restoreRules(context, ours)) return true;

  const week = { since: now() - PERIOD };
  const rules = ours.map(({ data }) => ({ id: knownIssueId(String(data.rule)), kind: 'rule' as const }));
  const impacts = await store.clusters.impact(rules, week);
  const facts = {
    filed: ours.map((each, index) => ({ ...each, jobsLost: impacts.get(rules[index]?.id ?? '')?.jobsLost ?? 0 })),
    candidates: await costlyClusters(context, week),
    coversPeriod: await store.pipelines.covers({ since: 0, until: week.since }),
    identity: await gitlab.accounts.identity(),
    home: await scope.home(),
    now: now(),
  };
  const created = await publish(writer, decideClusterIssues(facts, context));
  return restoreRules(
    context,
    created.map((issue) => ({ issue, data: readMarker(issue.description)?.data ?? {} })),
  );
}

/** GitLab is the record: an issue's rule is taken from its marker, also after a crash or with a lost database. */
async function restoreRules({ store }: Context, filed: Omit<OurIssue, 'ref'>[]): Promise<boolean> {
  const known = new Set((await store.knownIssues.all()).map(({ rule }) => rule));
  const missing = filed.flatMap(({ issue, data: { rule } }) =>
    typeof rule === 'string' && !known.has(rule) && !issue.closed ? [{ rule, issueUrl: issue.url }] : [],
  );
  for (const each of missing) await store.knownIssues.save({ id: knownIssueId(each.rule), ...each });
  return missing.length > 0;
}

async function costlyClusters(context: Context, week: HistoryFilter): Promise<CostlyCluster[]> {
  const { store, config } = context;
  const clusterer = await currentClusterer(context);
  // A log lists a job's errors one by one, and one issue is enough for those that come together.
  const hasIssue = async ({ pipeline, failure }: StoredFailure): Promise<boolean> => {
    const ref = { projectId: pipeline.projectId, pipelineId: pipeline.id };
    const ofJob =
      failure.origin === 'report'
        ? []
        : await store.failures.find(ref, { jobId: failure.job.id, limit: FAILURES_IN_LOG });
    return [failure, ...ofJob.map((each) => each.failure)].some((each) => clusterer.knownIssuesOf(each).length > 0);
  };
  const ranked = await rankedIn(store, ['reason', 'test'], week, 'jobs', CANDIDATES);
  const costly = ranked.filter(({ impact }) => impact.jobsLost >= config.history.fileIssues.openAt);
  return Promise.all(
    costly.map(async ({ impact, ...cluster }) => {
      const examples = await examplesOf(store, cluster.id, week, EXAMPLES);
      const tracked = (await Promise.all(examples.map(hasIssue))).filter(Boolean).length;
      return { cluster, impact, tracked: tracked >= examples.length / 2, ...(await readable(context, examples)) };
    }),
  );
}

/** The issue is confidential if that lets it show more of the examples. */
async function readable(
  context: Context,
  examples: StoredFailure[],
): Promise<Pick<CostlyCluster, 'examples' | 'confidential'>> {
  const { scope } = context;
  const shownIf = async (confidential: boolean): Promise<StoredFailure[]> => {
    const readers = Readers.ofIssue(context, await scope.home(), { confidential, assignees: [] });
    const shown: StoredFailure[] = [];
    for (const example of examples) {
      const { projectId: id, projectPath: path } = example.pipeline;
      if (await readers.mayRead(await scope.locate({ id, path }), 'logs')) shown.push(example);
    }
    return shown;
  };
  const open = await shownIf(false);
  const hidden = open.length < examples.length ? await shownIf(true) : open;
  return { examples: hidden.length > open.length ? hidden : open, confidential: hidden.length > open.length };
}
