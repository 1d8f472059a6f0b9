import { setImmediate as nextTurn } from 'node:timers/promises';
import { type RawBuilder, sql } from 'kysely';
import { type Task, taskKey } from '../model/task.js';
import type { Clock } from '../model/time.js';
import { inBatches } from '../store/batches.js';
import type { Database, Tables } from '../store/tables.js';

/** Somebody may be waiting for what a webhook reports; a sweep's finds can queue behind it. */
export const PRIORITIES = { prompt: 0, routine: 1, background: 2 } as const;
export type Priority = keyof typeof PRIORITIES;

type Row = Tables['tasks'];

// A rerun takes its place in line by the event that causes it, so that a busy incident starves no other.
const RUN_AT = sql<number>`case when tasks.lease_id is not null and tasks.rerun = 0
  then excluded.run_at else ${lower('run_at')} end`;

// A task that is held back for its notes may now have something else to do.
const LEASED_UNTIL = sql<number>`case when tasks.lease_id is null then 0 else tasks.leased_until end`;

/** Writes the tasks that arrive together in one commit. Each caller still waits until its own is stored. */
export class Intake {
  readonly #db: Database;
  readonly #now: Clock;
  #gathering: Map<string, Row> | null = null;
  #lastWrite: Promise<void> = Promise.resolve();

  constructor(db: Database, now: Clock) {
    this.#db = db;
    this.#now = now;
  }

  add(task: Task, priority: Priority): Promise<void> {
    if (!this.#gathering) {
      this.#gathering = new Map();
      this.#lastWrite = this.#writeSoon(this.#gathering);
    }
    const key = taskKey(task);
    this.#gathering.set(key, {
      key,
      kind: task.kind,
      task: JSON.stringify(task),
      priority: Math.min(PRIORITIES[priority], this.#gathering.get(key)?.priority ?? PRIORITIES.background),
      run_at: this.#now(),
      failures: 0,
      lease_id: null,
      leased_until: 0,
      rerun: 0,
    });
    return this.#lastWrite;
  }

  /** Waits for the writes under way, whose failures are their callers' to handle. */
  written(): Promise<void> {
    return this.#lastWrite.catch(() => {});
  }

  async #writeSoon(gathered: Map<string, Row>): Promise<void> {
    await Promise.all([this.written(), nextTurn()]);
    this.#gathering = null;
    // In one order, so that two replicas cannot deadlock.
    for (const rows of inBatches([...gathered.values()].sort((a, b) => (a.key < b.key ? -1 : 1)))) {
      await this.#db
        .insertInto('tasks')
        .values(rows)
        .onConflict((conflict) =>
          conflict
            .column('key')
            .doUpdateSet({ priority: lower('priority'), run_at: RUN_AT, rerun: 1, leased_until: LEASED_UNTIL }),
        )
        .execute();
    }
  }
}

function lower(column: keyof Row): RawBuilder<number> {
  const [stored, given] = [sql.ref(`tasks.${column}`), sql.ref(`excluded.${column}`)];
  return sql`case when ${given} < ${stored} then ${given} else ${stored} end`;
}
