import type { Instant, Period } from '../model/time.js';
import { byImpact, examplesOf } from './cluster-reports.js';
import { type Clusterer, logClusterId } from './clusters/clusterer.js';
import { testCluster } from './clusters/test-cluster.js';
import type { HistoryStore } from './history-store.js';
import type { IncidentBreak } from './incident-record.js';
import type { ClusterOrder, Ranking } from './queries/cluster-queries.js';
import { redHours, redStretches } from './red-hours.js';
import { type Cluster, type ClusterKind, type HistoryFilter, type Impact, NO_IMPACT, type Place } from './types.js';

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

export async function rankingIn(
  store: HistoryStore,
  filter: HistoryFilter,
  ranking: Ranking,
): Promise<{ clusters: RankedCluster[]; total: number }> {
  const { clusters, total } = await store.clusters.ranked(filter, ranking);
  const impacts = await store.clusters.impact(clusters, filter);
  const ranked = clusters.map((cluster) => ({ ...cluster, impact: impacts.get(cluster.id) ?? NO_IMPACT }));
  // The database ranks by blocked pipelines, of which a merge request may have several.
  const sign = ranking.ascending ? -1 : 1;
  if (ranking.order === 'impact') ranked.sort((a, b) => sign * byImpact(a.impact, b.impact));
  if (ranking.order === 'blocked')
    ranked.sort((a, b) => sign * (b.impact.mergeRequestsBlocked - a.impact.mergeRequestsBlocked));
  return { clusters: ranked, total };
}

/** A failing test is in two clusters, by its name and by its reason. Only the costlier stands here, or else the test. */
export async function costliestFailures(
  store: HistoryStore,
  clusterer: Clusterer,
  filter: HistoryFilter,
  limit: number,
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
    kept.push(cluster);
    for (const id of alsoIn) told.add(id);
  }
  return kept;
}

/** How many merge requests failed in the same way as one of these breaks while it lasted. */
export async function mergeRequestsBlockedBy(
  store: HistoryStore,
  breaks: IncidentBreak[],
  now: Instant,
): Promise<number> {
  const blocked = new Set<number>();
  for (const { test, clusterId, since, fixedAt, brokenProjectId, branch } of breaks) {
    const id = test ? testCluster(test).id : clusterId && logClusterId(clusterId);
    const filter = { since, until: (fixedAt ?? now) + 1, projectIds: [brokenProjectId], branch: branch ?? undefined };
    for (const request of id ? await store.clusters.blockedMergeRequests(id, filter) : []) blocked.add(request);
  }
  return blocked.size;
}

/** For each period, the hours that the default branches were red; null where no pipeline of that time is recorded. */
export async function redHoursIn(
  store: HistoryStore,
  periods: Period[],
  place: Place,
  now: Instant,
): Promise<(number | null)[]> {
  const whole = {
    start: Math.min(...periods.map(({ start }) => start)),
    end: Math.max(...periods.map(({ end }) => end)),
  };
  const spans = await store.breaks.redSpans(filterFor(whole, place));
  const stretches = redStretches(spans, whole.start, Math.min(whole.end, now));
  const known = await store.pipelines.firstRecorded(place);
  return periods.map(({ start, end }) => {
    const hours = redHours(stretches, start, end);
    return hours > 0 || (known !== null && known < end) ? hours : null;
  });
}
