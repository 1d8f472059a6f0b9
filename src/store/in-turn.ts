import { type Kysely, PostgresAdapter, sql } from 'kysely';
import type { Database } from './tables.js';
import { CheckpointingAdapter } from './write-ahead-log.js';

export function isPostgres<Schema>(db: Kysely<Schema>): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/**
 * A transaction that no other of the same name overlaps, in any process.
 * Begin it with a write, which is what takes the lock on SQLite.
 */
export async function inTurn<Result>(
  db: Database,
  name: string,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const { adapter } = db.getExecutor();
  if (adapter instanceof CheckpointingAdapter) await adapter.makeRoom();
  return db.transaction().execute(async (transaction) => {
    if (isPostgres(db)) await sql`select pg_advisory_xact_lock(hashtext(${`rca-bot ${name}`}))`.execute(transaction);
    return work(transaction);
  });
}
