/** Consecutive clean lines. `numbers` holds each one's LF-separated line number in the input. */
export interface Page {
  lines: string[];
  numbers: number[];
}

/** Patterns never see more of a line than this: its start and its end. */
const LINE_HEAD = 3000;
const LINE_TAIL = 1000;
/** An unfinished line is shortened once it is this long, so that one endless line takes no memory. */
const MAX_UNFINISHED = 256 * 1024;
/** A `+` continuation may come after a few lines of another stream, so that many lines wait for the next page. */
const CONTINUATION_REACH = 16;

const CONTROL_SEQUENCE =
  /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|[()][0-9A-B]|[=>78cM])?|[\x00\x07\x08\ufeff]/g;
const GITLAB_STAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z [0-9a-f]{2}[OE](?:[ +]|$)/;
const GITLAB_STAMP_LENGTH = 32;
/** GitHub Actions and Azure (also as `gh run view --log` prints them), Jenkins, and GitLab's job page. */
const OTHER_STAMP =
  /^(?:(?:[^\t]{1,200}\t[^\t]{1,200}\t)?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z|\[\d{4}-\d\d-\d\dT[\d:.]{8,18}Z\]|\d\d:\d\d:\d\d)(?: |$)/;
const TABBED_STAMP = /\t\d{4}-\d\d-\d\dT/;
const GLUED_MARKER = /(?:section_(?:start|end):\d+:|travis_(?:time|fold):(?:start|end):)\S*$/;

/** Words that touch the cut are dropped whole: half a secret would get past redaction. */
function cutMiddle(line: string, head: number, tail: number): string {
  const start = line.slice(0, head);
  const end = line.slice(-tail);
  const [lastSpace, firstSpace] = [start.lastIndexOf(' '), end.indexOf(' ')];
  return `${lastSpace < 0 ? start : start.slice(0, lastSpace)} …${firstSpace < 0 ? '' : end.slice(firstSpace)}`;
}

function indexOrLength(text: string, character: string, from: number): number {
  const index = text.indexOf(character, from);
  return index < 0 ? text.length : index;
}

function capped(line: string): string {
  return line.length > LINE_HEAD + LINE_TAIL ? cutMiddle(line, LINE_HEAD, LINE_TAIL) : line;
}

/**
 * Turns a log's text, in pieces of any size, into lines without colours or timestamps.
 * A carriage return also ends a line, so text that a terminal would overwrite is still read.
 */
export class LineCleaner {
  private page: Page = { lines: [], numbers: [] };
  private unfinished = '';
  private number = 1;
  private hasTabbedStamps = false;
  /** For each of GitLab's streams, the index in `page` of the line that a continuation would extend. */
  private readonly openLines = new Map<string, number>();

  push(text: string): Page {
    const all = this.unfinished + text;
    let end = all.lastIndexOf('\n') + 1;
    if (all.length - end > MAX_UNFINISHED) end = Math.max(end, all.lastIndexOf('\r', all.length - 3) + 1);
    const rest = all.slice(end);
    this.unfinished = rest.length > MAX_UNFINISHED ? cutMiddle(rest, MAX_UNFINISHED / 4, MAX_UNFINISHED / 4) : rest;
    this.addText(all.slice(0, end));
    return this.takePage(this.openLines.size > 0 ? CONTINUATION_REACH : 0);
  }

  end(): Page {
    this.addText(this.unfinished);
    this.unfinished = '';
    return this.takePage(0);
  }

  private takePage(heldBack: number): Page {
    const taken = this.page;
    const count = Math.max(0, taken.lines.length - heldBack);
    this.page = { lines: taken.lines.splice(count), numbers: taken.numbers.splice(count) };
    for (const [stream, index] of this.openLines) this.openLines.set(stream, index - count);
    return taken;
  }

  private addText(raw: string): void {
    const text = raw.replace(CONTROL_SEQUENCE, '');
    this.hasTabbedStamps = TABBED_STAMP.test(text);
    // Looking for the next one only once it has been passed spares most lines a search of their own.
    let nextReturn = -1;
    for (let start = 0; start < text.length; ) {
      const feed = indexOrLength(text, '\n', start);
      let end = feed;
      while (end > start && text.charCodeAt(end - 1) === 13) end--;
      if (nextReturn < start) nextReturn = indexOrLength(text, '\r', start);
      if (nextReturn < end) this.addOverwritten(text.slice(start, end));
      else this.addStamped(text.slice(start, end));
      if (feed < text.length) this.number++;
      start = feed + 1;
    }
  }

  private addOverwritten(line: string): void {
    const parts = line.split('\r');
    for (const [index, part] of parts.entries()) {
      // The runner writes its markers straight after output that did not end its line.
      const marker = part.length < LINE_HEAD ? part.search(GLUED_MARKER) : -1;
      if (marker > 0 && !(marker === GITLAB_STAMP_LENGTH && GITLAB_STAMP.test(part))) {
        this.addStamped(part.slice(0, marker));
        this.add(part.slice(marker));
      } else if (part !== '' || index > 0) {
        this.addStamped(part);
      }
    }
  }

  private addStamped(line: string): void {
    if (line.length < 8 || line.charCodeAt(0) === 32) {
      this.add(line);
    } else if (line.charCodeAt(10) === 84 && GITLAB_STAMP.test(line)) {
      this.addFromStream(line.slice(28, 31), line[31] === '+', line.slice(GITLAB_STAMP_LENGTH));
    } else {
      const mayHaveStamp = line[2] === ':' || line[10] === 'T' || line[11] === 'T' || this.hasTabbedStamps;
      this.add(mayHaveStamp ? line.replace(OTHER_STAMP, '') : line);
    }
  }

  private addFromStream(stream: string, continues: boolean, text: string): void {
    const { lines } = this.page;
    const index = this.openLines.get(stream) ?? -1;
    const open = continues ? lines[index] : undefined;
    if (open === undefined || GLUED_MARKER.test(open) || text.startsWith('section_')) {
      this.openLines.set(stream, lines.length);
      this.add(text);
    } else {
      lines[index] = capped(open + text);
    }
  }

  private add(line: string): void {
    this.page.lines.push(capped(line));
    this.page.numbers.push(this.number);
  }
}
