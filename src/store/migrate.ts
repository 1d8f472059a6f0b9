import { type Migration, Migrator, sql } from 'kysely';
import { UsageError } from '../model/errors.js';
import * as queue from './migrations/0001-queue.js';
import * as history from './migrations/0002-history.js';
import type { Database } from './tables.js';

/** Forward only. A released migration is never edited: add the next one. */
const MIGRATIONS: Record<string, Migration> = { '0001-queue': queue, '0002-history': history };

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
