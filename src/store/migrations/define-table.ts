import { type Kysely, SqliteAdapter, sql } from 'kysely';

type ColumnType = 'text' | 'integer' | 'bigint';
/** A `?` allows null. */
export type Columns = Record<string, ColumnType | `${ColumnType}?`>;

export interface TableOptions {
  key: string[];
  indexes?: string[][];
  /** Keep the rows in key order, for narrow tables that are read in ranges. SQLite only. */
  clustered?: boolean;
}

export async function defineTable(
  db: Kysely<unknown>,
  name: string,
  columns: Columns,
  options: TableOptions,
): Promise<void> {
  let table = db.schema.createTable(name).addPrimaryKeyConstraint(`${name}_key`, options.key as never);
  for (const [column, type] of Object.entries(columns)) {
    table = table.addColumn(column, type.replace('?', '') as ColumnType, (each) =>
      type.endsWith('?') ? each : each.notNull(),
    );
  }
  const clustered = options.clustered && db.getExecutor().adapter instanceof SqliteAdapter;
  await (clustered ? table.modifyEnd(sql`without rowid`) : table).execute();
  for (const indexed of options.indexes ?? []) {
    await db.schema.createIndex(`${name}_by_${indexed[0]}`).on(name).columns(indexed).execute();
  }
}
