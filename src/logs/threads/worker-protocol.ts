import type { LogHints, Verdict } from '../../model/verdict.js';

/** The first message to a worker. */
export interface WorkerSetup {
  /** `Category[]` as JSON, which is parsed faster than objects are copied to a thread. */
  categories: string;
  secrets: string[];
  background: boolean;
}

/** A worker has several logs open at once, told apart by `log`, and answers requests in the order they came. */
export type WorkerRequest =
  | { kind: 'read'; log: number; bytes: Uint8Array }
  | { kind: 'finish'; log: number; hints: LogHints }
  /** The whole of an open file, and then as `finish`. */
  | { kind: 'file'; log: number; descriptor: number; hints: LogHints }
  | { kind: 'discard'; log: number };

export type WorkerReply =
  { kind: 'done' } | { kind: 'verdict'; verdict: Verdict } | { kind: 'error'; message: string; unreadable: boolean };
