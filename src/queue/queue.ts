import { randomUUID } from 'node:crypto';
import { type RawBuilder, type SelectQueryBuilder, sql, type UpdateQueryBuilder, type UpdateResult } from 'kysely';
import { BACKGROUND_KINDS, type Task, type TaskKind, taskSchema } from '../model/task.js';
import { type Clock, type Instant, SECOND } from '../model/time.js';
import { isPostgres } from '../store/in-turn.js';
import type { Database, Tables } from '../store/tables.js';
import { Intake, PRIORITIES, type Priority } from './intake.js';

/** A worker that dies gives its tasks up after this long. */
export const LEASE_MS = 10 * SECOND;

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

/** Holds each thing to look at once, as a row that is leased by the process that runs it. Safe across processes. */
export class Queue {
  readonly #db: Database;
  readonly #now: Clock;
  readonly #intake: Intake;

  constructor(db: Database, now: Clock) {
    this.#db = db;
    this.#now = now;
    this.#intake = new Intake(db, now);
  }

  /** Makes the task due. If it is running, it runs once more afterwards. */
  enqueue(task: Task, priority: Priority): Promise<void> {
    return this.#intake.add(task, priority);
  }

  /** Takes the most urgent task that nobody holds. The caller still has those in `held`, even if it renewed them late. */
  async claim(due: Due, held: Lease[] = []): Promise<Lease | null> {
    const id = randomUUID();
    const next = this.#dueTasks(due)
      .where('leased_until', '<=', this.#leaseTime(0))
      .$if(held.length > 0, (query) =>
        query.where(
          'key',
          'not in',
          held.map(({ key }) => key),
        ),
      )
      .orderBy('priority')
      .orderBy('run_at')
      .limit(1);
    const row = await this.#db
      .updateTable('tasks')
      .set({ lease_id: id, leased_until: this.#leaseTime(LEASE_MS), rerun: 0 })
      // SQLite has one writer at a time, and so needs no lock on the row.
      .where('key', '=', isPostgres(this.#db) ? next.forUpdate().skipLocked() : next)
      .returning(['key', 'task', 'run_at', 'failures'])
      .executeTakeFirst();
    if (!row) return null;
    const task = taskSchema.parse(JSON.parse(row.task));
    return { id, key: row.key, task, runAt: row.run_at, failures: row.failures };
  }

  /** Whether anything is due, running elsewhere included. */
  async hasDue(due: Due): Promise<boolean> {
    return (await this.#dueTasks(due).limit(1).executeTakeFirst()) !== undefined;
  }

  /** The same, without the tasks that are held back. */
  async hasReady(due: Due): Promise<boolean> {
    const ready = this.#dueTasks(due).where((eb) =>
      eb.or([eb('lease_id', 'is not', null), eb('leased_until', '<=', this.#leaseTime(0))]),
    );
    return (await ready.limit(1).executeTakeFirst()) !== undefined;
  }

  /** False if another worker has taken the task over. */
  async extend(lease: Lease): Promise<boolean> {
    const { numUpdatedRows } = await this.#leased(lease)
      .set({ leased_until: this.#leaseTime(LEASE_MS) })
      .executeTakeFirst();
    return numUpdatedRows > 0;
  }

  /** Ends a run. The task is forgotten unless it is to be looked at again, or an event came meanwhile. */
  async finish(lease: Lease, lookAgainAt: Instant | null): Promise<void> {
    if (lookAgainAt === null) {
      const { numDeletedRows } = await this.#db
        .deleteFrom('tasks')
        .where('key', '=', lease.key)
        .where('lease_id', '=', lease.id)
        .where('rerun', '=', 0)
        .executeTakeFirst();
      if (numDeletedRows > 0) return;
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

  /** Hands a task back that stays due, but that nobody takes for so long, unless an event comes or has come for it. */
  async holdBack(lease: Lease, ms: number): Promise<void> {
    const until = sql<number>`case when rerun = 1 then 0 else ${this.#leaseTime(ms)} end`;
    await this.#leased(lease).set({ run_at: lease.runAt, lease_id: null, leased_until: until }).execute();
  }

  /** Makes the tasks that have been failing due. */
  async retryFailed(): Promise<void> {
    await this.#db
      .updateTable('tasks')
      .set({ run_at: this.#now() })
      .where('failures', '>', 0)
      .where('run_at', '>', this.#now())
      .execute();
  }

  async close(): Promise<void> {
    await this.#intake.written();
  }

  /** Replicas go by PostgreSQL's clock, so that one whose own runs ahead takes no task from another. */
  #leaseTime(ahead: number): RawBuilder<number> {
    if (!isPostgres(this.#db)) return sql.val(this.#now() + ahead);
    return sql`(extract(epoch from now()) * 1000)::bigint + ${ahead}`;
  }

  #dueTasks({ by, kinds }: Due): SelectQueryBuilder<Tables, 'tasks', { key: string }> {
    return (
      this.#db
        .selectFrom('tasks')
        .select('key')
        // Naming every priority lets the index skip the tasks that are not due.
        .where('priority', 'in', Object.values(PRIORITIES))
        .where('run_at', '<=', by)
        .where('kind', 'in', kinds)
    );
  }

  #leased(lease: Lease): UpdateQueryBuilder<Tables, 'tasks', 'tasks', UpdateResult> {
    return this.#db.updateTable('tasks').where('key', '=', lease.key).where('lease_id', '=', lease.id);
  }
}

export function priorityOf({ kind }: Task): Priority {
  return BACKGROUND_KINDS.includes(kind) ? 'background' : 'prompt';
}
