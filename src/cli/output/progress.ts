const REPORTS_IN_A_LOG = 10;

/** Counts on stderr: in place on a terminal, and elsewhere in a line for each tenth, if asked to. */
export class Progress {
  readonly #total: number;
  readonly #mode: 'in place' | 'lines' | 'silent';
  #done = 0;

  constructor(total: number, offTerminalToo: boolean) {
    this.#total = total;
    const inPlace = process.stderr.isTTY && process.env.TERM !== 'dumb' && total > 1;
    this.#mode = inPlace ? 'in place' : offTerminalToo ? 'lines' : 'silent';
  }

  /** Counts one log. `show` prints its result, on a line that the counter has left. */
  advance(show: () => void = () => {}): void {
    this.#done++;
    const text = `Classified ${this.#done} of ${this.#total}`;
    const finished = this.#done === this.#total;
    if (this.#mode === 'in place') process.stderr.write('\r\x1b[K');
    show();
    if (this.#mode === 'in place' && !finished) process.stderr.write(text);
    const isDue = finished || this.#done % Math.ceil(this.#total / REPORTS_IN_A_LOG) === 0;
    if (this.#mode === 'lines' && isDue) process.stderr.write(`${text}\n`);
  }
}
