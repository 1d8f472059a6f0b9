import { type RawBuilder, sql } from 'kysely';
import type { PipelineRef } from '../../model/pipeline.js';
import { DAY, type Instant } from '../../model/time.js';
import type { Viewer } from '../../model/viewer.js';
import type { Database, ImpactColumns } from '../../store/tables.js';
import {
  BROWSED_KINDS,
  type Cluster,
  type ClusterKind,
  type HistoryFilter,
  type HitJob,
  type Impact,
  type Place,
} from '../types.js';
import { amongClusters, type ClusterOrder, mergeRequestCounts, type Ranking, rank } from './cluster-ranking.js';
import { hitsOfCluster, impactRowsIn } from './hit-sources.js';
import { clustersSeenBy } from './seen-by.js';
import { IMPACT_COLUMNS } from './write-hits.js';

const SUMS = sql.join(IMPACT_COLUMNS.map((column) => sql`sum(${sql.ref(column)}) as ${sql.ref(column)}`));

type ClusterRef = Pick<Cluster, 'id' | 'kind'>;

export interface ClusterOccurrence extends PipelineRef {
  at: Instant;
  /** The position of the cluster's first failure in that pipeline. */
  example: number;
  jobs: HitJob[];
}

/** Which of a cluster's pipelines to list, and in what order. */
export interface HitSlice {
  /** Only those that add to this figure. */
  counting?: keyof ImpactColumns;
  order?: 'at' | 'seconds_wasted';
  ascending?: boolean;
  skip?: number;
}

export interface BlockedMergeRequest {
  projectId: number;
  iid: number;
  pipelines: number;
  last: Instant;
}

/** So many failures of a cluster match these association rules, and no others. */
export interface TrackedPart {
  clusterId: string;
  ruleIds: string[];
  failures: number;
}

interface LostJobs {
  jobs: number;
  first: Instant | null;
  last: Instant | null;
}

/** Ranks clusters, and says what each has cost. */
export class ClusterQueries {
  constructor(
    private readonly db: Database,
    private readonly viewer?: Viewer,
  ) {}

  async top(
    kinds: readonly ClusterKind[],
    filter: HistoryFilter,
    order: ClusterOrder,
    limit: number,
  ): Promise<Cluster[]> {
    return (await this.ranked(filter, { kinds, order, limit, onlyFlaky: order === 'flakes' })).clusters;
  }

  async ranked(filter: HistoryFilter, ranking: Ranking): Promise<{ clusters: Cluster[]; total: number }> {
    const { clusters, total } = await rank(this.db, filter, ranking);
    return { clusters: clustersSeenBy(this.viewer, clusters), total };
  }

  async impact(clusters: ClusterRef[], filter: HistoryFilter): Promise<Map<string, Impact>> {
    if (clusters.length === 0) return new Map();
    const kinds = [...new Set(clusters.map(({ kind }) => kind))];
    const among = amongClusters(clusters.map(({ id }) => id));
    const { rows } = await sql<ImpactColumns & { cluster_id: string }>`
      select cluster_id, ${SUMS} from ${impactRowsIn(filter, kinds, SUMS, among.condition)}
      group by cluster_id having sum(failures) > 0
    `.execute(this.db);
    const wanted = rows.filter(({ cluster_id }) => among.has(cluster_id));
    const blocking = wanted.flatMap((row) => (row.mr_pipelines_blocked > 0 ? row.cluster_id : []));
    const blocked = await mergeRequestCounts(this.db, filter, kinds, blocking);
    return new Map(
      wanted.map((row) => [
        row.cluster_id,
        {
          failures: row.failures,
          jobsLost: row.jobs_lost,
          minutesWasted: Math.round(row.seconds_wasted / 60),
          pipelinesBroken: row.pipelines_broken,
          mergeRequestsBlocked: blocked.get(row.cluster_id) ?? 0,
          flakes: row.flakes,
        },
      ]),
    );
  }

  async trackedParts(clusterIds: string[], filter: HistoryFilter): Promise<TrackedPart[]> {
    if (clusterIds.length === 0) return [];
    const parts = sql`cluster_id in (select id from clusters where kind = 'tracked' and title in (${sql.join(clusterIds)}))`;
    const { rows } = await sql<{ title: string; rule: string; failures: number }>`
      select title, rule, ${SUMS}
      from ${impactRowsIn(filter, ['tracked'], SUMS, parts)} join clusters on id = cluster_id
      group by title, rule
    `.execute(this.db);
    return rows.map(({ title, rule, failures }) => ({ clusterId: title, ruleIds: rule.split(' '), failures }));
  }

  /** By the id, or its start, with or without the algorithm. */
  async find(text: string): Promise<Cluster[]> {
    const query = this.db.selectFrom('clusters').selectAll().$castTo<Cluster>().limit(5);
    const exact = await query.where('id', '=', text).execute();
    if (exact.length > 0 || !/^(?:[\w-]+\/)?[0-9a-f]{4,}$/.test(text)) return clustersSeenBy(this.viewer, exact);
    const alike = query
      .where('kind', 'in', BROWSED_KINDS)
      .where('id', 'like', text.includes('/') ? `${text}%` : `%/${text}%`);
    return clustersSeenBy(this.viewer, await alike.execute());
  }

  /** One for each pipeline that it hit, newest first unless told otherwise. */
  async occurrences(
    id: string,
    filter: HistoryFilter,
    limit: number,
    { counting, order = 'at', ascending, skip = 0 }: HitSlice = {},
  ): Promise<ClusterOccurrence[]> {
    const direction = sql.raw(ascending ? 'asc' : 'desc');
    const { rows } = await sql<Omit<ClusterOccurrence, 'jobs'> & { jobs: string }>`
      select project_id as "projectId", pipeline_id as "pipelineId", at, example, jobs
      from ${hitsOfCluster(id, filter, sql`*`)} where ${addsTo(counting)}
      order by ${sql.ref(order)} ${direction}, pipeline_id ${direction} limit ${limit} offset ${skip}
    `.execute(this.db);
    return rows.map((row) => {
      const jobs: [number, number][] = JSON.parse(row.jobs);
      return { ...row, jobs: jobs.map(([example, blocking]) => ({ example, blocking: blocking === 1 })) };
    });
  }

  async pipelinesHit(id: string, filter: HistoryFilter, counting?: HitSlice['counting']): Promise<number> {
    const { rows } = await sql<{ count: number }>`
      select count(*) as count from ${hitsOfCluster(id, filter, sql`*`)} where ${addsTo(counting)}
    `.execute(this.db);
    return rows[0]?.count ?? 0;
  }

  /** Null if it was never seen there. The daily sums narrow the search to one day's hits. */
  async lastSeen({ id, kind }: ClusterRef, place: Place): Promise<Instant | null> {
    const days = impactRowsIn(
      { ...place, since: 0 },
      [kind],
      sql`max(day) as day`,
      sql`cluster_id = ${id} and failures > 0`,
    );
    const { rows } = await sql<{ day: number | null }>`select max(day) as day from ${days}`.execute(this.db);
    const day = rows[0]?.day ?? null;
    return day === null ? null : (await this.lostJobs(id, { ...place, since: day * DAY })).last;
  }

  /** The latest first. */
  async blockedMergeRequests(id: string, filter: HistoryFilter): Promise<BlockedMergeRequest[]> {
    const { rows } = await sql<BlockedMergeRequest>`
      select project_id as "projectId", merge_request as iid, count(*) as pipelines, max(at) as last
      from ${hitsOfCluster(id, filter, sql`project_id, merge_request, at`)} where merge_request is not null
      group by 1, 2 order by 4 desc, 1, 2
    `.execute(this.db);
    return rows;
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

function addsTo(figure: keyof ImpactColumns = 'failures'): RawBuilder<unknown> {
  return sql`${sql.ref(figure)} > 0`;
}
