import type { Kysely } from 'kysely';
import { defineTable } from './define-table.js';

export async function up(db: Kysely<unknown>): Promise<void> {
  await defineTable(
    db,
    'tasks',
    {
      key: 'text',
      kind: 'text',
      task: 'text',
      priority: 'integer',
      run_at: 'bigint',
      failures: 'integer',
      lease_id: 'text?',
      leased_until: 'bigint',
      rerun: 'integer',
    },
    { key: ['key'], indexes: [['priority', 'run_at']] },
  );
  await defineTable(db, 'checkpoints', { name: 'text', value: 'text' }, { key: ['name'] });
  await defineTable(
    db,
    'incident_pipelines',
    {
      project_id: 'bigint',
      pipeline_id: 'bigint',
      incident_project_id: 'bigint',
      incident_iid: 'bigint',
      seen_at: 'bigint',
    },
    { key: ['project_id', 'pipeline_id', 'incident_project_id', 'incident_iid'] },
  );
  await db.schema
    .createTable('note_writes')
    .addColumn('written_at', 'bigint', (column) => column.notNull())
    .execute();
}
