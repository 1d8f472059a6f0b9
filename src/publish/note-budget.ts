import { type Clock, type Instant, MINUTE, SECOND } from '../model/time.js';
import { inTurn } from '../store/in-turn.js';
import type { Database } from '../store/tables.js';

// A note reaches GitLab a moment after it is counted here.
const WINDOW = MINUTE + SECOND;

/** A sliding limit on written notes, shared by every process on the database. */
export class NoteBudget {
  constructor(
    private readonly db: Database,
    private readonly now: Clock,
    readonly perMinute: number,
  ) {}

  /** Counts one note and returns null, or returns when there will be room for one. */
  take(): Promise<Instant | null> {
    return inTurn(this.db, 'note budget', async (db) => {
      const now = this.now();
      await db
        .deleteFrom('note_writes')
        .where('written_at', '<=', now - WINDOW)
        .execute();
      const { count, oldest } = await db
        .selectFrom('note_writes')
        .select(({ fn }) => [fn.countAll<number>().as('count'), fn.min('written_at').as('oldest')])
        .executeTakeFirstOrThrow();
      if (count >= this.perMinute) return oldest + WINDOW;
      await db.insertInto('note_writes').values({ written_at: now }).execute();
      return null;
    });
  }
}
