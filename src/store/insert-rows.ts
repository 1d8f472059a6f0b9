import { type RawBuilder, sql } from 'kysely';
import { inBatches } from './batches.js';
import { bindable } from './bindable.js';
import { isPostgres } from './in-turn.js';
import type { Database, Tables } from './tables.js';

/** Inserts many rows. SQLite gets them as one JSON value, since binding each costs more than storing it. */
export async function insertRows<Table extends keyof Tables>(
  db: Database,
  table: Table,
  rows: Tables[Table][],
  onConflict: RawBuilder<unknown> = sql``,
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}) as (keyof Tables[Table] & string)[];
  const names = columns.map((column) => `"${column}"`).join(', ');
  for (const batch of inBatches(rows)) {
    const values = batch.map((row) => columns.map((column) => bindable(row[column])));
    const source = isPostgres(db)
      ? sql`values ${sql.join(values.map((row) => sql`(${sql.join(row)})`))}`
      : // Without a `where`, SQLite would take `on conflict` for a join's condition.
        sql`select ${sql.raw(columns.map((_, index) => `value ->> ${index}`).join(', '))} from json_each(${JSON.stringify(values)}) where true`;
    await sql`insert into ${sql.table(table)} (${sql.raw(names)}) ${source} ${onConflict}`.execute(db);
  }
}
