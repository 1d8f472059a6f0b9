import { guardingWrites } from '../gitlab/write-guard.js';
import { messageOf } from '../model/errors.js';
import type { Outcome, Task } from '../model/task.js';
import { BACKGROUND_KINDS, TASK_KINDS, type TaskKind } from '../model/task.js';
import type { Instant } from '../model/time.js';
import { NoteBudgetSpent, TryLater } from '../model/try-later.js';
import type { Counters } from '../telemetry/counters.js';
import { withLogFields } from '../telemetry/logger.js';
import { NoteLine } from './note-line.js';
import { type Due, LEASE_MS, type Lease, priorityOf } from './queue.js';
import type { QueueServices } from './task-failures.js';
import { noteFailure, noteSuccess } from './task-failures.js';

const CONCURRENCY = 6;
const BACKGROUND_CONCURRENCY = 3;
const POLL_MS = 500;

/** Runs the queue's tasks, a few at a time. */
export class Worker {
  readonly #context: QueueServices;
  readonly #run: (task: Task) => Promise<Outcome>;
  readonly #counters: Counters;
  readonly #running = new Map<Promise<void>, Lease>();
  /** While draining, the last error of each task that has not succeeded since. */
  #errors: Map<string, string> | undefined;
  /** How many tasks have succeeded. */
  done = 0;
  readonly #noteLine = new NoteLine();
  #lastQueuedAt: Instant = 0;
  #stopped = false;
  #woken = false;
  #interruptRest: () => void = () => {};

  constructor(context: QueueServices, run: (task: Task) => Promise<Outcome>, counters: Counters) {
    this.#run = run;
    this.#context = context;
    this.#counters = counters;
  }

  get busy(): boolean {
    return this.#running.size > 0;
  }

  /** Works until stopped. */
  async run(): Promise<void> {
    const { now, log } = this.#context;
    let unreadable = false;
    while (!this.#stopped) {
      try {
        await this.#fill({ by: now(), kinds: TASK_KINDS });
        if (unreadable) log.info('The queue can be read again.');
        unreadable = false;
      } catch (error) {
        if (!unreadable) log.error(`Cannot read the queue: ${messageOf(error)}`);
        unreadable = true;
      }
      await this.#rest();
    }
    await Promise.all(this.#running.keys());
  }

  /** Works until everything that is due now is done, with whatever that leads to. Returns the errors that remain. */
  async drain(kinds: readonly TaskKind[]): Promise<string[]> {
    this.#errors = new Map();
    const startedAt = this.#context.now();
    const due = (): Due => ({ by: Math.max(startedAt, this.#lastQueuedAt), kinds });
    while (this.busy || (await this.#context.store.queue.hasDue(due()))) {
      await this.#fill(due());
      await this.#rest();
    }
    return [...this.#errors.values()];
  }

  /** Looks at the queue at once, without waiting for the next poll. */
  wake(): void {
    this.#woken = true;
    this.#interruptRest();
  }

  stop(): void {
    this.#stopped = true;
    this.wake();
  }

  async #rest(): Promise<void> {
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, this.#woken ? 0 : POLL_MS);
      this.#interruptRest = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    this.#woken = false;
  }

  async #fill(due: Due): Promise<void> {
    const { store } = this.#context;
    while (!this.#stopped && this.#running.size < CONCURRENCY) {
      const held = [...this.#running.values()];
      const inBackground = held.filter(({ task }) => BACKGROUND_KINDS.includes(task.kind)).length;
      const kinds = due.kinds.filter(
        (kind) => inBackground < BACKGROUND_CONCURRENCY || !BACKGROUND_KINDS.includes(kind),
      );
      const lease = kinds.length > 0 && (await store.queue.claim({ ...due, kinds }, held));
      if (!lease) return;
      const work = withLogFields(logFieldsOf(lease), () => this.#work(lease)).finally(() => {
        this.#running.delete(work);
        this.wake();
      });
      this.#running.set(work, lease);
    }
  }

  async #work(lease: Lease): Promise<void> {
    const { store, log, now } = this.#context;
    const extend = (): Promise<unknown> =>
      store.queue.extend(lease).catch((error) => log.error(`Cannot renew the lease: ${messageOf(error)}`));
    const heartbeat = setInterval(extend, LEASE_MS / 4);
    // After a stall, another worker may have the task, and may have said already what this one is about to.
    const holdLease = async (): Promise<void> => {
      if (await store.queue.extend(lease)) return;
      log.warn('Another worker has taken the task over.');
      throw new TryLater(now());
    };
    try {
      const guard = { confirm: holdLease, readSince: now() };
      const { next = [], ...outcome } = await guardingWrites(guard, () => this.#run(lease.task));
      await Promise.all(next.map((task) => store.queue.enqueue(task, priorityOf(task))));
      if (outcome.queuedMore || next.length > 0) this.#lastQueuedAt = now();
      await noteSuccess(this.#context, lease);
      await store.queue.finish(lease, outcome.lookAgainAt ?? null);
      this.#errors?.delete(lease.key);
      this.done++;
      this.#counters.tasks.inc({ kind: lease.task.kind, outcome: 'done' });
    } catch (error) {
      await this.#handBack(lease, error).catch((cause) => log.error(`Cannot update the queue: ${messageOf(cause)}`));
    } finally {
      clearInterval(heartbeat);
    }
  }

  async #handBack(lease: Lease, error: unknown): Promise<void> {
    const { queue } = this.#context.store;
    const postponed = error instanceof TryLater || this.#stopped;
    this.#counters.tasks.inc({ kind: lease.task.kind, outcome: postponed ? 'postponed' : 'failed' });
    if (this.#stopped) return queue.release(lease, lease.runAt, lease.failures);
    if (error instanceof NoteBudgetSpent) {
      const now = this.#context.now();
      return queue.holdBack(lease, this.#noteLine.turnOf(lease.key, error, now) - now);
    }
    if (error instanceof TryLater) return queue.release(lease, error.until, lease.failures);
    this.#errors?.set(lease.key, messageOf(error));
    await queue.release(lease, await noteFailure(this.#context, lease, error), lease.failures + 1);
  }
}

function logFieldsOf({ key, task }: Lease): object {
  return { task: key, ...('iid' in task && { incident: task.iid }) };
}
