/** Patterns never see more of a line than this: its start and its end. */
const LINE_HEAD = 3000;
const LINE_TAIL = 1000;

/** Words that touch the cut are dropped whole: half a secret would get past redaction. */
export function cutMiddle(line: string, head: number, tail: number): string {
  const start = line.slice(0, head);
  const end = line.slice(-tail);
  const [lastSpace, firstSpace] = [start.lastIndexOf(' '), end.indexOf(' ')];
  return `${lastSpace < 0 ? start : start.slice(0, lastSpace)} …${firstSpace < 0 ? '' : end.slice(firstSpace)}`;
}

/** A slice of a string keeps the whole page alive. Joining it to something copies it, faster than a clone does. */
export function apartFromPage(slice: string): string {
  return ` ${slice}`.slice(1);
}

/** Consecutive clean lines, held as ranges of one text: few of a log's lines ever need a string of their own. */
export class Page {
  readonly length: number;

  constructor(
    readonly text: string,
    /** Three numbers a line: its start, its end and its LF-separated line number in the input. */
    private readonly bounds: Int32Array,
  ) {
    this.length = bounds.length / 3;
  }

  start(index: number): number {
    return this.bounds[3 * index] as number;
  }

  end(index: number): number {
    return this.bounds[3 * index + 1] as number;
  }

  number(index: number): number {
    return this.bounds[3 * index + 2] as number;
  }

  /** The last line, from `first` on, that starts at or before the offset. */
  lineAt(offset: number, first: number): number {
    const { bounds, length } = this;
    let index = first;
    while (index < length - 1 && offset >= (bounds[3 * index + 3] as number)) index++;
    return index;
  }

  /** The lines in `[from, to)` in or beside which a global pattern is found. */
  linesWith(pattern: RegExp, from: number, to: number): number[] {
    const lines: number[] = [];
    const text = this.text.slice(0, this.end(to - 1));
    for (let index = from; index < to; index++) {
      pattern.lastIndex = this.start(index);
      if (!pattern.test(text)) break;
      index = this.lineAt(pattern.lastIndex - 1, index);
      lines.push(index);
    }
    return lines;
  }

  /** Lines come without their trailing space. */
  endedInSpace(index: number): boolean {
    return this.text[this.end(index)] === ' ';
  }

  line(index: number): string {
    const line = this.text.slice(this.bounds[3 * index], this.bounds[3 * index + 1]);
    return line.length > LINE_HEAD + LINE_TAIL ? cutMiddle(line, LINE_HEAD, LINE_TAIL) : line;
  }
}
