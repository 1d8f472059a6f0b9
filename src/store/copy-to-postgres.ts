import { existsSync } from 'node:fs';
import { type Kysely, sql } from 'kysely';
import { UsageError } from '../model/errors.js';
import { nameOf, openDatabase, sqliteFile } from './database.js';

/** Few enough for wide rows to stay under PostgreSQL's limit on bound values. */
const ROWS_PER_INSERT = 500;

type Row = Record<string, unknown>;
type AnyDatabase = Kysely<Record<string, Row>>;

/** Copies every table, all or nothing, into a database that holds no rows. Returns the rows copied, by table. */
export async function copyToPostgres(dataDir: string, databaseUrl: string): Promise<Map<string, number>> {
  if (!existsSync(sqliteFile(dataDir))) throw new UsageError(`RCA_DATA_DIR: there is no ${sqliteFile(dataDir)}`);
  const open = async (url: string | null): Promise<AnyDatabase> =>
    (await openDatabase({ dataDir, databaseUrl: url })) as unknown as AnyDatabase;
  const source = await open(null);
  try {
    const target = await open(databaseUrl);
    // The source's transaction makes one snapshot of all its tables.
    return await source
      .transaction()
      .execute((from) => target.transaction().execute((to) => copyTables(from, to, nameOf({ dataDir, databaseUrl }))))
      .finally(() => target.destroy());
  } finally {
    await source.destroy();
  }
}

async function copyTables(from: AnyDatabase, to: AnyDatabase, targetName: string): Promise<Map<string, number>> {
  const tables = (await from.introspection.getTables()).filter(({ isView }) => !isView).map(({ name }) => name);
  await sql`lock table ${sql.join(tables.map((table) => sql.table(table)))} in exclusive mode`.execute(to);
  for (const table of tables) {
    if (await to.selectFrom(table).selectAll().limit(1).executeTakeFirst()) {
      throw new UsageError(`DATABASE_URL: ${targetName} already has rows in ${table}. Copy into a new database.`);
    }
  }
  const copied = new Map<string, number>();
  for (const table of tables) copied.set(table, await copyTable(from, to, table));
  return copied;
}

async function copyTable(from: AnyDatabase, to: AnyDatabase, table: string): Promise<number> {
  let count = 0;
  const rows: Row[] = [];
  const flush = async (): Promise<void> => {
    count += rows.length;
    if (rows.length > 0) await to.insertInto(table).values(rows.splice(0)).execute();
  };
  for await (const row of from.selectFrom(table).selectAll().stream()) {
    if (rows.push(row) === ROWS_PER_INSERT) await flush();
  }
  await flush();
  return count;
}
