import { messageOf } from '../model/errors.js';
import { BACKGROUND_KINDS, TASK_KINDS, type TaskKind } from '../model/task.js';
import { type Instant, MINUTE, SECOND } from '../model/time.js';
import { type Due, LEASE_MS, type Lease } from '../store/queue/queue.js';
import type { Context } from './context.js';
import { runTask } from './run-task.js';
import { NoteBudgetSpent, TryLater } from './try-later.js';

const CONCURRENCY = 6;
const BACKGROUND_CONCURRENCY = 3;
const POLL_MS = 500;
const FIRST_BACK_OFF = 2 * SECOND;
const LONGEST_BACK_OFF = 10 * MINUTE;

/** Runs the queue's tasks, a few at a time. */
export class Worker {
  readonly #context: Context;
  readonly #running = new Map<Promise<void>, TaskKind>();
  /** The last error of each task that has not succeeded since. */
  readonly #errors = new Map<string, string>();
  /** How many tasks have succeeded. */
  done = 0;
  #pausedUntil: Instant = 0;
  #lastQueuedAt: Instant = 0;
  #stopped = false;
  #woken = false;
  #interruptRest: () => void = () => {};

  constructor(context: Context) {
    this.#context = context;
  }

  get busy(): boolean {
    return this.#running.size > 0;
  }

  /** Waiting for the note budget. */
  get paused(): boolean {
    return this.#context.now() < this.#pausedUntil;
  }

  /** Works until stopped. */
  async run(): Promise<void> {
    const { now, log } = this.#context;
    while (!this.#stopped) {
      await this.#fill({ by: now(), kinds: TASK_KINDS }).catch((error) =>
        log.error(`Cannot read the queue: ${messageOf(error)}`),
      );
      await this.#rest();
    }
    await Promise.all(this.#running.keys());
  }

  /** Works until everything that is due now is done, with whatever that leads to. Returns the errors that remain. */
  async drain(kinds: readonly TaskKind[]): Promise<string[]> {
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
    const { store, log } = this.#context;
    while (!this.#stopped && this.#running.size < CONCURRENCY && !this.paused) {
      const inBackground = [...this.#running.values()].filter((kind) => BACKGROUND_KINDS.includes(kind)).length;
      const kinds = due.kinds.filter(
        (kind) => inBackground < BACKGROUND_CONCURRENCY || !BACKGROUND_KINDS.includes(kind),
      );
      const lease = kinds.length > 0 && (await store.queue.claim({ ...due, kinds }));
      if (!lease) return;
      const work = this.#work(lease)
        .catch((error) => log.error({ task: lease.key }, `Cannot update the queue: ${messageOf(error)}`))
        .finally(() => {
          this.#running.delete(work);
          this.wake();
        });
      this.#running.set(work, lease.task.kind);
    }
  }

  async #work(lease: Lease): Promise<void> {
    const { store, now } = this.#context;
    const log = this.#context.log.child({ task: lease.key });
    const extend = (): Promise<void> => store.queue.extend(lease).catch((error) => log.error(messageOf(error)));
    const heartbeat = setInterval(extend, LEASE_MS / 4);
    try {
      const outcome = await runTask({ ...this.#context, log }, lease.task);
      if (outcome.queuedMore) this.#lastQueuedAt = now();
      this.#errors.delete(lease.key);
      this.done++;
      await store.queue.finish(lease, outcome.lookAgainAt ?? null);
    } catch (error) {
      if (error instanceof NoteBudgetSpent) this.#pausedUntil = error.until;
      if (error instanceof NoteBudgetSpent || this.#stopped)
        return await store.queue.release(lease, lease.runAt, lease.failures);
      if (error instanceof TryLater) return await store.queue.release(lease, error.until, lease.failures);
      const delay = Math.min(FIRST_BACK_OFF * 2 ** lease.failures, LONGEST_BACK_OFF);
      log.error({ failures: lease.failures + 1, retryInSeconds: delay / SECOND }, messageOf(error));
      this.#errors.set(lease.key, messageOf(error));
      await store.queue.release(lease, now() + delay, lease.failures + 1);
    } finally {
      clearInterval(heartbeat);
    }
  }
}
