import type { Kysely } from 'kysely';
import { defineTable } from './define-table.js';

/** Both tables fill themselves from the stored history, at the next sweep. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await defineTable(
    db,
    'ties',
    { id: 'text', version: 'text', examples: 'text', derived: 'text', waiting_since: 'bigint?' },
    { key: ['id'] },
  );
  await defineTable(db, 'report_messages', { log_key: 'bigint', message: 'text', at: 'bigint' }, { key: ['log_key'] });
}
