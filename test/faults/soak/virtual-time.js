// Takes the timers and the clocks of this process over, so it is for a process of its own.
import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';

const nextTurn = timers.setImmediate;
/** The bot's polls. Anything shorter is an answer on its way, or a pause between two tries. */
const POLL_MS = 500;

/** The simulated process on whose behalf code runs. Its timers wait while it is `frozenUntil`, and die with it. */
export const owners = new AsyncLocalStorage();

export const time = {
  /** Monotonic. */
  elapsed: 0,
  /** GitLab's clock at an `elapsed` of 0. Moving it is a jump that everybody sees. */
  epoch: 0,
  /** How wrong the bot's clock is. */
  skew: 0,
  get now() {
    return this.epoch + this.elapsed;
  },
};

const pending = new Set();
const underWay = new Set();

class Timer {
  constructor(callback, ms, repeats) {
    Object.assign(this, { callback, scope: new AsyncResource('Timer'), ms: Math.max(Math.ceil(ms) || 0, 1), repeats });
    this.owner = owners.getStore();
    this.refresh();
  }
  refresh() {
    this.at = time.elapsed + this.ms;
    pending.add(this);
    return this;
  }
  ref() {
    return this;
  }
  unref() {
    return this;
  }
}

/** Time stands still until this real work, such as a query, is done. */
export function meanwhile(work) {
  const done = () => underWay.delete(settled);
  const settled = work.then(done, done);
  underWay.add(settled);
  return work;
}

/** Waits until everything waits for a timer. */
export async function quiet() {
  do {
    await Promise.all(underWay);
    await nextTurn();
  } while (underWay.size > 0);
}

/** Fires the next timers. Long ones may come up to `slack` late, which spares thousands of polls that find nothing. */
export async function tick(slack) {
  let next = Number.POSITIVE_INFINITY;
  for (const timer of pending) {
    if (timer.owner?.dead) pending.delete(timer);
    else next = Math.min(next, dueAt(timer) + (timer.owner && timer.ms >= POLL_MS && !timer.exact ? slack : 0));
  }
  time.elapsed = Math.max(time.elapsed, next);
  for (const timer of [...pending].filter((each) => dueAt(each) <= time.elapsed).sort((a, b) => a.at - b.at)) {
    if (!pending.delete(timer)) continue;
    if (timer.repeats) timer.refresh();
    timer.scope.runInAsyncScope(timer.callback);
  }
  await quiet();
}

const dueAt = ({ at, owner }) => Math.max(at, owner?.frozenUntil ?? 0);

/** A timer that is GitLab's or a person's, and outlives the process that it concerns. */
export function outside(ms, callback) {
  return owners.run(undefined, () => new Timer(callback, ms, false));
}

export function sleep(ms, value, { signal } = {}) {
  return new Promise((resolve, reject) => {
    const abort = () => pending.delete(timer) && reject(signal.reason);
    const timer = new Timer(() => resolve(signal?.removeEventListener('abort', abort) ?? value), ms, false);
    timer.exact = true;
    signal?.addEventListener('abort', abort);
  });
}

export function takeTimeOver() {
  const clear = (timer) => void pending.delete(timer);
  Object.assign(globalThis, {
    setTimeout: (callback, ms, ...values) => new Timer(() => callback(...values), ms, false),
    setInterval: (callback, ms) => new Timer(callback, ms, true),
    clearTimeout: clear,
    clearInterval: clear,
  });
  Object.assign(timers, { setTimeout: sleep, setImmediate: () => meanwhile(nextTurn()) });
  syncBuiltinESMExports();
  Date.now = () => time.now + time.skew;
  performance.now = () => time.elapsed;
  AbortSignal.timeout = (ms) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new Error('timed out')), ms);
    return controller.signal;
  };
}
