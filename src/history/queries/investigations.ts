import { sql } from 'kysely';
import { inBatches } from '../../store/batches.js';
import { insertRows } from '../../store/insert-rows.js';
import type { Database } from '../../store/tables.js';

/** A break's id starts with that of the pipeline where it began. */
type Identified = { id: string };

/** What was found out about each break, so that the branch's task and its incidents share one search. */
export class Investigations {
  constructor(private readonly db: Database) {}

  async beganIn<Stored extends Identified>(pipelineIds: number[]): Promise<Stored[]> {
    const found: Stored[] = [];
    for (const ids of inBatches([...new Set(pipelineIds)])) {
      const rows = await this.db
        .selectFrom('investigations')
        .select('record')
        .where('pipeline_id', 'in', ids)
        .execute();
      found.push(...rows.map(({ record }): Stored => JSON.parse(record)));
    }
    return found;
  }

  /** Makes up the difference between what `beganIn` gave and what should be there. */
  async replace(stored: Identified[], wanted: Identified[]): Promise<void> {
    const before = new Set(stored.map((each) => JSON.stringify(each)));
    const kept = new Set(wanted.map(({ id }) => id));
    for (const ids of inBatches(stored.flatMap(({ id }) => (kept.has(id) ? [] : id))))
      await this.db.deleteFrom('investigations').where('break_id', 'in', ids).execute();
    const rows = wanted
      .map((each) => ({ break_id: each.id, pipeline_id: Number.parseInt(each.id, 10), record: JSON.stringify(each) }))
      .filter(({ record }) => !before.has(record));
    await insertRows(
      this.db,
      'investigations',
      rows,
      sql`on conflict (break_id) do update set record = excluded.record`,
    );
  }

  /** Those whose pipelines have left the timelines. */
  async forgetOrphans(): Promise<void> {
    const pipelines = this.db.selectFrom('branch_pipelines').select('pipeline_id');
    await this.db.deleteFrom('investigations').where('pipeline_id', 'not in', pipelines).execute();
  }
}
