import { sql } from 'kysely';
import type { PipelineRef } from '../../model/pipeline.js';
import type { Instant } from '../../model/time.js';
import type { Database, ImpactColumns } from '../../store/tables.js';
import type { Cluster, ClusterKind, HistoryFilter, Impact } from '../types.js';
import { hitsOfCluster, impactRowsIn } from './hit-sources.js';
import { IMPACT_COLUMNS } from './write-hits.js';

const SCORES = {
  impact: sql`pipelines_broken + mr_pipelines_blocked`,
  broken: sql`pipelines_broken`,
  blocked: sql`mr_pipelines_blocked`,
  jobs: sql`jobs_lost`,
  minutes: sql`seconds_wasted`,
  flakes: sql`flakes`,
};
export type ClusterOrder = keyof typeof SCORES;

const MERGE_REQUEST = sql`project_id * 100000000 + merge_request`;
const IMPACT = sql.join(IMPACT_COLUMNS.map((column) => sql.ref(column)));
// PostgreSQL would otherwise widen a sum to a type that arrives as text.
const SUMS = sql.join(
  IMPACT_COLUMNS.map((column) => sql`cast(sum(${sql.ref(column)}) as bigint) as ${sql.ref(column)}`),
);

interface ClusterOccurrence extends PipelineRef {
  at: Instant;
  /** The position of the cluster's first failure in that pipeline. */
  example: number;
  secondsWasted: number;
}

/** The order of a list, and where in it to start. */
export interface Slice<Order> {
  order: Order;
  ascending?: boolean;
  skip?: number;
}

export type Ranking = Slice<ClusterOrder> & { kinds: readonly ClusterKind[]; onlyFlaky?: boolean; limit: number };

interface LostJobs {
  jobs: number;
  first: Instant | null;
  last: Instant | null;
}

/** Ranks clusters, and says what each has cost. */
export class ClusterQueries {
  constructor(private readonly db: Database) {}

  async top(
    kinds: readonly ClusterKind[],
    filter: HistoryFilter,
    order: ClusterOrder,
    limit: number,
  ): Promise<Cluster[]> {
    return (await this.ranked(filter, { kinds, order, limit, onlyFlaky: order === 'flakes' })).clusters;
  }

  /** `total` counts the whole ranking, and is 0 for a slice beyond its end. */
  async ranked(filter: HistoryFilter, ranking: Ranking): Promise<{ clusters: Cluster[]; total: number }> {
    const { kinds, order, ascending, onlyFlaky, skip = 0, limit } = ranking;
    const columns = sql`cluster_id, ${SCORES[order]} as score, seconds_wasted, flakes`;
    // Sorting the flaky tests by their cost takes in the days on which they only failed.
    const present = sql`${sql.ref(onlyFlaky && order === 'flakes' ? 'flakes' : 'failures')} > 0`;
    const by = sql`points ${sql.raw(ascending ? 'asc' : 'desc')}, seconds desc, cluster_id`;
    const { rows } = await sql<Cluster & { total: number }>`
      select id, kind, title, rule, total from (
        select cluster_id, sum(score) as points, sum(seconds_wasted) as seconds, count(*) over () as total
        from ${impactRowsIn(filter, kinds, columns, present)}
        group by cluster_id ${onlyFlaky ? sql`having sum(flakes) > 0` : sql``} order by ${by} limit ${limit} offset ${skip}
      ) as ranked join clusters on id = cluster_id order by ${by}
    `.execute(this.db);
    return { clusters: rows.map(({ total: _total, ...cluster }) => cluster), total: rows[0]?.total ?? 0 };
  }

  async impact(clusters: Pick<Cluster, 'id' | 'kind'>[], filter: HistoryFilter): Promise<Map<string, Impact>> {
    if (clusters.length === 0) return new Map();
    const among = sql`cluster_id in (${sql.join(clusters.map(({ id }) => id))})`;
    const kinds = [...new Set(clusters.map(({ kind }) => kind))];
    const { rows } = await sql<ImpactColumns & { cluster_id: string }>`
      select cluster_id, ${SUMS} from ${impactRowsIn(filter, kinds, sql`cluster_id, ${IMPACT}`, among)}
      group by cluster_id having sum(failures) > 0
    `.execute(this.db);
    const impacts = new Map<string, Impact>();
    for (const row of rows) {
      impacts.set(row.cluster_id, {
        failures: row.failures,
        jobsLost: row.jobs_lost,
        minutesWasted: Math.round(row.seconds_wasted / 60),
        pipelinesBroken: row.pipelines_broken,
        // A merge request counts once, however many of its pipelines were blocked.
        mergeRequestsBlocked:
          row.mr_pipelines_blocked && (await this.blockedMergeRequests(row.cluster_id, filter)).length,
        flakes: row.flakes,
      });
    }
    return impacts;
  }

  /** By the id, or its start, with or without the algorithm. */
  async find(text: string): Promise<Cluster[]> {
    const query = this.db.selectFrom('clusters').selectAll().$castTo<Cluster>().limit(5);
    const exact = await query.where('id', '=', text).execute();
    if (exact.length > 0 || !/^(?:[\w-]+\/)?[0-9a-f]{4,}$/.test(text)) return exact;
    return query
      .where('kind', 'not in', ['log', 'category'])
      .where('id', 'like', text.includes('/') ? `${text}%` : `%/${text}%`)
      .execute();
  }

  /** One for each pipeline that it hit, newest first unless told otherwise. */
  async occurrences(
    id: string,
    filter: HistoryFilter,
    limit: number,
    slice: Slice<'at' | 'seconds_wasted'> = { order: 'at' },
  ): Promise<ClusterOccurrence[]> {
    const direction = sql.raw(slice.ascending ? 'asc' : 'desc');
    const { rows } = await sql<ClusterOccurrence>`
      select project_id as "projectId", pipeline_id as "pipelineId", at, example, seconds_wasted as "secondsWasted"
      from ${hitsOfCluster(id, filter, sql`project_id, pipeline_id, at, example, seconds_wasted`)}
      order by ${sql.ref(slice.order)} ${direction}, pipeline_id ${direction} limit ${limit} offset ${slice.skip ?? 0}
    `.execute(this.db);
    return rows;
  }

  async pipelinesHit(id: string, filter: HistoryFilter): Promise<number> {
    const count = sql<{ count: number }>`select count(*) as count from ${hitsOfCluster(id, filter, sql`at`)}`;
    return (await count.execute(this.db)).rows[0]?.count ?? 0;
  }

  /** When it first and last hit each set of jobs, the latest set first. */
  async periodsByJobs(id: string, limit: number): Promise<{ first: Instant; last: Instant }[]> {
    const { rows } = await sql<{ first: Instant; last: Instant }>`
      select min(at) as first, max(at) as last from ${hitsOfCluster(id, { since: 0 }, sql`variants, at`)}
      group by variants order by 2 desc limit ${limit}
    `.execute(this.db);
    return rows;
  }

  /** A number for each merge request that it blocked, which is the same from cluster to cluster. */
  async blockedMergeRequests(id: string, filter: HistoryFilter): Promise<number[]> {
    const { rows } = await sql<{ blocked: number }>`
      select distinct ${MERGE_REQUEST} as blocked
      from ${hitsOfCluster(id, filter, sql`project_id, merge_request`)} where merge_request is not null
    `.execute(this.db);
    return rows.map(({ blocked }) => blocked);
  }

  /** How many jobs it has failed, and between when. */
  async lostJobs(id: string, filter: HistoryFilter, apartFrom: number[] = []): Promise<LostJobs> {
    const { rows } = await sql<LostJobs>`
      select coalesce(sum(jobs_lost), 0) as jobs, min(at) as first, max(at) as last
      from ${hitsOfCluster(id, filter, sql`jobs_lost, at`, apartFrom)}
    `.execute(this.db);
    return rows[0] ?? { jobs: 0, first: null, last: null };
  }

  /** The jobs that it hit, with the number of pipelines for each, most first. */
  async variants(id: string, filter: HistoryFilter): Promise<{ name: string; pipelines: number }[]> {
    const { rows } = await sql<{ variants: string; pipelines: number }>`
      select variants, count(*) as pipelines from ${hitsOfCluster(id, filter, sql`variants`)} group by variants
    `.execute(this.db);
    const counts = new Map<string, number>();
    for (const { variants, pipelines } of rows) {
      for (const name of JSON.parse(variants) as string[]) counts.set(name, (counts.get(name) ?? 0) + pipelines);
    }
    return [...counts]
      .map(([name, pipelines]) => ({ name, pipelines }))
      .sort((a, b) => b.pipelines - a.pipelines || a.name.localeCompare(b.name));
  }
}
