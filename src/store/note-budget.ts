import { sql } from 'kysely';
import { type Clock, type Instant, MINUTE, SECOND } from '../model/time.js';
import type { Database } from './tables.js';

// A note reaches GitLab a moment after it is counted here.
const WINDOW = MINUTE + SECOND;

/** A sliding limit on written notes, shared by every process on the database. */
export class NoteBudget {
  readonly #db: Database;
  readonly #now: Clock;
  readonly #perMinute: number;

  constructor(db: Database, now: Clock, perMinute: number) {
    this.#db = db;
    this.#now = now;
    this.#perMinute = perMinute;
  }

  /** Counts one note and returns null, or returns when there will be room for one. */
  async take(): Promise<Instant | null> {
    const now = this.#now();
    await this.#db
      .deleteFrom('note_writes')
      .where('written_at', '<=', now - WINDOW)
      .execute();
    const { numAffectedRows } = await sql`
      insert into note_writes (written_at) select ${now} where (select count(*) from note_writes) < ${this.#perMinute}
    `.execute(this.#db);
    if (numAffectedRows) return null;

    const oldest = await this.#db
      .selectFrom('note_writes')
      .select('written_at')
      .orderBy('written_at')
      .executeTakeFirst();
    return (oldest?.written_at ?? now) + WINDOW;
  }
}
