import type { LogHints } from '../../model/verdict.js';
import type { Category } from '../../rules/rule.js';
import type { Outline } from '../dialects/outline.js';
import type { LineStore } from '../read/line-store.js';
import type { Focus } from './focus.js';
import type { Scanner } from './scanner.js';

/** Everything that is known about a log once it has been read to its end. */
export interface ScannedLog {
  lines: LineStore;
  outline: Outline;
  focus: Focus;
  scanner: Scanner;
  categories: readonly Category[];
  hints: LogHints;
}
