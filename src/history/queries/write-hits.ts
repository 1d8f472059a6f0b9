import { type RawBuilder, sql } from 'kysely';
import { dayOf, type Instant } from '../../model/time.js';
import { insertRows } from '../../store/insert-rows.js';
import type { Database, HitRow, ImpactColumns } from '../../store/tables.js';
import type { ClusterHit, IngestedPipeline } from '../types.js';

export const IMPACT_COLUMNS = [
  'failures',
  'jobs_lost',
  'seconds_wasted',
  'pipelines_broken',
  'mr_pipelines_blocked',
  'flakes',
] as const satisfies (keyof ImpactColumns)[];

const DAY_KEY = sql`kind, cluster_id, day, project_id, branch, teams`;
const eachImpact = (text: (column: string) => string): RawBuilder<unknown> =>
  sql.raw(IMPACT_COLUMNS.map(text).join(', '));
const ADD_TO_DAY = sql`on conflict (${DAY_KEY}) do update set ${eachImpact((column) => `${column} = cluster_days.${column} + excluded.${column}`)},
  merge_requests = cluster_days.merge_requests || excluded.merge_requests`;

/** Adds a pipeline's hits. Call it in a transaction. */
export async function writeHits(db: Database, pipeline: IngestedPipeline, hits: ClusterHit[]): Promise<void> {
  await insertRows(
    db,
    'clusters',
    hits.map(({ cluster }) => cluster),
    sql`on conflict do nothing`,
  );
  const files = hits.flatMap(({ cluster, files }) =>
    [...files].map((file) => ({ cluster_id: cluster.id, project_id: pipeline.projectId, file })),
  );
  await insertRows(db, 'test_files', files, sql`on conflict do nothing`);
  const rows = hits.map((hit) => rowOf(pipeline, hit));
  await insertRows(db, 'cluster_hits', rows);
  const days = rows.map(({ at, pipeline_id, merge_request, example, variants, jobs, ...day }) => ({
    ...day,
    merge_requests: merge_request === null ? '' : ` ${merge_request}`,
  }));
  await insertRows(db, 'cluster_days', days, ADD_TO_DAY);
}

/** Call it in a transaction. */
export async function deleteHits(db: Database, at: Instant, pipelineId: number): Promise<void> {
  const ofPipeline = sql`day = ${dayOf(at)} and at = ${at} and pipeline_id = ${pipelineId}`;
  await sql`
    insert into cluster_days (${DAY_KEY}, merge_requests, ${eachImpact(String)})
    select ${DAY_KEY}, '', ${eachImpact((column) => `-sum(${column})`)} from cluster_hits where ${ofPipeline} group by ${DAY_KEY}
    ${ADD_TO_DAY}
  `.execute(db);
  await sql`
    update cluster_days set merge_requests = coalesce((
      select string_agg(' ' || merge_request, '') from cluster_hits as hit
      where hit.day = cluster_days.day and hit.cluster_id = cluster_days.cluster_id and hit.pipeline_id <> ${pipelineId}
        and (hit.project_id, hit.branch, hit.teams) = (cluster_days.project_id, cluster_days.branch, cluster_days.teams)
    ), '')
    where (kind, day, cluster_id) in (select kind, day, cluster_id from cluster_hits where ${ofPipeline} and merge_request is not null)
  `.execute(db);
  await sql`delete from cluster_hits where ${ofPipeline}`.execute(db);
}

function rowOf(pipeline: IngestedPipeline, hit: ClusterHit): HitRow {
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
    teams: JSON.stringify([...hit.teams].sort()),
    jobs: JSON.stringify(hit.jobs.map(({ example, blocking }) => [example, Number(blocking)])),
  };
}
