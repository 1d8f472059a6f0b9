import { sql } from 'kysely';
import type { z } from 'zod';
import type { Instant } from '../model/time.js';
import type { Database } from './tables.js';

/** How far recurring work has got. Losing one costs a longer pass, never a repeated post. */
export class Checkpoints {
  constructor(private readonly db: Database) {}

  async get<Value>(name: string, schema: z.ZodType<Value>): Promise<Value | null> {
    const row = await this.db.selectFrom('checkpoints').select('value').where('name', '=', name).executeTakeFirst();
    return row ? (schema.safeParse(JSON.parse(row.value)).data ?? null) : null;
  }

  /** The values whose names begin with these words. */
  async all<Value>(prefix: string, schema: z.ZodType<Value>): Promise<Value[]> {
    const rows = await this.db.selectFrom('checkpoints').select('value').where('name', 'like', `${prefix}%`).execute();
    return rows.flatMap(({ value }) => {
      const { success, data } = schema.safeParse(JSON.parse(value));
      return success ? [data] : [];
    });
  }

  async remove(name: string): Promise<void> {
    await this.db.deleteFrom('checkpoints').where('name', '=', name).execute();
  }

  /** Returns whether this call was the one that set it. */
  async setIfAbsent(name: string, data: unknown): Promise<boolean> {
    const { numInsertedOrUpdatedRows } = await this.db
      .insertInto('checkpoints')
      .values({ name, value: JSON.stringify(data) })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirst();
    return Boolean(numInsertedOrUpdatedRows);
  }

  /** Moves a time forward. Of the processes that try the same time, one gets true. */
  async advance(name: string, to: Instant): Promise<boolean> {
    const value = JSON.stringify(to);
    const { numInsertedOrUpdatedRows } = await this.db
      .insertInto('checkpoints')
      .values({ name, value })
      .onConflict((conflict) =>
        conflict.column('name').doUpdateSet({ value }).where(sql<boolean>`cast(checkpoints.value as bigint) < ${to}`),
      )
      .executeTakeFirst();
    return Boolean(numInsertedOrUpdatedRows);
  }

  async set(name: string, data: unknown): Promise<void> {
    const value = JSON.stringify(data);
    await this.db
      .insertInto('checkpoints')
      .values({ name, value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute();
  }
}
