import { type Kysely, PostgresAdapter, sql } from 'kysely';
import type { Database } from './tables.js';

export function isPostgres<Schema>(db: Kysely<Schema>): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/** A transaction that no other of the same name overlaps, in any process. On SQLite, no transactions overlap. */
export function inTurn<Result>(db: Database, name: string, work: (db: Database) => Promise<Result>): Promise<Result> {
  return db.transaction().execute(async (transaction) => {
    if (isPostgres(db)) await sql`select pg_advisory_xact_lock(hashtext(${`rca-bot ${name}`}))`.execute(transaction);
    return work(transaction);
  });
}
