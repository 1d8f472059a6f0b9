import { randomUUID } from 'node:crypto';
import { type SelectQueryBuilder, sql, type UpdateQueryBuilder, type UpdateResult } from 'kysely';
import { type Task, type TaskKind, taskKey, taskSchema } from '../model/task.js';
import { type Clock, type Instant, SECOND } from '../model/time.js';
import type { Database, Tables } from './tables.js';

/** A worker that dies gives its tasks up after this long. */
export const LEASE_MS = 10 * SECOND;

/** Somebody may be waiting for what a webhook reports; a sweep's finds can queue behind it. */
export const PRIORITIES = { prompt: 0, routine: 1, background: 2 } as const;
export type Priority = keyof typeof PRIORITIES;

export interface Lease {
  id: string;
  key: string;
  task: Task;
  runAt: Instant;
  /** How many times in a row the task has failed. */
  failures: number;
}

export interface Due {
  by: Instant;
  kinds: readonly TaskKind[];
}

/** One row per thing to look at, which also holds when to look again. Safe across processes. */
export class Queue {
  readonly #db: Database;
  readonly #now: Clock;

  constructor(db: Database, now: Clock) {
    this.#db = db;
    this.#now = now;
  }

  /** Makes the task due. If it is running, it runs once more afterwards. */
  async enqueue(task: Task, priority: Priority): Promise<void> {
    await this.#db
      .insertInto('tasks')
      .values({
        key: taskKey(task),
        kind: task.kind,
        task: JSON.stringify(task),
        priority: PRIORITIES[priority],
        run_at: this.#now(),
        failures: 0,
        leased_until: 0,
        rerun: 0,
      })
      .onConflict((conflict) =>
        conflict.column('key').doUpdateSet({
          priority: sql`min(tasks.priority, excluded.priority)`,
          run_at: sql`min(tasks.run_at, excluded.run_at)`,
          rerun: 1,
        }),
      )
      .execute();
  }

  async claim(due: Due): Promise<Lease | null> {
    const id = randomUUID();
    const next = this.#dueTasks(due)
      .where('leased_until', '<=', this.#now())
      .orderBy('priority')
      .orderBy('run_at')
      .limit(1);
    const row = await this.#db
      .updateTable('tasks')
      .set({ lease_id: id, leased_until: this.#now() + LEASE_MS, rerun: 0 })
      .where('key', '=', next)
      .returning(['key', 'task', 'run_at', 'failures'])
      .executeTakeFirst();
    if (!row) return null;
    return {
      id,
      key: row.key,
      task: taskSchema.parse(JSON.parse(row.task)),
      runAt: row.run_at,
      failures: row.failures,
    };
  }

  /** Whether anything is due, running elsewhere included. */
  async hasDue(due: Due): Promise<boolean> {
    return (await this.#dueTasks(due).limit(1).executeTakeFirst()) !== undefined;
  }

  async extend(lease: Lease): Promise<void> {
    await this.#leased(lease)
      .set({ leased_until: this.#now() + LEASE_MS })
      .execute();
  }

  /** Ends a run. The task is forgotten unless it is to be looked at again, or an event came meanwhile. */
  async finish(lease: Lease, lookAgainAt: Instant | null): Promise<void> {
    if (lookAgainAt === null) {
      await this.#db
        .deleteFrom('tasks')
        .where('key', '=', lease.key)
        .where('lease_id', '=', lease.id)
        .where('rerun', '=', 0)
        .execute();
    }
    await this.#leased(lease)
      .set({
        run_at: sql`case when rerun = 1 then run_at else ${lookAgainAt} end`,
        priority: sql`case when rerun = 0 and priority = ${PRIORITIES.prompt} then ${PRIORITIES.routine} else priority end`,
        failures: 0,
        lease_id: null,
        leased_until: 0,
      })
      .execute();
  }

  /** Hands an unfinished task back. */
  async release(lease: Lease, runAt: Instant, failures: number): Promise<void> {
    await this.#leased(lease).set({ run_at: runAt, failures, lease_id: null, leased_until: 0 }).execute();
  }

  /** Cuts short the back-off of tasks that have been failing. */
  async retryFailed(): Promise<void> {
    await this.#db
      .updateTable('tasks')
      .set({ run_at: this.#now() })
      .where('failures', '>', 0)
      .where('run_at', '>', this.#now())
      .execute();
  }

  #dueTasks({ by, kinds }: Due): SelectQueryBuilder<Tables, 'tasks', { key: string }> {
    return this.#db.selectFrom('tasks').select('key').where('run_at', '<=', by).where('kind', 'in', kinds);
  }

  #leased(lease: Lease): UpdateQueryBuilder<Tables, 'tasks', 'tasks', UpdateResult> {
    return this.#db.updateTable('tasks').where('key', '=', lease.key).where('lease_id', '=', lease.id);
  }
}
