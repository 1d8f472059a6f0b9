import type { BreakRecord } from '../../history/break-record.js';
import { examplesOf } from '../../history/cluster-reports.js';
import type { RankedCluster } from '../../history/history-figures.js';
import type { JobRun, TestRef } from '../../history/queries/test-runs.js';
import {
  FLAKY_FOR,
  type Flakiness,
  flakesSince,
  flakinessOf,
  type TestRun,
  withExcusedFlakes,
} from '../../history/records/flakiness.js';
import { currentClusterer } from '../../history/sources.js';
import { codeOwner } from '../../history/teams.js';
import type { HistoryFilter, IngestedPipeline, KnownIssue, StoredFailure } from '../../history/types.js';
import { groupedBy } from '../../model/grouped.js';
import type { Redacted } from '../../model/redacted.js';
import type { Instant } from '../../model/time.js';
import { withoutShard } from '../../model/variant.js';
import type { Branch } from '../timeline/branch-pipeline.js';
import { isOn } from '../timeline/break-links.js';
import {
  asKnownFlake,
  mayBeFlake,
  runsOnTimeline,
  type StreakEvidence,
  storedErrorOf,
  testsOf,
} from '../timeline/flakes.js';
import { earlierRounds } from '../timeline/flapping.js';
import { hasFailedTooOften, type Streak, type Timeline } from '../timeline/streaks.js';
import { type FlakeSources, loadFlakeTimeline } from './flake-timeline.js';
import { loadTimeline } from './recent-timelines.js';
import type { BreakSources } from './sources.js';

/** Of a cluster's latest failures, so many are searched for its tests, and so many of those are judged. */
const OF_CLUSTER = { failures: 20, tests: 3 };

/** `recorded` has the ids of the pipelines in which the history has a run of the test's jobs. */
type TimelineLoader = (branch: Branch, recorded: Set<number>) => Promise<Timeline>;

/** A flaky test, with all that its issue or its quarantine needs. */
export interface FlakyTest extends TestRef, Flakiness {
  /** Its latest failure in the history, which has its project, file and code owners. */
  latest: StoredFailure;
  /** Its team, by `teams` or CODEOWNERS. */
  owner: string | null;
  /** The owner is a user or a group of GitLab's, which can be mentioned. */
  isCodeOwner: boolean;
  /** Those whose rules match that failure. */
  issues: KnownIssue[];
}

/**
 * A test's runs, oldest first, from the database alone: every failure that is kept, and the passes from `passesSince`
 * on. The history knows of merge requests and green jobs. A timeline knows how a failure ended, and need not wait for
 * ingestion. `known` takes the place of the stored timeline of its branch.
 */
export async function readTestRuns(
  sources: BreakSources,
  test: TestRef,
  passesSince: Instant,
  known: Timeline[] = [],
): Promise<TestRun[]> {
  const failures = await sources.store.testRuns.failures(test, 0);
  return runsAround(sources, test, failures, passesSince, known, (branch) => loadTimeline(sources, branch));
}

async function runsAround(
  sources: BreakSources,
  test: TestRef,
  failures: StoredFailure[],
  passesSince: Instant,
  known: Timeline[],
  load: TimelineLoader,
): Promise<TestRun[]> {
  const jobRuns = await sources.store.testRuns.around(failures, passesSince);
  const onCommit = groupedBy(jobRuns, ({ pipeline }) => pipeline.sha);
  const recorded = new Set([...jobRuns, ...failures].map(({ pipeline }) => pipeline.id));
  const timelines = [...known];
  for (const { pipeline } of failures) {
    const branch = { projectId: test.projectId, ref: pipeline.ref };
    if (pipeline.onDefaultBranch && !timelines.some((each) => isOn(branch)(each.branch)))
      timelines.push(await load(branch, recorded));
  }
  const onTimelines: TestRun[] = [];
  for (const timeline of timelines)
    onTimelines.push(...runsOnTimeline(timeline, test, await changesOn(sources, timeline, test.testId)));

  // Of the accounts of one run, the first counts.
  const all = [
    ...onTimelines.filter(({ failure }) => failure),
    ...failures.map((failure) => failedRun(failure, onCommit.get(failure.pipeline.sha) ?? [])),
    ...jobRuns.map(({ pipeline, job, testPassed, reported }) => runIn(pipeline, job, testPassed, null, reported)),
    ...onTimelines.filter(({ at }) => at >= passesSince),
  ];
  const runs = [...groupedBy(all, ({ pipelineId, job }) => `${pipelineId} ${job}`).values()]
    .map(([first]) => first)
    .filter(({ passed, failure }) => passed || failure)
    .sort((a, b) => a.at - b.at || a.pipelineId - b.pipelineId);
  const excused = failures.filter(
    ({ pipeline, failure: { job } }) => pipeline.onDefaultBranch && (!job.failed || job.allowFailure),
  );
  return withExcusedFlakes(runs, new Set(excused.map(({ failure }) => failure.job.id)));
}

/** Null unless the streak is a known flake, as far as that can be told without its suspects. Only runs that `count` do. */
export async function readKnownFlake(
  sources: BreakSources,
  streak: Streak,
  known: Timeline[],
  counts: (run: TestRun) => boolean = () => true,
): Promise<Flakiness | null> {
  if (!mayBeFlake(streak)) return null;
  const { attempt, pipeline } = streak.first;
  const runs = new Map<Redacted, TestRun[]>();
  for (const testId of testsOf(streak)) {
    const test = { projectId: attempt.projectId, testId };
    runs.set(testId, (await readTestRuns(sources, test, pipeline.createdAt - FLAKY_FOR, known)).filter(counts));
  }
  return asKnownFlake(streak, (testId) => runs.get(testId) ?? []);
}

/** Whether one of these may yet turn out to be a flake, or one more round of a break that keeps returning. */
export async function mayPassByItself(sources: BreakSources, streaks: Streak[], timeline: Timeline): Promise<boolean> {
  for (const streak of streaks.filter((each) => !each.fix && !hasFailedTooOften(each)))
    if (earlierRounds(streak, timeline.streaks).length > 0 || (await readKnownFlake(sources, streak, [timeline])))
      return true;
  return false;
}

/** Null if it is not flaky now, or if the history has no failure of it. */
export async function readFlakyTest(sources: FlakeSources, test: TestRef): Promise<FlakyTest | null> {
  const now = sources.now();
  const failures = await sources.store.testRuns.failures(test, 0);
  const last = failures.at(-1);
  const since = now - FLAKY_FOR;
  if (!last || last.pipeline.createdAt < since) return null;
  // Often only the log names a test's file, and a green job's log is not read.
  const { file, owners } = (failures.findLast(({ failure }) => failure.file) ?? last).failure;
  const latest = { ...last, failure: { ...last.failure, file, owners } };
  const load: TimelineLoader = (branch, recorded) =>
    loadFlakeTimeline(sources, branch, test.testId, ({ id, createdAt }) => createdAt >= since && !recorded.has(id));
  const flakiness = flakinessOf(await runsAround(sources, test, failures, since, [], load), now);
  if (!flakiness) return null;
  const clusterer = await currentClusterer(sources);
  const { pipeline, failure } = latest;
  const place = { ...failure, projectPath: pipeline.projectPath, job: withoutShard(failure.job.name) };
  const owner = clusterer.teamOf(place);
  const isCodeOwner = owner !== null && owner === codeOwner(owners);
  return { ...test, ...flakiness, latest, owner, isCodeOwner, issues: clusterer.knownIssuesOf(failure) };
}

/** The flaky ones among the tests that have failed in a cluster under this filter, the flakiest first. */
export async function flakyTestsOf(
  sources: FlakeSources,
  clusterId: string,
  filter: HistoryFilter,
): Promise<FlakyTest[]> {
  const examples = await examplesOf(sources.store, clusterId, filter, OF_CLUSTER.failures);
  const tests = examples.flatMap(({ pipeline: { projectId }, failure: { origin, testId } }) =>
    origin === 'job' ? [] : { projectId, testId },
  );
  const commonest = [...groupedBy(tests, ({ projectId, testId }) => `${projectId} ${testId}`).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, OF_CLUSTER.tests);
  const found = await Promise.all(commonest.map(([test]) => readFlakyTest(sources, test)));
  return found.filter((each) => each !== null).sort((a, b) => b.flakes - a.flakes);
}

/** Those of these clusters that flaked in the filter's period, with the number of such pipelines. The flakiest comes first. */
export async function flakyTestsAmong(
  sources: FlakeSources,
  clusters: RankedCluster[],
  filter: HistoryFilter,
): Promise<{ cluster: RankedCluster; tests: FlakyTest[]; flakes: number }[]> {
  const atItsEnd = { ...sources, now: () => Math.min(sources.now(), (filter.until ?? Number.POSITIVE_INFINITY) - 1) };
  const found = [];
  for (const cluster of clusters) {
    const tests = await flakyTestsOf(atItsEnd, cluster.id, filter);
    const examples = tests.flatMap((test) => test.examples);
    // The cluster's own count takes in the parameters and projects that were not judged.
    const flakes = Math.max(flakesSince({ examples }, filter.since), cluster.impact.flakes);
    if (tests.length > 0 && flakes > 0) found.push({ cluster, tests, flakes });
  }
  return found.sort((a, b) => b.flakes - a.flakes);
}

/** The breaks that were only this test's flakes. */
export function breaksBy({ projectId, testId, examples }: FlakyTest, breaks: BreakRecord[]): BreakRecord[] {
  const flakedIn = new Set(examples.map(({ pipelineId }) => pipelineId));
  return breaks.filter((each) => each.projectId === projectId && each.test === testId && flakedIn.has(each.pipelineId));
}

/** What the stored investigations found between each of the test's failures and its pass. */
async function changesOn(
  { store }: BreakSources,
  { streaks }: Timeline,
  testId: Redacted,
): Promise<(streak: Streak) => StreakEvidence> {
  const own = streaks.filter(
    ({ fix, occurrences }) => fix && occurrences.some((each) => each.failure.test?.id === testId),
  );
  const stored = await store.investigations.beganIn<{
    id: string;
    fixedBy: ({ pipeline: { id: number } } & StreakEvidence) | null;
  }>(own.map(({ first }) => first.pipeline.id));
  const byEnds = groupedBy(stored, ({ id, fixedBy }) => `${Number.parseInt(id, 10)} ${fixedBy?.pipeline.id}`);
  return ({ first, fix }) => {
    const [one, ...others] = byEnds.get(`${first.pipeline.id} ${fix?.pipeline.id}`) ?? [];
    return (others.every(({ fixedBy }) => fixedBy?.across === one?.fixedBy?.across) && one?.fixedBy) || {};
  };
}

function failedRun({ pipeline, failure }: StoredFailure, onItsCommit: JobRun[]): TestRun {
  const job = withoutShard(failure.job.name);
  const passed = !failure.inPipeline.blocked;
  // On a default branch the timeline tells, since it knows that a schedule may run other tests than a push.
  const passedLater =
    !pipeline.onDefaultBranch &&
    onItsCommit.some(
      ({ pipeline: { id, ref }, ...run }) =>
        run.testPassed && run.job === job && id > pipeline.id && ref === pipeline.ref,
    );
  const evidence = passed || passedLater ? 'same_commit' : null;
  return runIn(pipeline, job, passed, { jobId: failure.job.id, error: storedErrorOf(failure), evidence });
}

function runIn(
  { id, ref, mergeRequest, createdAt: at }: IngestedPipeline,
  job: string,
  passed: boolean,
  failure: TestRun['failure'],
  reported = false,
): TestRun {
  return { pipelineId: id, job, ref, mergeRequest: mergeRequest?.iid ?? null, at, passed, failure, reported };
}
