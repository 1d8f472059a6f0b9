import { sql } from 'kysely';
import { NO_END } from '../../history/red-hours.js';
import { indexKey } from '../../model/test-identity.js';
import { insertRows } from '../../store/insert-rows.js';
import type { Database, Tables } from '../../store/tables.js';
import type { Branch, BranchPipeline } from '../timeline/branch-pipeline.js';
import type { RedSpanOfJob } from '../timeline/red-spans.js';

/** The times for which default branches were red. */
export class StoredRedSpans {
  constructor(private readonly db: Database) {}

  /** Where the open spans began. One that has left the timeline can only be followed to its end from there. */
  async stillRed({ projectId, ref }: Branch): Promise<number[]> {
    const spans = this.db.selectFrom('red_spans').select('pipeline_id').distinct().where('ends_at', '=', NO_END);
    const rows = await spans.where('project_id', '=', projectId).where('branch', '=', ref).execute();
    return rows.map(({ pipeline_id }) => pipeline_id);
  }

  /** Replaces the spans that began in these pipelines. They are small, and outlive the pipelines. */
  async replace({ projectId, ref }: Branch, pipelines: BranchPipeline[], spans: RedSpanOfJob[]): Promise<void> {
    const ids = new Set(
      pipelines.flatMap(({ id, triggered }) => [id, ...Object.values(triggered).map(({ pipelineId }) => pipelineId)]),
    );
    const keyOf = (row: Tables['red_spans']): string =>
      [row.pipeline_id, row.run_key, row.red_from, row.red_until, row.ends_at].join();
    const wanted = spans.map(({ pipeline, job, from, until, endsAt }) => ({
      ...{ at: pipeline.createdAt, pipeline_id: pipeline.id, run_key: indexKey(job) },
      ...{ project_id: projectId, branch: ref, red_from: from, red_until: until, ends_at: endsAt },
    }));
    const since = Math.min(Number.MAX_SAFE_INTEGER, ...pipelines.map(({ createdAt }) => createdAt));
    const stored = await this.db
      .selectFrom('red_spans')
      .selectAll()
      .where('at', '>=', since)
      .where('project_id', '=', projectId)
      .where('branch', '=', ref)
      .execute();
    const [storedKeys, wantedKeys] = [new Set(stored.map(keyOf)), new Set(wanted.map(keyOf))];
    for (const { at, pipeline_id, run_key } of stored.filter(
      (row) => ids.has(row.pipeline_id) && !wantedKeys.has(keyOf(row)),
    ))
      await this.db
        .deleteFrom('red_spans')
        .where((row) => row.and({ at, pipeline_id, run_key }))
        .execute();
    await insertRows(
      this.db,
      'red_spans',
      wanted.filter((row) => !storedKeys.has(keyOf(row))),
      sql`on conflict do nothing`,
    );
  }
}
