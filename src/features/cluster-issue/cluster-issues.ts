import { breaksBy, type FlakyTest, flakyTestsOf } from '../../breaks/gather/test-runs.js';
import { Readers } from '../../gitlab/readers.js';
import { examplesOf } from '../../history/cluster-reports.js';
import { knownIssueId } from '../../history/clusters/clusterer.js';
import { failingTestsIn, type RankedCluster, rankedIn, withImpact } from '../../history/history-figures.js';
import { quarantinedTests } from '../../history/quarantined-tests.js';
import { flakesSince } from '../../history/records/flakiness.js';
import { redHoursOf } from '../../history/red-hours.js';
import { currentClusterer } from '../../history/sources.js';
import type { HistoryFilter, StoredFailure } from '../../history/types.js';
import { ourIssues } from '../../incidents/gather/our-issues.js';
import type { OurIssue } from '../../incidents/our-issue.js';
import { readMarker } from '../../markdown/marker.js';
import { DAY } from '../../model/time.js';
import { publish } from '../../publish/actions.js';
import { isQuarantined } from '../../quarantine/entry.js';
import type { Context } from '../context.js';
import { type ClusterFacts, decideClusterIssues, type FiledIssue, mayFileMore } from './decide.js';
import { EXAMPLES, QUIET_DAYS, type Subject } from './view.js';

const PERIOD = 7 * DAY;
const CANDIDATES = 50;
const FAILURES_IN_LOG = 50;

/** Files, edits, closes and reopens the issues of flaky tests and costly clusters. Returns whether the association rules changed. */
export async function updateClusterIssues(context: Context): Promise<boolean> {
  const { config, store, scope, gitlab, writer, now } = context;
  if (!config.history.enabled || !config.history.fileIssues.enabled) return false;
  const ours = await ourIssues(context, 'cluster-issue', {});
  if (await restoreRules(context, ours)) return true;

  const week = { since: now() - PERIOD };
  const filed: FiledIssue[] = [];
  for (const each of ours) filed.push(await withFigures(context, each, week));
  const facts = {
    filed,
    next: mayFileMore(ours, now(), context) ? await nextToFile(context, ours, week) : null,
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

async function withFigures(context: Context, filed: OurIssue, week: HistoryFilter): Promise<FiledIssue> {
  const { store, scope, now } = context;
  const { issue, data } = filed;
  const rule = { id: knownIssueId(String(data.rule)), kind: 'rule' as const };
  const jobsLost = (await store.clusters.impact([rule], week)).get(rule.id)?.jobsLost ?? 0;
  const found = (await store.clusters.find(String(data.cluster))).filter(({ kind }) => kind === 'test');
  const [cluster] = await withImpact(store, found, week);
  const lately = { since: now() - QUIET_DAYS * DAY };
  const hasFailed = cluster !== undefined && (await store.clusters.pipelinesHit(cluster.id, lately)) > 0;
  const isQuiet = !hasFailed && (await store.pipelines.covers({ since: 0, until: lately.since }));
  const [flaky = null] = hasFailed ? await flakyTestsOf(context, cluster.id, lately) : [];
  const readers = Readers.ofIssue(context, await scope.home(), issue);
  const present = cluster && flaky && (await subjectFor(context, readers, { cluster, flaky, examples: [] }));
  const flakes = flaky ? flakesSince(flaky, week.since) : 0;
  return { ...filed, jobsLost, flakes, isQuiet, present: present?.flaky ? present : null };
}

interface Candidate {
  cluster: RankedCluster;
  flaky: FlakyTest | null;
  examples: StoredFailure[];
}

async function nextToFile(context: Context, ours: OurIssue[], week: HistoryFilter): Promise<ClusterFacts['next']> {
  const { store, config, scope } = context;
  const { openAt, flakesAt } = config.history.fileIssues;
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
  const ranked = [
    ...(await rankedIn(store, ['reason'], week, 'jobs', CANDIDATES)),
    ...(await failingTestsIn(store, week, CANDIDATES)),
  ];
  const candidates: Candidate[] = [];
  for (const cluster of ranked.filter(({ rule }) => !ours.some(({ data }) => data.rule === rule))) {
    const isCostly = cluster.impact.jobsLost >= openAt;
    if (!isCostly && (cluster.kind !== 'test' || cluster.impact.failures < flakesAt)) continue;
    const examples = await examplesOf(store, cluster.id, week, EXAMPLES);
    if ((await Promise.all(examples.map(hasIssue))).filter(Boolean).length >= examples.length / 2) continue;
    const [flaky = null] = cluster.kind === 'test' ? await flakyTestsOf(context, cluster.id, week) : [];
    if (isCostly || (flaky && flakesSince(flaky, week.since) >= flakesAt))
      candidates.push({ cluster, flaky, examples });
  }
  // A flaky test goes before its reason, unless other tests fail for that reason too.
  candidates.sort(
    (a, b) => b.cluster.impact.jobsLost - a.cluster.impact.jobsLost || Number(!a.flaky) - Number(!b.flaky),
  );

  const home = await scope.home();
  for (const candidate of candidates) {
    const shownIf = (confidential: boolean): Promise<Subject> =>
      subjectFor(context, Readers.ofIssue(context, home, { confidential, assignees: [] }), candidate);
    // The issue is confidential if that lets it show more of the examples.
    const open = await shownIf(false);
    const hidden = open.examples.length < candidate.examples.length ? await shownIf(true) : open;
    const confidential = hidden.examples.length > open.examples.length;
    const subject = confidential ? hidden : open;
    if (subject.examples.length > 0) return { ...subject, confidential };
  }
  return null;
}

/** As much of it as these readers may see. */
async function subjectFor(context: Context, readers: Readers, candidate: Candidate): Promise<Subject> {
  const { store, scope, now } = context;
  const {
    flaky,
    cluster: { impact, ...cluster },
  } = candidate;
  const mayRead = async ({ pipeline }: StoredFailure, what: 'logs' | 'code'): Promise<boolean> =>
    readers.mayRead(await scope.locate({ id: pipeline.projectId, path: pipeline.projectPath }), what);
  const examples: StoredFailure[] = [];
  for (const example of candidate.examples) if (await mayRead(example, 'logs')) examples.push(example);
  if (!flaky || !(await mayRead(flaky.latest, 'logs'))) return { cluster, impact, examples, flaky: null };

  const since = now() - PERIOD;
  const breaks = breaksBy(flaky, await store.breaks.during({ since, projectIds: [flaky.projectId] }));
  // CODEOWNERS and the quarantine file are code.
  const mayReadCode = await mayRead(flaky.latest, 'code');
  const listed = mayReadCode ? await quarantinedTests(store.checkpoints) : [];
  const quarantined = isQuarantined(listed, flaky.projectId, flaky.testId, now());
  const { isCodeOwner } = flaky;
  const owner = !isCodeOwner || mayReadCode ? flaky.owner : null;
  const details = { owner, mention: isCodeOwner ? owner : null, redHours: redHoursOf(breaks, since, now()) };
  return { cluster, impact, examples, flaky: { ...flaky, ...details, quarantined } };
}
