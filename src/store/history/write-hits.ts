import { sql } from 'kysely';
import type { Hit, PipelineRecord } from '../../model/history.js';
import { DAY } from '../../model/time.js';
import { insertRows } from '../insert-rows.js';
import type { Database, Tables, TollColumns } from '../tables.js';

export const TOLL_COLUMNS = [
  'failures',
  'jobs_lost',
  'seconds_wasted',
  'pipelines_broken',
  'mr_pipelines_blocked',
  'flakes',
] as const satisfies (keyof TollColumns)[];

const ADD_TO_DAY = sql.raw(
  `on conflict (kind, day, cluster_id, project_id, branch) do update set ${TOLL_COLUMNS.map((column) => `${column} = cluster_days.${column} + excluded.${column}`).join(', ')}`,
);

/** Replaces a pipeline's hits, and moves the daily sums by the difference. Call it in a transaction. */
export async function writeHits(db: Database, pipeline: PipelineRecord, hits: Hit[]): Promise<void> {
  const old = await db
    .deleteFrom('cluster_hits')
    .where('at', '=', pipeline.createdAt)
    .where('pipeline_id', '=', pipeline.id)
    .returningAll()
    .execute();
  const rows = hits.map((hit) => rowOf(pipeline, hit));
  await insertRows(
    db,
    'clusters',
    hits.map(({ cluster }) => cluster),
    sql`on conflict do nothing`,
  );
  await insertRows(db, 'cluster_hits', rows);
  await insertRows(db, 'cluster_days', differences(old, rows), ADD_TO_DAY);
}

function rowOf(pipeline: PipelineRecord, hit: Hit): Tables['cluster_hits'] {
  return {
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

function differences(old: Tables['cluster_hits'][], fresh: Tables['cluster_hits'][]): Tables['cluster_days'][] {
  const days = new Map<string, Tables['cluster_days']>();
  for (const [sign, rows] of [
    [-1, old],
    [1, fresh],
  ] as const) {
    for (const row of rows) {
      const { kind, cluster_id, project_id, branch } = row;
      const key = `${cluster_id}\n${branch}`;
      const day =
        days.get(key) ??
        ({ kind, day: Math.floor(row.at / DAY), cluster_id, project_id, branch } as Tables['cluster_days']);
      for (const column of TOLL_COLUMNS) day[column] = (day[column] ?? 0) + sign * row[column];
      days.set(key, day);
    }
  }
  return [...days.values()].filter((day) => TOLL_COLUMNS.some((column) => day[column] !== 0));
}
