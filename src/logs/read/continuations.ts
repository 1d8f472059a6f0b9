/** Stands where a continuation was, so that later lines keep their numbers. */
export const MOVED = '\0';

/** A continuation may come after a few lines of another stream, so that many lines wait for the next piece. */
const REACH = 16;
const STAMP_LENGTH = 32;
const STAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z ([0-9a-f]{2}[OE])([ +])/;
const HAS_STAMP = /Z [0-9a-f]{2}[OE][ +]/;
/** More than the patterns see of a line, so that an endless one takes no memory. */
const MAX_JOINED = 256 * 1024;

/** In GitLab's timestamped traces, a `+` after the stamp continues the previous line of the same stream. */
export class ContinuationJoiner {
  private waiting: string[] = [];
  private stamped = false;
  /** Unless the file was saved with CRLF, a line that ends in CR is overwritten by its continuation, not extended. */
  private crlf: boolean | undefined;

  /** Takes whole lines without colours, and returns those that can no longer grow. */
  push(text: string, isLast: boolean): string {
    this.stamped ||= HAS_STAMP.test(text.slice(0, 2000));
    if (!this.stamped) return text;
    const lines = this.waiting;
    const added = text.split('\n');
    if (added.at(-1) === '') added.pop();
    for (const line of added) {
      if (this.crlf === undefined && STAMP.test(line)) this.crlf = line.endsWith('\r');
      lines.push(
        line.length >= STAMP_LENGTH && line[STAMP_LENGTH - 1] === '+' && this.moveUp(line, lines) ? MOVED : line,
      );
    }
    this.waiting = isLast ? [] : lines.splice(-REACH);
    return lines.length === 0 ? '' : `${lines.join('\n')}\n`;
  }

  private moveUp(line: string, lines: string[]): boolean {
    const stream = STAMP.exec(line)?.[1];
    for (let index = lines.length - 1; stream && index >= Math.max(0, lines.length - REACH); index--) {
      const previous = lines[index] as string;
      if (STAMP.exec(previous)?.[1] !== stream) continue;
      const open = this.crlf ? previous.replace(/\r$/, '') : previous;
      if (open.endsWith('\r') || open.length > MAX_JOINED || /section_(?:start|end):\d+:\S+$/.test(open.slice(-200)))
        return false;
      if (line.startsWith('section_', STAMP_LENGTH)) return false;
      lines[index] = open + line.slice(STAMP_LENGTH);
      return true;
    }
    return false;
  }
}
