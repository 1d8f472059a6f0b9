import type { Task, TaskKind } from '../model/task.js';
import { BACKGROUND_KINDS } from '../model/task.js';
import { type Instant, SECOND } from '../model/time.js';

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

/** Holds each thing to look at once, with when to look at it. Safe across processes. */
export interface Queue {
  /** Makes the task due. If it is running, it runs once more afterwards. */
  enqueue(task: Task, priority: Priority): Promise<void>;
  /** Takes the most urgent task that nobody else holds. */
  claim(due: Due): Promise<Lease | null>;
  /** Whether anything is due, running elsewhere included. */
  hasDue(due: Due): Promise<boolean>;
  extend(lease: Lease): Promise<void>;
  /** Ends a run. The task is forgotten unless it is to be looked at again, or an event came meanwhile. */
  finish(lease: Lease, lookAgainAt: Instant | null): Promise<void>;
  /** Hands an unfinished task back. */
  release(lease: Lease, runAt: Instant, failures: number): Promise<void>;
  /** Makes the tasks that have been failing due. */
  retryFailed(): Promise<void>;
  close(): Promise<void>;
}

export function priorityOf({ kind }: Task): Priority {
  return BACKGROUND_KINDS.includes(kind) ? 'background' : 'prompt';
}
