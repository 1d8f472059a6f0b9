import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { type Location, openDatabase, sqliteFile, unusable } from './database.js';
import { checkFormat } from './migrate.js';
import { type Problem, Problems } from './problems.js';
import type { Database } from './tables.js';

/** Opens the database without creating or migrating it. Null if there is none yet. */
export async function openUnchanged(location: Location): Promise<Database | null> {
  const { dataDir, databaseUrl } = location;
  if (!databaseUrl && !(dataDir && existsSync(sqliteFile(dataDir)))) return null;
  let inUse = false;
  const db = await openDatabase(location, async (opened) => {
    inUse = await checkFormat(opened);
  });
  if (inUse) return db;
  await db.destroy();
  return null;
}

/** What a running bot has noted, or null if there is no database yet. */
export async function readProblems(location: Location): Promise<Problem[] | null> {
  const db = await openUnchanged(location);
  return db && new Problems(db, Date.now).all().finally(() => db.destroy());
}

/** Throws, naming the file, if SQLite's is corrupt or read-only. One over `maxBytes` would take too long, and passes. */
export async function checkIntegrity(location: Location, maxBytes = Number.POSITIVE_INFINITY): Promise<void> {
  await checkFile(location, async (file) => {
    if (statSync(file).size <= maxBytes) (await import('./sqlite.js')).examineFile(file);
  });
}

/** The same for what is known already, at no cost. */
export async function checkKnownDamage(location: Location): Promise<void> {
  await checkFile(location, async (file) => {
    const damage = (await import('./sqlite.js')).knownDamage(file);
    if (damage) throw new Error(damage);
  });
}

async function checkFile(location: Location, check: (file: string) => Promise<void>): Promise<void> {
  const { dataDir, databaseUrl } = location;
  if (databaseUrl || !dataDir || !existsSync(sqliteFile(dataDir))) return;
  try {
    // The folder takes the write-ahead log.
    for (const each of [dataDir, sqliteFile(dataDir)]) accessSync(each, constants.W_OK);
    await check(sqliteFile(dataDir));
  } catch (error) {
    throw unusable(location, error);
  }
}
