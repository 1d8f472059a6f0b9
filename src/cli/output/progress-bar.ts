import { SECOND } from '../../model/time.js';
import { printable, warn } from './terminal.js';

const WIDTH = 20;
const CLEAR_LINE = '\r\x1b[K';
const BETWEEN_LINES = 5 * SECOND;

/** On stderr: a bar on a terminal, and elsewhere a line for each step and then every few seconds. */
export class ProgressBar {
  readonly #inPlace = process.stderr.isTTY && process.env.TERM !== 'dumb';
  #lastLineAt = 0;

  progress(step: string, done: number, total: number): void {
    if (this.#inPlace) {
      const bar = '#'.repeat(Math.floor((WIDTH * done) / total)).padEnd(WIDTH, '-');
      // A line that wraps cannot be drawn over.
      const line = `[${bar}] ${done}/${total} ${printable(step)}`.slice(0, (process.stderr.columns || 80) - 1);
      process.stderr.write(CLEAR_LINE + line);
    } else if (done === 0 || Date.now() - this.#lastLineAt >= BETWEEN_LINES) {
      this.#lastLineAt = Date.now();
      process.stderr.write(`${printable(step)}: ${done} of ${total}\n`);
    }
  }

  warn(text: string): void {
    this.clear();
    warn(text);
  }

  clear(): void {
    if (this.#inPlace) process.stderr.write(CLEAR_LINE);
  }
}
