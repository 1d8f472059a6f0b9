import { type RawBuilder, sql } from 'kysely';
import type { Cluster, ClusterKind, HistoryFilter, Impact } from '../../model/history.js';
import type { PipelineRef } from '../../model/pipeline.js';
import { DAY, type Instant } from '../../model/time.js';
import type { Period } from '../../reports/incident-figures.js';
import type { Database, TollColumns } from '../tables.js';
import { periodOf, placeOf } from './filters.js';
import { TOLL_COLUMNS } from './write-hits.js';

const SCORES = { impact: sql`pipelines_broken + mr_pipelines_blocked`, jobs: sql`jobs_lost`, flakes: sql`flakes` };
export type ClusterOrder = keyof typeof SCORES;

const TOLL = sql.join(TOLL_COLUMNS.map((column) => sql.ref(column)));
// PostgreSQL would otherwise widen a sum to a type that arrives as text.
const SUMS = sql.join(TOLL_COLUMNS.map((column) => sql`cast(sum(${sql.ref(column)}) as bigint) as ${sql.ref(column)}`));

export interface Occurrence extends PipelineRef {
  at: Instant;
  /** The position of the cluster's first failure in that pipeline. */
  example: number;
}

export interface Sightings {
  jobs: number;
  first: Instant | null;
  last: Instant | null;
}

/** Ranks clusters, and says what each has cost. */
export class ClusterQueries {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async top(
    kinds: readonly ClusterKind[],
    filter: HistoryFilter,
    order: ClusterOrder,
    limit: number,
  ): Promise<Cluster[]> {
    const present = sql`${sql.ref(order === 'flakes' ? 'flakes' : 'failures')} > 0`;
    const columns = sql`cluster_id, ${SCORES[order]} as score, seconds_wasted`;
    const { rows } = await sql<Cluster>`
      select id, kind, title, rule from (
        select cluster_id, sum(score) as total, sum(seconds_wasted) as seconds from (${tollsIn(filter, kinds, columns, present)}) as parts
        group by cluster_id order by total desc, seconds desc, cluster_id limit ${limit}
      ) as ranked join clusters on id = cluster_id order by total desc, seconds desc, id
    `.execute(this.#db);
    return rows;
  }

  /** A merge request counts once, however many of its pipelines were blocked. */
  async impact(clusters: Pick<Cluster, 'id' | 'kind'>[], filter: HistoryFilter): Promise<Map<string, Impact>> {
    if (clusters.length === 0) return new Map();
    const among = sql`cluster_id in (${sql.join(clusters.map(({ id }) => id))})`;
    const kinds = [...new Set(clusters.map(({ kind }) => kind))];
    const { rows } = await sql<TollColumns & { cluster_id: string }>`
      select cluster_id, ${SUMS} from (${tollsIn(filter, kinds, sql`cluster_id, ${TOLL}`, among)}) as parts
      group by cluster_id having sum(failures) > 0
    `.execute(this.#db);
    const blocked = await sql<{ cluster_id: string; merge_requests: number }>`
      select cluster_id, count(distinct project_id * 100000000 + merge_request) as merge_requests
      from cluster_hits where ${among} and merge_request is not null and ${periodOf(filter)} group by cluster_id
    `.execute(this.#db);
    const mergeRequests = new Map(blocked.rows.map((row) => [row.cluster_id, row.merge_requests]));
    return new Map(
      rows.map((row) => [
        row.cluster_id,
        {
          failures: row.failures,
          jobsLost: row.jobs_lost,
          minutesWasted: Math.round(row.seconds_wasted / 60),
          pipelinesBroken: row.pipelines_broken,
          mergeRequestsBlocked: mergeRequests.get(row.cluster_id) ?? 0,
          flakes: row.flakes,
        },
      ]),
    );
  }

  /** The jobs that it lost in each of the periods, which are in order and do not overlap. */
  async jobsLostIn(id: string, periods: Period[], place: Omit<HistoryFilter, 'since'>): Promise<number[]> {
    const counts = periods.map(({ start, end }) => this.sightings(id, { ...place, since: start, until: end }));
    return (await Promise.all(counts)).map(({ jobs }) => jobs);
  }

  /** By the id, or its start, with or without the algorithm. */
  async find(text: string): Promise<Cluster[]> {
    const query = this.#db.selectFrom('clusters').selectAll().$castTo<Cluster>().limit(5);
    const exact = await query.where('id', '=', text).execute();
    if (exact.length > 0 || !/^(?:[\w-]+\/)?[0-9a-f]{4,}$/.test(text)) return exact;
    return query
      .where('kind', 'not in', ['log', 'category'])
      .where('id', 'like', text.includes('/') ? `${text}%` : `%/${text}%`)
      .execute();
  }

  /** Newest first. */
  occurrences(id: string, filter: HistoryFilter, limit: number, skip = 0): Promise<Occurrence[]> {
    return this.#db
      .selectFrom('cluster_hits')
      .select(['project_id as projectId', 'pipeline_id as pipelineId', 'at', 'example'])
      .where('cluster_id', '=', id)
      .where(periodOf(filter))
      .orderBy('at', 'desc')
      .orderBy('pipeline_id', 'desc')
      .limit(limit)
      .offset(skip)
      .execute();
  }

  /** How many jobs it has failed, and between when. */
  async sightings(id: string, filter: HistoryFilter, apartFrom: number[] = []): Promise<Sightings> {
    const { rows } = await sql<Sightings>`
      select coalesce(sum(jobs_lost), 0) as jobs, min(at) as first, max(at) as last
      from cluster_hits where cluster_id = ${id} and ${periodOf(filter, apartFrom)}
    `.execute(this.#db);
    return rows[0] ?? { jobs: 0, first: null, last: null };
  }

  /** Two look-ups at the ends of an index, however many hits lie between. */
  async firstAndLast(id: string, place: Omit<HistoryFilter, 'since'>): Promise<Omit<Sightings, 'jobs'>> {
    const hits = this.#db
      .selectFrom('cluster_hits')
      .select('at')
      .where('cluster_id', '=', id)
      .where(placeOf(place))
      .limit(1);
    const [first, last] = await Promise.all([
      hits.orderBy('at').executeTakeFirst(),
      hits.orderBy('at', 'desc').executeTakeFirst(),
    ]);
    return { first: first?.at ?? null, last: last?.at ?? null };
  }

  /** The jobs that it hit, with the number of pipelines for each, most first. */
  async variants(id: string, filter: HistoryFilter): Promise<{ name: string; pipelines: number }[]> {
    const { rows } = await sql<{ variants: string; pipelines: number }>`
      select variants, count(*) as pipelines from cluster_hits where cluster_id = ${id} and ${periodOf(filter)} group by variants
    `.execute(this.#db);
    const counts = new Map<string, number>();
    for (const { variants, pipelines } of rows) {
      for (const name of JSON.parse(variants) as string[]) counts.set(name, (counts.get(name) ?? 0) + pipelines);
    }
    return [...counts]
      .map(([name, pipelines]) => ({ name, pipelines }))
      .sort((a, b) => b.pipelines - a.pipelines || a.name.localeCompare(b.name));
  }
}

/** Rows whose tolls add up to the period's: the daily sums for its whole days, and the hits for its two ends. */
function tollsIn(
  filter: HistoryFilter,
  kinds: readonly ClusterKind[],
  columns: RawBuilder<unknown>,
  condition: RawBuilder<unknown>,
): RawBuilder<unknown> {
  const { since, until = Number.MAX_SAFE_INTEGER } = filter;
  const firstDay = Math.ceil(since / DAY);
  const endDay = Math.max(firstDay, Math.floor(until / DAY));
  const from = (table: string, period: RawBuilder<unknown>): RawBuilder<unknown> =>
    sql`select ${columns} from ${sql.table(table)} where ${period} and kind in (${sql.join(kinds)}) and ${placeOf(filter)} and ${condition}`;
  return sql`${from('cluster_days', sql`day >= ${firstDay} and day < ${endDay}`)}
    union all ${from('cluster_hits', sql`at >= ${since} and at < ${Math.min(firstDay * DAY, until)}`)}
    union all ${from('cluster_hits', sql`at >= ${endDay * DAY} and at < ${until}`)}`;
}
