import type { Instant, Period } from '../model/time.js';
import { byImpact, examplesOf } from './cluster-reports.js';
import { type Clusterer, logClusterId } from './clusters/clusterer.js';
import { testCluster } from './clusters/test-cluster.js';
import type { HistoryStore } from './history-store.js';
import type { IncidentBreak } from './incident-record.js';
import type { BlockedMergeRequest } from './queries/cluster-queries.js';
import type { ClusterOrder, Ranking } from './queries/cluster-ranking.js';
import { type RedSpan, redHours, redStretches } from './red-hours.js';
import {
  type Cluster,
  type ClusterKind,
  type HistoryFilter,
  type Impact,
  NO_IMPACT,
  type Place,
  type StoredFailure,
} from './types.js';

const CANDIDATES_PER_PLACE = 6;
const EXAMPLES_COMPARED = 5;

export type RankedCluster = Cluster & { impact: Impact };

export function filterFor({ start, end }: Period, place: Place): HistoryFilter {
  return { ...place, since: start, until: end };
}

export async function rankedIn(
  store: HistoryStore,
  kinds: readonly ClusterKind[],
  filter: HistoryFilter,
  order: ClusterOrder,
  limit: number,
): Promise<RankedCluster[]> {
  return (await rankingIn(store, filter, { kinds, order, limit, onlyFlaky: order === 'flakes' })).clusters;
}

/** The tests that may be flaky. One that passed in a later pipeline has no `flakes` of its own, but has lost jobs. */
export async function failingTestsIn(
  store: HistoryStore,
  filter: HistoryFilter,
  limit: number,
): Promise<RankedCluster[]> {
  const byFlakes = await rankedIn(store, ['test'], filter, 'flakes', limit);
  const byJobs = await rankedIn(store, ['test'], filter, 'jobs', limit);
  return [...new Map([...byFlakes, ...byJobs].map((each) => [each.id, each])).values()];
}

export async function rankingIn(
  store: HistoryStore,
  filter: HistoryFilter,
  ranking: Ranking,
): Promise<{ clusters: RankedCluster[]; total: number }> {
  const { clusters, total } = await store.clusters.ranked(filter, ranking);
  return { clusters: await withImpact(store, clusters, filter), total };
}

export async function withImpact(
  store: HistoryStore,
  clusters: Cluster[],
  filter: HistoryFilter,
): Promise<RankedCluster[]> {
  const impacts = await store.clusters.impact(clusters, filter);
  return clusters.map((cluster) => ({ ...cluster, impact: impacts.get(cluster.id) ?? NO_IMPACT }));
}

/** A failing test is in two clusters, by its name and by its reason. Only the costlier stands here, or else the test, and neither if it is `listed` elsewhere. */
export async function costliestFailures(
  store: HistoryStore,
  clusterer: Clusterer,
  filter: HistoryFilter,
  limit: number,
  listed: Cluster[] = [],
): Promise<RankedCluster[]> {
  const candidates = (await rankedIn(store, ['reason', 'test'], filter, 'impact', CANDIDATES_PER_PLACE * limit)).sort(
    (a, b) => byImpact(a.impact, b.impact) || b.impact.failures - a.impact.failures || b.kind.localeCompare(a.kind),
  );
  const kept: RankedCluster[] = [];
  const told = new Set<string>();
  for (const cluster of candidates) {
    if (kept.length === limit) break;
    const examples = await examplesOf(store, cluster.id, filter, EXAMPLES_COMPARED);
    const alsoIn = examples.flatMap(({ failure }) => clusterer.clustersOf(failure).map(({ id }) => id));
    if (told.has(cluster.id) || kept.some(({ id }) => alsoIn.includes(id))) continue;
    const isListed = ({ failure }: StoredFailure): boolean =>
      listed.some(({ id }) => id === testCluster(failure.testId).id);
    if (examples.length > 0 && examples.every(isListed)) continue;
    kept.push(cluster);
    for (const id of alsoIn) told.add(id);
  }
  return kept;
}

/** One way in which a break failed: by its test or, without one, by its log's cluster. */
export type BreakSymptom = Pick<
  IncidentBreak,
  'test' | 'clusterId' | 'since' | 'fixedAt' | 'brokenProjectId' | 'branch'
>;

/** The merge requests that failed in one of these ways while its break lasted, each once. */
export async function mergeRequestsBlockedBy(
  store: HistoryStore,
  symptoms: BreakSymptom[],
  now: Instant,
): Promise<BlockedMergeRequest[]> {
  const blocked: BlockedMergeRequest[] = [];
  for (const { test, clusterId, since, fixedAt, brokenProjectId, branch } of symptoms) {
    const id = test ? testCluster(test).id : clusterId && logClusterId(clusterId);
    const filter = { since, until: (fixedAt ?? now) + 1, projectIds: [brokenProjectId], branch: branch ?? undefined };
    if (id) blocked.push(...(await store.clusters.blockedMergeRequests(id, filter)));
  }
  const oldestFirst = blocked.sort((a, b) => a.last - b.last);
  return [...new Map(oldestFirst.map((each) => [`${each.projectId} ${each.iid}`, each])).values()];
}

/** For each period, the hours that the default branches were red; null where no pipeline of that time is recorded. */
export async function redHoursIn(
  store: HistoryStore,
  periods: Period[],
  place: Place,
  now: Instant,
  spansIn = (period: Period): Promise<RedSpan[]> => store.breaks.redSpans(filterFor(period, place)),
): Promise<(number | null)[]> {
  const whole = {
    start: Math.min(...periods.map(({ start }) => start)),
    end: Math.max(...periods.map(({ end }) => end)),
  };
  const stretches = redStretches(await spansIn(whole), whole.start, Math.min(whole.end, now));
  const known = await store.pipelines.firstRecorded(place);
  return periods.map(({ start, end }) => {
    const hours = redHours(stretches, start, end);
    return hours > 0 || (known !== null && known < end) ? hours : null;
  });
}
