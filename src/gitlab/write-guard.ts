import { AsyncLocalStorage } from 'node:async_hooks';

const guards = new AsyncLocalStorage<() => Promise<void>>();

/** Has `guard` asked just before each write that the work sends, after any wait. It refuses by throwing. */
export function guardingWrites<Result>(guard: () => Promise<void>, work: () => Result): Result {
  return guards.run(guard, work);
}

export async function confirmWrite(): Promise<void> {
  await guards.getStore()?.();
}
