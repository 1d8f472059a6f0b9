import { DAY, type Instant } from '../model/time.js';
import type { HistoryStore } from './history-store.js';
import {
  BROWSED_KINDS,
  type Cluster,
  type HistoryFilter,
  type Impact,
  NO_IMPACT,
  type Place,
  type StoredFailure,
} from './types.js';

const WINDOWS = { '1d': 1, '7d': 7, '28d': 28 } as const;
type Window = keyof typeof WINDOWS;

/** An issue, and how many of a cluster's failures its rules match. */
export interface Coverage {
  url: string;
  failures: number;
}

export interface ClusterReport extends Cluster {
  impact: Record<Window, Impact>;
  /** All that are recorded. */
  failures: number;
  issues: Coverage[];
  /** The first of those. */
  issue: string | null;
}

/** The newest failures of a cluster, one from each pipeline. */
export async function examplesOf(
  store: HistoryStore,
  id: string,
  filter: HistoryFilter,
  limit: number,
): Promise<StoredFailure[]> {
  const occurrences = await store.clusters.occurrences(id, filter, limit);
  return (
    await Promise.all(occurrences.map((each) => store.failures.find(each, { from: each.example, limit: 1 })))
  ).flat();
}

/** For each cluster, the issues that track any of its failures, the widest first. `impact` is that under the same filter. */
export async function coverageOf(
  store: HistoryStore,
  clusters: (Cluster & { impact: Impact })[],
  filter: HistoryFilter,
): Promise<Map<string, Coverage[]>> {
  const known = await store.knownIssues.all();
  const urlOf = new Map(known.map(({ id, issueUrl }) => [id, issueUrl]));
  const parts = await store.clusters.trackedParts(known.length > 0 ? clusters.map(({ id }) => id) : [], filter);
  return new Map(
    clusters.map(({ id, rule, impact }) => {
      const covered = new Map<string, number>();
      for (const { ruleIds, failures } of parts.filter((part) => part.clusterId === id && part.failures > 0))
        for (const url of new Set(ruleIds.flatMap((ruleId) => urlOf.get(ruleId) ?? [])))
          covered.set(url, (covered.get(url) ?? 0) + failures);
      // Its own rule matches all its failures, also before they are clustered again.
      const own = known.find((each) => each.rule === rule);
      if (own) covered.set(own.issueUrl, impact.failures);
      const issues = [...covered].map(([url, failures]) => ({ url, failures }));
      return [id, issues.sort((a, b) => b.failures - a.failures || a.url.localeCompare(b.url))];
    }),
  );
}

export async function clusterReports(
  store: HistoryStore,
  clusters: Cluster[],
  now: Instant,
  place: Place = {},
): Promise<ClusterReport[]> {
  const impactSince = async (since: Instant): Promise<(cluster: Cluster) => Impact> => {
    const impacts = await store.clusters.impact(clusters, { ...place, since });
    return ({ id }) => impacts.get(id) ?? NO_IMPACT;
  };
  const within = (window: Window): ReturnType<typeof impactSince> => impactSince(now - WINDOWS[window] * DAY);
  const [ever, day, week, month] = await Promise.all([impactSince(0), within('1d'), within('7d'), within('28d')]);
  const whole = clusters.map((cluster) => ({ ...cluster, impact: ever(cluster) }));
  const coverage = await coverageOf(store, whole, { ...place, since: 0 });
  return whole.map((cluster) => {
    const issues = coverage.get(cluster.id) ?? [];
    const impact = { '1d': day(cluster), '7d': week(cluster), '28d': month(cluster) };
    return { ...cluster, impact, failures: cluster.impact.failures, issue: issues[0]?.url ?? null, issues };
  });
}

export function byImpact(a: Impact, b: Impact): number {
  return (
    b.pipelinesBroken + b.mergeRequestsBlocked - (a.pipelinesBroken + a.mergeRequestsBlocked) ||
    b.minutesWasted - a.minutesWasted ||
    b.jobsLost - a.jobsLost
  );
}

/** By their impact in the last 7 days, then in the last 28. */
export async function rankClusters(store: HistoryStore, now: Instant, limit: number): Promise<ClusterReport[]> {
  const top = (days: number): Promise<Cluster[]> =>
    store.clusters.top(BROWSED_KINDS, { since: now - days * DAY }, 'impact', limit);
  const recent = await top(WINDOWS['7d']);
  const candidates = new Map(
    [...recent, ...(recent.length < limit ? await top(WINDOWS['28d']) : [])].map((cluster) => [cluster.id, cluster]),
  );
  const reports = await clusterReports(store, [...candidates.values()].slice(0, limit), now);
  return reports.sort((a, b) => byImpact(a.impact['7d'], b.impact['7d']) || byImpact(a.impact['28d'], b.impact['28d']));
}
