import type { Reason } from '../excerpt/reason.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';

/** One of a job's failures, which still points at lines instead of quoting them. */
export interface CitedFailure {
  test: string | null;
  file: string | null;
  /** The index of its own error line. */
  line: number;
  /** The lines that say together what went wrong, if that one does not. */
  headline?: number[];
  reason: Reason;
  /** The lines of a test's error, as they are also read from a JUnit report. */
  message?: { lines: number[]; whole: number[]; prefix: string };
  /** The line that names the test, where that says more of which it is. */
  title?: number | undefined;
}

/** Matches beyond these are not read, which bounds the work for a log of thousands of errors. */
export const MAX_READ = 200;

export function textAt(log: ScannedLog, index: number): string {
  return withoutRelayPrefix(log.lines.text(index));
}

/** The indexes from `start` up to, but not including, `end`. */
export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, offset) => start + offset);
}

export const indentOf = (line: string): number => line.length - line.trimStart().length;

/** Without a quoted name, a path, an identifier or a code, the same words fit any number of failures. */
export const namesSomething = (line: string): boolean => /[`'"‘].*[`'"’]|\w[/_.]\w|[a-z][A-Z][a-z]/.test(line);

/** Which thread met a Rust panic is chance, or repeats the name of the test. */
export const withoutThread = (line: string): string => line.replace(/^\s*thread '.*?' (?:\(\d+\) )?(?=panicked)/, '');
