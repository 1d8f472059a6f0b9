import { existsSync } from 'node:fs';
import { type Location, openDatabase, sqliteFile } from './database.js';
import { checkFormat } from './migrate.js';
import { type Problem, Problems } from './problems.js';

/** What a running bot has noted. It neither creates nor migrates the database, and gives null if there is none yet. */
export async function readProblems(location: Location): Promise<Problem[] | null> {
  const { dataDir, databaseUrl } = location;
  if (!databaseUrl && !(dataDir && existsSync(sqliteFile(dataDir)))) return null;
  let inUse = false;
  const db = await openDatabase(location, async (opened) => {
    inUse = await checkFormat(opened);
  });
  try {
    return inUse ? await new Problems(db, Date.now).all() : null;
  } finally {
    await db.destroy();
  }
}
