import { type Migration, Migrator, sql } from 'kysely';
import { isPostgres } from './in-turn.js';
import * as queue from './migrations/0001-queue.js';
import * as history from './migrations/0002-history.js';
import * as views from './migrations/0003-views.js';
import * as branches from './migrations/0004-branches.js';
import * as breaksAndFollowUps from './migrations/0005-breaks-and-follow-ups.js';
import * as breakIds from './migrations/0006-break-ids.js';
import * as noFreshHits from './migrations/0007-no-fresh-hits.js';
import * as ties from './migrations/0008-ties.js';
import * as teamsAndMergeRequests from './migrations/0009-teams-and-merge-requests.js';
import * as failedProjectsAndRemedies from './migrations/0010-failed-projects-and-remedies.js';
import * as daysByCluster from './migrations/0011-days-by-cluster.js';
import type { Database } from './tables.js';

/** Forward only. A released migration is never edited: add the next one. */
const MIGRATIONS: Record<string, Migration> = {
  '0001-queue': queue,
  '0002-history': history,
  '0003-views': views,
  '0004-branches': branches,
  '0005-breaks-and-follow-ups': breaksAndFollowUps,
  '0006-break-ids': breakIds,
  '0007-no-fresh-hits': noFreshHits,
  '0008-ties': ties,
  '0009-teams-and-merge-requests': teamsAndMergeRequests,
  '0010-failed-projects-and-remedies': failedProjectsAndRemedies,
  '0011-days-by-cluster': daysByCluster,
};

/** All or nothing, and one process at a time. */
export async function migrate(db: Database): Promise<void> {
  // On PostgreSQL, Kysely takes the lock and the transaction itself.
  const ownTransaction = !isPostgres(db);
  if (ownTransaction) await sql`begin immediate`.execute(db);
  try {
    await checkFormat(db);
    const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(MIGRATIONS) } });
    const { error } = await migrator.migrateToLatest();
    if (error) throw error;
    if (ownTransaction) await sql`commit`.execute(db);
  } catch (error) {
    // After some errors, a full disk among them, SQLite has rolled back already.
    if (ownTransaction) await sql`rollback`.execute(db).catch(() => {});
    throw error;
  }
}

/** Refuses a database from a newer release. Returns whether it holds anything yet. */
export async function checkFormat(db: Database): Promise<boolean> {
  const find = isPostgres(db)
    ? sql`select 1 where to_regclass('kysely_migration') is not null`
    : sql`select 1 from sqlite_master where name = 'kysely_migration'`;
  if ((await find.execute(db)).rows.length === 0) return false;

  const { rows } = await sql<{ name: string }>`select name from kysely_migration order by name`.execute(db);
  const unknown = rows.find(({ name }) => !Object.hasOwn(MIGRATIONS, name));
  if (unknown) {
    throw new Error(
      `it was written by a newer release of rca-bot (migration ${unknown.name}). Upgrade, or restore a backup.`,
    );
  }
  return rows.length > 0;
}
