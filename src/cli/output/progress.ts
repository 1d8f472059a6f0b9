import { SingleBar } from 'cli-progress';
import { SECOND } from '../../model/time.js';
import { printable, warn } from './terminal.js';

/** On stderr: a bar on a terminal, and elsewhere a line every few seconds, if asked to. */
export class Progress {
  readonly #inPlace = process.stderr.isTTY;
  readonly #bar: SingleBar | undefined;

  constructor(offTerminalToo: boolean) {
    const format = `${this.#inPlace ? '[{bar}] ' : ''}{step} {value} of {total}`;
    const options = { format, barsize: 20, linewrap: true, clearOnComplete: true, notTTYSchedule: 5 * SECOND };
    const isWanted = this.#inPlace ? process.env.TERM !== 'dumb' : offTerminalToo;
    if (isWanted) this.#bar = new SingleBar({ ...options, noTTYOutput: true });
  }

  progress(step: string, done: number, total: number): void {
    if (done === 0 || !this.#bar?.isActive) this.#bar?.start(total, done, { step: printable(step) });
    else this.#bar.update(done);
  }

  /** Counts logs. Each result can be printed on a line that the bar has left. */
  async *counting<Result>(results: AsyncIterable<Result>, total: number): AsyncGenerator<Result> {
    let done = 0;
    if (!this.#inPlace) this.progress('Classified', done, total);
    try {
      for await (const result of results) {
        if (this.#inPlace) this.stop();
        yield result;
        this.progress('Classified', ++done, total);
      }
    } finally {
      this.stop();
    }
  }

  warn(text: string): void {
    this.stop();
    warn(text);
  }

  stop(): void {
    this.#bar?.stop();
  }
}
