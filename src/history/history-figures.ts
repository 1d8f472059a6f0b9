import type { Instant, Period } from '../model/time.js';
import { byImpact } from './cluster-reports.js';
import type { HistoryStore } from './history-store.js';
import type { ClusterOrder } from './queries/cluster-queries.js';
import { redHours, redStretches } from './red-hours.js';
import type { Place } from './types.js';
import { type Cluster, type ClusterKind, type HistoryFilter, type Impact, NO_IMPACT } from './types.js';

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
  const clusters = await store.clusters.top(kinds, filter, order, limit);
  const impacts = await store.clusters.impact(clusters, filter);
  const ranked = clusters.map((cluster) => ({ ...cluster, impact: impacts.get(cluster.id) ?? NO_IMPACT }));
  return order === 'impact' ? ranked.sort((a, b) => byImpact(a.impact, b.impact)) : ranked;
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
  const spans = await store.pipelines.redSpans(filterFor(whole, place));
  const stretches = redStretches(spans, whole.start, Math.min(whole.end, now));
  const known = await store.pipelines.firstRecorded(place);
  return periods.map(({ start, end }) => {
    const hours = redHours(stretches, start, end);
    return hours > 0 || (known !== null && known < end) ? hours : null;
  });
}
