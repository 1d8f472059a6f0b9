import type { z } from 'zod';
import type { Database } from './tables.js';

/** How far recurring work has got. Losing one costs a longer pass, never a repeated post. */
export class Checkpoints {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async get<Value>(name: string, schema: z.ZodType<Value>): Promise<Value | null> {
    const row = await this.#db.selectFrom('checkpoints').select('value').where('name', '=', name).executeTakeFirst();
    return row ? (schema.safeParse(JSON.parse(row.value)).data ?? null) : null;
  }

  async remove(name: string): Promise<void> {
    await this.#db.deleteFrom('checkpoints').where('name', '=', name).execute();
  }

  async set(name: string, data: unknown): Promise<void> {
    const value = JSON.stringify(data);
    await this.#db
      .insertInto('checkpoints')
      .values({ name, value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute();
  }
}
