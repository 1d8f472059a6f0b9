import { AsyncLocalStorage } from 'node:async_hooks';
import type { Instant } from '../model/time.js';

export interface WriteGuard {
  /** Asked just before each write is sent, after any wait. It refuses by throwing. */
  confirm: () => Promise<void>;
  /** Whatever the work knows of GitLab, it has read since then. */
  readSince?: Instant;
}

const guards = new AsyncLocalStorage<WriteGuard>();

/** A guard that is already in force is asked first. */
export function guardingWrites<Result>({ confirm, readSince }: WriteGuard, work: () => Result): Result {
  const outer = guards.getStore();
  const both = async (): Promise<void> => {
    await outer?.confirm();
    await confirm();
  };
  return guards.run({ confirm: both, readSince: readSince ?? outer?.readSince }, work);
}

export async function confirmWrite(): Promise<void> {
  await guards.getStore()?.confirm();
}

export function readSince(): Instant | undefined {
  return guards.getStore()?.readSince;
}
