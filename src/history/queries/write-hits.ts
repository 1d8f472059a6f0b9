import { type RawBuilder, sql } from 'kysely';
import { dayOf, type Instant } from '../../model/time.js';
import { insertRows } from '../../store/insert-rows.js';
import type { Database, HitRow, ImpactColumns } from '../../store/tables.js';
import type { ClusterHit, PipelineRecord } from '../types.js';

export const IMPACT_COLUMNS = [
  'failures',
  'jobs_lost',
  'seconds_wasted',
  'pipelines_broken',
  'mr_pipelines_blocked',
  'flakes',
] as const satisfies (keyof ImpactColumns)[];

/** Filing each pipeline's hits by cluster would rewrite a page for every hit, so this many are filed together. */
const MOST_FRESH_HITS = 2500;

/** Adds a pipeline's hits. Call it in a transaction. */
export async function writeHits(db: Database, pipeline: PipelineRecord, hits: ClusterHit[]): Promise<void> {
  await insertRows(
    db,
    'clusters',
    hits.map(({ cluster }) => cluster),
    sql`on conflict do nothing`,
  );
  await insertRows(
    db,
    'fresh_hits',
    hits.map((hit) => rowOf(pipeline, hit)),
  );
}

/** Call it in a transaction. */
export async function fileHitsIfMany(db: Database): Promise<void> {
  const { rows } = await sql<{ fresh: number }>`select count(*) as fresh from fresh_hits`.execute(db);
  if ((rows[0]?.fresh ?? 0) > MOST_FRESH_HITS) await fileFreshHits(db);
}

/** Call it in a transaction. */
export async function deleteHits(db: Database, at: Instant, pipelineId: number): Promise<void> {
  const ofPipeline = sql`day = ${dayOf(at)} and at = ${at} and pipeline_id = ${pipelineId}`;
  await sumIntoDays(db, '-', sql`cluster_hits where ${ofPipeline}`);
  await sql`delete from cluster_hits where ${ofPipeline}`.execute(db);
  await sql`delete from fresh_hits where ${ofPipeline}`.execute(db);
}

/** Call it in a transaction. */
export async function fileFreshHits(db: Database): Promise<void> {
  await sumIntoDays(db, '+', sql`fresh_hits where true`);
  await sql`insert into cluster_hits select * from fresh_hits order by day, cluster_id, at`.execute(db);
  await db.deleteFrom('fresh_hits').execute();
}

async function sumIntoDays(db: Database, sign: '+' | '-', hits: RawBuilder<unknown>): Promise<void> {
  const key = sql`kind, day, cluster_id, project_id, branch`;
  const impacts = (text: (column: string) => string): RawBuilder<unknown> =>
    sql.raw(IMPACT_COLUMNS.map(text).join(', '));
  await sql`
    insert into cluster_days (${key}, ${impacts(String)})
    select ${key}, ${impacts((column) => `${sign}sum(${column})`)} from ${hits} group by ${key}
    on conflict (${key}) do update set ${impacts((column) => `${column} = cluster_days.${column} + excluded.${column}`)}
  `.execute(db);
}

function rowOf(pipeline: PipelineRecord, hit: ClusterHit): HitRow {
  return {
    day: dayOf(pipeline.createdAt),
    cluster_id: hit.cluster.id,
    at: pipeline.createdAt,
    pipeline_id: pipeline.id,
    project_id: pipeline.projectId,
    branch: pipeline.branch,
    kind: hit.cluster.kind,
    merge_request: hit.mergeRequestPipelinesBlocked ? (pipeline.mergeRequest?.iid ?? null) : null,
    failures: hit.failures,
    jobs_lost: hit.jobsLost,
    seconds_wasted: hit.secondsWasted,
    pipelines_broken: hit.pipelinesBroken,
    mr_pipelines_blocked: hit.mergeRequestPipelinesBlocked,
    flakes: hit.flakes,
    example: hit.example,
    variants: JSON.stringify(hit.variants),
  };
}
