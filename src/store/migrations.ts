import { type Kysely, type Migration, Migrator, sql } from 'kysely';
import { UsageError } from '../model/errors.js';
import type { Database } from './tables.js';

/** Forward only. A released migration is never edited: add the next one. */
const MIGRATIONS: Record<string, Migration> = {
  '0001-queue': {
    async up(db: Kysely<unknown>): Promise<void> {
      await db.schema
        .createTable('tasks')
        .addColumn('key', 'text', (column) => column.primaryKey())
        .addColumn('kind', 'text', (column) => column.notNull())
        .addColumn('task', 'text', (column) => column.notNull())
        .addColumn('priority', 'integer', (column) => column.notNull())
        .addColumn('run_at', 'bigint', (column) => column.notNull())
        .addColumn('failures', 'integer', (column) => column.notNull())
        .addColumn('lease_id', 'text')
        .addColumn('leased_until', 'bigint', (column) => column.notNull())
        .addColumn('rerun', 'integer', (column) => column.notNull())
        .execute();
      await db.schema.createIndex('tasks_due').on('tasks').columns(['priority', 'run_at']).execute();
      await db.schema
        .createTable('checkpoints')
        .addColumn('name', 'text', (column) => column.primaryKey())
        .addColumn('value', 'text', (column) => column.notNull())
        .execute();
      await db.schema
        .createTable('incident_pipelines')
        .addColumn('project_id', 'bigint', (column) => column.notNull())
        .addColumn('pipeline_id', 'bigint', (column) => column.notNull())
        .addColumn('incident_project_id', 'bigint', (column) => column.notNull())
        .addColumn('incident_iid', 'bigint', (column) => column.notNull())
        .addColumn('seen_at', 'bigint', (column) => column.notNull())
        .addPrimaryKeyConstraint('incident_pipelines_key', [
          'project_id',
          'pipeline_id',
          'incident_project_id',
          'incident_iid',
        ])
        .execute();
      await db.schema
        .createTable('note_writes')
        .addColumn('written_at', 'bigint', (column) => column.notNull())
        .execute();
    },
  },
};

/** All or nothing, and one process at a time. */
export async function migrate(db: Database): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(MIGRATIONS) } });
  await sql`begin immediate`.execute(db);
  const { error } = await migrator.migrateToLatest();
  await (error ? sql`rollback` : sql`commit`).execute(db);
  if (error instanceof Error && /previously executed migration .* is missing/.test(error.message)) {
    throw new UsageError('it was written by a newer release of rca-bot');
  }
  if (error) throw error;
}
