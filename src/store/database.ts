import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { type Dialect, Kysely } from 'kysely';
import { messageOf, UsageError } from '../model/errors.js';
import { migrate } from './migrate.js';
import type { Database, Tables } from './tables.js';

export interface Location {
  /** Null keeps everything in memory. */
  dataDir: string | null;
  /** PostgreSQL, in place of `dataDir`. */
  databaseUrl?: string | null;
}

export function sqliteFile(dataDir: string): string {
  return path.join(dataDir, 'rca-bot.sqlite');
}

/** Connects, and brings the format up to date unless told how else to `prepare`. */
export async function openDatabase(location: Location, prepare = migrate): Promise<Database> {
  let db: Database | undefined;
  try {
    db = new Kysely<Tables>({ dialect: await dialectFor(location) });
    await prepare(db);
    return db;
  } catch (error) {
    await db?.destroy();
    throw unusable(location, error);
  }
}

/** Names the database without its credentials. */
export function nameOf({ dataDir, databaseUrl }: Location): string {
  if (!databaseUrl) return dataDir === null ? ':memory:' : sqliteFile(dataDir);
  const { host, pathname } = new URL(databaseUrl);
  return host + pathname;
}

export function unusable(location: Location, error: unknown): UsageError {
  // A host with several addresses fails once for each, under an empty message.
  const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  const variable = location.databaseUrl ? 'DATABASE_URL' : 'RCA_DATA_DIR';
  return new UsageError(`${variable}: cannot use the database ${nameOf(location)}: ${cause}`);
}

/** Only the driver in use is loaded. */
async function dialectFor(location: Location): Promise<Dialect> {
  if (location.databaseUrl) return (await import('./postgres.js')).postgresDialect(location.databaseUrl);
  if (location.dataDir !== null) mkdirSync(location.dataDir, { recursive: true });
  return (await import('./sqlite.js')).sqliteDialect(nameOf(location));
}
