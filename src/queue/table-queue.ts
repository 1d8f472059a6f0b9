import { randomUUID } from 'node:crypto';
import { type SelectQueryBuilder, sql, type UpdateQueryBuilder, type UpdateResult } from 'kysely';
import { type Task, taskSchema } from '../model/task.js';
import type { Clock, Instant } from '../model/time.js';
import type { Database, Tables } from '../store/tables.js';
import { Intake } from './intake.js';
import { type Due, LEASE_MS, type Lease, PRIORITIES, type Priority, type Queue } from './queue.js';

/** The queue on SQLite: one row per task, leased by the process that runs it. */
export class TableQueue implements Queue {
  readonly #intake: Intake;

  constructor(
    protected readonly db: Database,
    protected readonly now: Clock,
  ) {
    this.#intake = new Intake(db, now);
  }

  enqueue(task: Task, priority: Priority): Promise<void> {
    return this.#intake.add(task, priority);
  }

  claim(due: Due): Promise<Lease | null> {
    return this.lease(this.nextUnleased(due), randomUUID());
  }

  async hasDue(due: Due): Promise<boolean> {
    return (await this.dueTasks(due).limit(1).executeTakeFirst()) !== undefined;
  }

  async extend(lease: Lease): Promise<void> {
    await this.#leased(lease)
      .set({ leased_until: this.now() + LEASE_MS })
      .execute();
  }

  async finish(lease: Lease, lookAgainAt: Instant | null): Promise<void> {
    if (lookAgainAt === null) {
      const { numDeletedRows } = await this.db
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

  async release(lease: Lease, runAt: Instant, failures: number): Promise<void> {
    await this.#leased(lease).set({ run_at: runAt, failures, lease_id: null, leased_until: 0 }).execute();
  }

  async retryFailed(): Promise<void> {
    await this.db
      .updateTable('tasks')
      .set({ run_at: this.now() })
      .where('failures', '>', 0)
      .where('run_at', '>', this.now())
      .execute();
  }

  async close(): Promise<void> {
    await this.#intake.written();
  }

  protected async lease(key: KeyQuery, id: string): Promise<Lease | null> {
    const row = await this.db
      .updateTable('tasks')
      .set({ lease_id: id, leased_until: this.now() + LEASE_MS, rerun: 0 })
      .where('key', '=', key)
      .returning(['key', 'task', 'run_at', 'failures'])
      .executeTakeFirst();
    if (!row) return null;
    const task = taskSchema.parse(JSON.parse(row.task));
    return { id, key: row.key, task, runAt: row.run_at, failures: row.failures };
  }

  protected nextUnleased(due: Due): KeyQuery {
    return this.dueTasks(due).where('leased_until', '<=', this.now()).orderBy('priority').orderBy('run_at').limit(1);
  }

  protected dueTasks({ by, kinds }: Due): KeyQuery {
    return (
      this.db
        .selectFrom('tasks')
        .select('key')
        // Naming every priority lets the index skip the tasks that are not due.
        .where('priority', 'in', Object.values(PRIORITIES))
        .where('run_at', '<=', by)
        .where('kind', 'in', kinds)
    );
  }

  #leased(lease: Lease): UpdateQueryBuilder<Tables, 'tasks', 'tasks', UpdateResult> {
    return this.db.updateTable('tasks').where('key', '=', lease.key).where('lease_id', '=', lease.id);
  }
}

type KeyQuery = SelectQueryBuilder<Tables, 'tasks', { key: string }>;
