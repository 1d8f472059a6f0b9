import { type RawBuilder, sql } from 'kysely';
import { inBatches } from '../../store/batches.js';
import type { Database } from '../../store/tables.js';
import type { Cluster, ClusterKind, HistoryFilter } from '../types.js';
import { impactRowsIn } from './hit-sources.js';

/** More clusters than this are not listed in a query, which then reads all. */
const MOST_SOUGHT = 400;

/** `sum` can be added up over days. Merge requests cannot, since each counts once however often it was blocked. */
const SCORES = {
  impact: { sum: sql`pipelines_broken`, withMergeRequests: true },
  blocked: { sum: sql`0`, withMergeRequests: true },
  broken: { sum: sql`pipelines_broken`, withMergeRequests: false },
  jobs: { sum: sql`jobs_lost`, withMergeRequests: false },
  minutes: { sum: sql`seconds_wasted`, withMergeRequests: false },
  flakes: { sum: sql`flakes`, withMergeRequests: false },
};
export type ClusterOrder = keyof typeof SCORES;

export interface Ranking {
  kinds: readonly ClusterKind[];
  /** Only the clusters of these ids. */
  among?: string[];
  onlyFlaky?: boolean;
  order: ClusterOrder;
  ascending?: boolean;
  /** From 1. One beyond the end is the last. */
  page?: number;
  limit: number;
}

interface Score {
  id: string;
  points: number;
  /** The most that its merge requests can add to the points: its blocked pipelines. 0 once they are counted. */
  uncounted: number;
  seconds: number;
}

const least = ({ points, uncounted }: Score): number => points + Math.min(1, uncounted);
const most = ({ points, uncounted }: Score): number => points + uncounted;

/** The condition may let other clusters through, which `has` tells apart. */
export function amongClusters(ids: string[]): { condition: RawBuilder<unknown>; has: (id: string) => boolean } {
  const wanted = new Set(ids);
  const condition = wanted.size > MOST_SOUGHT ? sql`true` : sql`cluster_id in (${sql.join(['', ...wanted])})`;
  return { condition, has: (id) => wanted.has(id) };
}

/** How many merge requests each of these clusters blocked. */
export async function mergeRequestCounts(
  db: Database,
  filter: HistoryFilter,
  kinds: readonly ClusterKind[],
  ids: string[],
): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  if (ids.length === 0) return counts;
  const among = amongClusters(ids);
  const joined = sql`string_agg(merge_requests, '') as iids`;
  const blocking = sql`${among.condition} and mr_pipelines_blocked > 0`;
  const { rows } = await sql<{ id: string; iids: string }>`
    select cluster_id as id, string_agg(iids, '') as iids
    from ${impactRowsIn(filter, kinds, joined, blocking, { byProject: true })}
    group by cluster_id, project_id
  `.execute(db);
  for (const { id, iids } of rows)
    if (among.has(id)) counts.set(id, (counts.get(id) ?? 0) + new Set(iids.trim().split(' ')).size);
  return counts;
}

/** One page of the whole ranking, and how many clusters that has. */
export async function rank(
  db: Database,
  filter: HistoryFilter,
  ranking: Ranking,
): Promise<{ clusters: Cluster[]; total: number }> {
  const { kinds, ascending, page = 1, limit } = ranking;
  const all = await scoresOf(db, filter, ranking);
  const skipped = limit * (Math.max(1, Math.min(page, Math.ceil(all.length / limit))) - 1);
  const scores = withoutEarlierPages(all, skipped, ascending);
  const end = skipped + limit - (all.length - scores.length);
  const inOrder = (a: Score, b: Score): number =>
    (ascending ? most(a) - most(b) : most(b) - most(a)) || b.seconds - a.seconds || (a.id < b.id ? -1 : 1);
  const countMergeRequests = async (some: Score[]): Promise<void> => {
    const doubtful = some.flatMap(({ id, uncounted }) => (uncounted > 1 ? id : []));
    const counts = await mergeRequestCounts(db, filter, kinds, doubtful);
    for (const each of some)
      Object.assign(each, { points: each.points + (counts.get(each.id) ?? each.uncounted), uncounted: 0 });
  };

  // Counting is the costly part, and a cluster that cannot reach the page even at its most needs none.
  const likely = scores.sort(inOrder).slice(0, end);
  await countMergeRequests(likely);
  const last = likely.sort(inOrder).at(-1)?.points ?? 0;
  await countMergeRequests(
    scores.filter((each) => (ascending ? each.points < last : each.uncounted > 0 && most(each) >= last)),
  );

  const ids = scores
    .sort(inOrder)
    .slice(end - limit, end)
    .map(({ id }) => id);
  return { clusters: await clustersWith(db, ids), total: all.length };
}

/** Leaves out those that are among the first `skipped`, however many merge requests they turn out to have. */
function withoutEarlierPages(scores: Score[], skipped: number, ascending = false): Score[] {
  const best = (score: Score): number => (ascending ? -least(score) : most(score));
  const worst = (score: Score): number => (ascending ? -most(score) : least(score));
  const bestOnPage = scores.map(best).sort((a, b) => b - a)[skipped] ?? 0;
  return scores.filter((score) => worst(score) <= bestOnPage);
}

async function scoresOf(db: Database, filter: HistoryFilter, ranking: Ranking): Promise<Score[]> {
  const { kinds, order, onlyFlaky } = ranking;
  const { sum, withMergeRequests } = SCORES[order];
  const among = ranking.among && amongClusters(ranking.among);
  const sums = sql`sum(${sum}) as points, sum(seconds_wasted) as seconds, sum(flakes) as flakes,
    sum(${withMergeRequests ? sql`mr_pipelines_blocked` : sql`0`}) as uncounted`;
  // Sorting the flaky tests by their cost takes in the days on which they only failed.
  const present = sql`${sql.ref(onlyFlaky && order === 'flakes' ? 'flakes' : 'failures')} > 0`;
  const { rows } = await sql<Score>`
    select cluster_id as id, sum(points) as points, sum(seconds) as seconds, sum(uncounted) as uncounted
    from ${impactRowsIn(filter, kinds, sums, sql`${present} and ${among?.condition ?? sql`true`}`)}
    group by cluster_id ${onlyFlaky ? sql`having sum(flakes) > 0` : sql``}
  `.execute(db);
  return among ? rows.filter(({ id }) => among.has(id)) : rows;
}

/** In the order of the ids. */
async function clustersWith(db: Database, ids: string[]): Promise<Cluster[]> {
  const found = new Map<string, Cluster>();
  for (const batch of inBatches(ids)) {
    const query = db.selectFrom('clusters').selectAll().where('id', 'in', batch);
    for (const cluster of await query.$castTo<Cluster>().execute()) found.set(cluster.id, cluster);
  }
  return ids.flatMap((id) => found.get(id) ?? []);
}
