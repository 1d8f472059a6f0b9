import { type JobAttempt, PgBoss } from 'pg-boss';
import { TASK_KINDS } from '../model/task.js';
import { type Clock, HOUR, type Instant, SECOND } from '../model/time.js';
import { poolOptions } from '../store/postgres.js';
import type { Database } from '../store/tables.js';
import { type Due, LEASE_MS, type Lease } from './queue.js';
import { TableQueue } from './table-queue.js';

const QUEUE = 'tasks';

/**
 * The queue on PostgreSQL. pg-boss delivers each task to one replica, and takes it back when the heartbeat stops,
 * by the database's clock. The table beside it keeps the due times, which pg-boss could not bring forward.
 */
export class BossQueue extends TableQueue {
  readonly #boss: PgBoss;

  private constructor(db: Database, now: Clock, boss: PgBoss) {
    super(db, now);
    this.#boss = boss;
  }

  static async start(db: Database, now: Clock, url: string): Promise<BossQueue> {
    const boss = new PgBoss({
      ...poolOptions(url),
      max: 4,
      schedule: false,
      superviseIntervalSeconds: 1,
      monitorIntervalSeconds: 1,
    });
    // Its upkeep tries again by itself, and the worker reports a database that is away.
    boss.on('error', () => {});
    try {
      await boss.start();
      await boss.createQueue(QUEUE, {
        policy: 'exclusive',
        heartbeatSeconds: LEASE_MS / SECOND,
        expireInSeconds: (12 * HOUR) / SECOND,
        // Only a lost heartbeat counts here. A task that fails is handed back through `release`.
        retryLimit: 1_000_000,
        retryDelay: 0,
      });
    } catch (error) {
      await boss.stop();
      throw error;
    }
    return new BossQueue(db, now, boss);
  }

  override async claim(due: Due): Promise<Lease | null> {
    const ignoreGroups = TASK_KINDS.filter((kind) => !due.kinds.includes(kind));
    for (;;) {
      const sent = await this.#sendNext(due);
      const [job] = await this.#boss.fetch<{ key: string }>(QUEUE, { ignoreGroups });
      if (!job && !sent) return null;
      if (!job) continue;
      const stillDue = this.dueTasks({ ...due, by: this.now() }).where('key', '=', job.data.key);
      const lease = await this.lease(stillDue, `${job.id}/${job.retryCount}`);
      if (lease) return lease;
      await this.#boss.deleteJob(QUEUE, job.id);
    }
  }

  override async extend(lease: Lease): Promise<void> {
    await this.#boss.touch(QUEUE, attemptOf(lease));
    await super.extend(lease);
  }

  override async finish(lease: Lease, lookAgainAt: Instant | null): Promise<void> {
    if (await this.#end(lease)) await super.finish(lease, lookAgainAt);
  }

  override async release(lease: Lease, runAt: Instant, failures: number): Promise<void> {
    if (await this.#end(lease)) await super.release(lease, runAt, failures);
  }

  override async close(): Promise<void> {
    await super.close();
    await this.#boss.stop({ graceful: false });
  }

  /** A row is sent again once its mark runs out, so a crash between the two steps loses nothing. */
  async #sendNext(due: Due): Promise<boolean> {
    const row = await this.db
      .updateTable('tasks')
      .set({ leased_until: this.now() + LEASE_MS })
      .where('key', '=', this.nextUnleased(due).forUpdate().skipLocked())
      .returning(['key', 'kind', 'priority'])
      .executeTakeFirst();
    if (!row) return false;
    const { key, kind, priority } = row;
    await this.#boss.send(QUEUE, { key }, { singletonKey: key, priority: -priority, group: { id: kind } });
    return true;
  }

  /** False if pg-boss has taken the task away meanwhile. */
  async #end(lease: Lease): Promise<boolean> {
    return (await this.#boss.deleteJob(QUEUE, attemptOf(lease))).affected > 0;
  }
}

function attemptOf(lease: Lease): JobAttempt {
  const [id = '', retryCount] = lease.id.split('/');
  return { id, retryCount: Number(retryCount) };
}
