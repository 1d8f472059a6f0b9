import { type RawBuilder, sql } from 'kysely';
import { inBatches } from './batches.js';
import { bindable } from './bindable.js';
import { isPostgres } from './in-turn.js';
import type { Database, Tables } from './tables.js';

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
    const source = isPostgres(db) ? asValues(values) : asJson(values, columns.length);
    await sql`insert into ${sql.table(table)} (${sql.raw(names)}) ${source} ${onConflict}`.execute(db);
  }
}

function asValues(rows: unknown[][]): RawBuilder<unknown> {
  return sql`values ${sql.join(rows.map((row) => sql`(${sql.join(row)})`))}`;
}

/** One prepared statement then serves any number of rows, and each row is parsed once. */
function asJson(rows: unknown[][], width: number): RawBuilder<unknown> {
  const cells = Array.from({ length: width }, (_, index) => `json_extract(cells, '$[${index}]')`);
  // Without a `where`, SQLite would take `on conflict` for a join's condition.
  return sql`with parsed as materialized (select jsonb(value) as cells from json_each(${JSON.stringify(rows)}))
    select ${sql.raw(cells.join(', '))} from parsed where true`;
}
