import { DAY, type Instant } from '../model/time.js';
import type { Clusterer } from './clusters/clusterer.js';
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

const VARIANTS_ASKED = 6;
const WINDOWS = { '1d': 1, '7d': 7, '28d': 28 } as const;
type Window = keyof typeof WINDOWS;

export interface ClusterReport extends Cluster {
  impact: Record<Window, Impact>;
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

/** The issue of its own rule, else one that tracks its failures in any variant. No filter changes the answer. */
export async function issueOf(store: HistoryStore, clusterer: Clusterer, cluster: Cluster): Promise<string | null> {
  if (!clusterer.hasRules) return null;
  const own = await store.knownIssues.all().then((all) => all.find(({ rule }) => rule === cluster.rule));
  // One tracked failure does not make its whole category tracked.
  if (own || cluster.kind === 'category') return own?.issueUrl ?? null;

  const periods = await store.clusters.periodsByJobs(cluster.id, VARIANTS_ASKED);
  for (const at of new Set([...periods.map(({ last }) => last), ...periods.map(({ first }) => first)])) {
    const examples = await examplesOf(store, cluster.id, { since: at, until: at + 1 }, VARIANTS_ASKED);
    const [known] = examples.flatMap(({ failure }) => clusterer.knownIssuesOf(failure));
    if (known) return known.issueUrl;
  }
  return null;
}

export async function clusterReports(
  store: HistoryStore,
  clusterer: Clusterer,
  clusters: Cluster[],
  now: Instant,
  place: Place = {},
): Promise<ClusterReport[]> {
  const [day, week, month] = await Promise.all(
    Object.values(WINDOWS).map((days) => store.clusters.impact(clusters, { ...place, since: now - days * DAY })),
  );
  return Promise.all(
    clusters.map(async (cluster) => {
      const within = (window: Map<string, Impact> | undefined): Impact => window?.get(cluster.id) ?? NO_IMPACT;
      const impact = { '1d': within(day), '7d': within(week), '28d': within(month) };
      return { ...cluster, impact, issue: await issueOf(store, clusterer, cluster) };
    }),
  );
}

export function byImpact(a: Impact, b: Impact): number {
  return (
    b.pipelinesBroken + b.mergeRequestsBlocked - (a.pipelinesBroken + a.mergeRequestsBlocked) ||
    b.minutesWasted - a.minutesWasted ||
    b.jobsLost - a.jobsLost
  );
}

/** By their impact in the last 7 days, then in the last 28. */
export async function rankClusters(
  store: HistoryStore,
  clusterer: Clusterer,
  now: Instant,
  limit: number,
): Promise<ClusterReport[]> {
  const top = (days: number): Promise<Cluster[]> =>
    store.clusters.top(BROWSED_KINDS, { since: now - days * DAY }, 'impact', limit);
  const recent = await top(WINDOWS['7d']);
  const candidates = new Map(
    [...recent, ...(recent.length < limit ? await top(WINDOWS['28d']) : [])].map((cluster) => [cluster.id, cluster]),
  );
  const reports = await clusterReports(store, clusterer, [...candidates.values()].slice(0, limit), now);
  return reports.sort((a, b) => byImpact(a.impact['7d'], b.impact['7d']) || byImpact(a.impact['28d'], b.impact['28d']));
}
