import { readStorage } from '../config/environment.js';
import { UsageError } from '../model/errors.js';
import { copyToPostgres } from '../store/copy-to-postgres.js';
import { nameOf, sqliteFile } from '../store/database.js';
import { counted, print } from './output/terminal.js';

export async function moveToPostgres(): Promise<void> {
  const storage = readStorage(process.env);
  const { dataDir, databaseUrl } = storage;
  if (!databaseUrl) throw new UsageError('DATABASE_URL: expected the PostgreSQL database to move into');
  const copied = await copyToPostgres(dataDir, databaseUrl);
  for (const [table, rows] of copied) print(`${table}: ${counted(rows, 'row')}`);
  print(`Copied into ${nameOf(storage)}. ${sqliteFile(dataDir)} is kept, and unused while DATABASE_URL is set.`);
}
