import type { StepList } from './steps.js';

export type ReadLine = (line: string, index: number) => void;

/** By how a line starts. The first start that fits decides. */
export type Markers = Record<string, ReadLine>;

/** How one CI system marks commands and their results in its logs. */
export interface Dialect {
  /** A marker that shows that this system wrote the log. Text pasted from a web page may have none. */
  signature?: RegExp;
  /** How its runner ends a job. In another system's log such a line is only a program's output. */
  lastWords: RegExp;
  /** The job runs its remaining commands after one has failed, and not just those that report on it. */
  keepsGoing?: boolean;
  /** Starts on one log. `sentence` gets the lines that end in a full stop, for markers that have no fixed start. */
  open(steps: StepList): { markers: Markers; sentence?: ReadLine };
}

export function each(starts: string[], read: ReadLine): Markers {
  return Object.fromEntries(starts.map((start) => [start, read]));
}

const BOOKKEEPING =
  /^(?:section_(?:start|end):\d+:|travis_(?:time|fold):|##\[(?:end)?group\]|##\[(?:section\]|debug\]|(?:start|end)-action )|\[Pipeline\] )/;

/** A line that a CI system writes for its own use, and does not show. */
export function isBookkeeping(line: string): boolean {
  return BOOKKEEPING.test(line);
}
