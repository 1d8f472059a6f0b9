import { anyOf } from '../../model/any-of.js';
import { ContinuationJoiner, MOVED } from './continuations.js';
import { cutMiddle, Page } from './page.js';

/** An unfinished line is shortened once it is this long, so that one endless line takes no memory. */
const MAX_UNFINISHED = 128 * 1024;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
const COLON = 58;
const LETTER_T = 84;

const ESCAPE_SEQUENCE =
  /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|[\]_][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|[()][0-9A-B]|[=>78cM])?/g;
/** The last form is how `gh run view --log` spells a colour. */
const CONTROL_SEQUENCE = new RegExp(
  `${ESCAPE_SEQUENCE.source}|${/[\x00\x07\x08\ufeff]|\^\[\[[\d;]{0,24}m/.source}`,
  'g',
);
/** Each is found far faster than the pattern fails, and most text has no other control than the escape. */
const OTHER_CONTROLS = ['\x00', '\x07', '\x08', '\ufeff', '^[['];
const TIMESTAMP = anyOf(
  [
    /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z [0-9a-f]{2}[OE](?:[ +]|$)/, // GitLab
    /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z(?: |$)/, // GitHub Actions and Azure
    /(?:\[\d{4}-\d\d-\d\dT[\d:.]{8,18}Z\]|\d\d:\d\d:\d\d)(?: |$)/, // Jenkins, and GitLab's job page
  ],
  'my',
);
/** `gh run view --log` puts the job and the step first. */
const TABBED_TIMESTAMP = /[^\t\n]{1,200}\t[^\t\n]{1,200}\t\d{4}-\d\d-\d\dT[\d:.]+Z ?/y;
const TIMESTAMP_AFTER_TAB = /\t\d{4}-\d\d-\d\dT/;
const MARKER = /section_(?:start|end):\d+:|travis_(?:time|fold):(?:start|end):/;

function withoutControls(text: string): string {
  if (OTHER_CONTROLS.some((control) => text.includes(control))) return text.replace(CONTROL_SEQUENCE, '');
  return text.includes('\x1b') ? text.replace(ESCAPE_SEQUENCE, '') : text;
}

function indexOrLength(text: string, character: string, from: number): number {
  const index = text.indexOf(character, from);
  return index < 0 ? text.length : index;
}

/**
 * Turns a log's text, in pieces of any size, into lines without colours, timestamps or trailing space.
 * A carriage return also ends a line, so text that a terminal would overwrite is still read.
 */
export class LineCleaner {
  private readonly joiner = new ContinuationJoiner();
  private unfinished = '';
  private number = 1;
  private bounds = new Int32Array(3 * 256);
  private filled = 0;
  private hasTabbedStamps = false;
  /** Every marker has one, and few progress bars do. */
  private nextUnderscore = -1;

  push(text: string): Page {
    const all = this.unfinished + text;
    let end = all.lastIndexOf('\n') + 1;
    if (all.length - end > MAX_UNFINISHED) end = Math.max(end, all.lastIndexOf('\r', all.length - 3) + 1);
    const rest = all.slice(end);
    this.unfinished = rest.length > MAX_UNFINISHED ? cutMiddle(rest, MAX_UNFINISHED / 4, MAX_UNFINISHED / 4) : rest;
    return this.pageOf(all.slice(0, end), false);
  }

  end(): Page {
    return this.pageOf(this.unfinished, true);
  }

  private pageOf(raw: string, isLast: boolean): Page {
    const text = this.joiner.push(withoutControls(raw), isLast);
    if (this.number === 1) this.hasTabbedStamps = TIMESTAMP_AFTER_TAB.test(text.slice(0, 500));
    this.filled = 0;
    this.nextUnderscore = -1;
    this.addLines(text);
    return new Page(text, this.bounds.slice(0, this.filled));
  }

  private addLines(text: string): void {
    // The next one is looked for only once it has been passed, which spares most lines a search of their own.
    let nextReturn = -1;
    for (let start = 0; start < text.length; ) {
      const feed = indexOrLength(text, '\n', start);
      let end = feed;
      while (end > start && text.charCodeAt(end - 1) === CARRIAGE_RETURN) end--;
      if (nextReturn < start) nextReturn = indexOrLength(text, '\r', start);
      if (nextReturn < end) this.addOverwritten(text, start, end);
      else if (end !== start + 1 || text[start] !== MOVED) this.add(text, this.afterTimestamp(text, start, end), end);
      if (feed < text.length) this.number++;
      start = feed + 1;
    }
  }

  private addOverwritten(text: string, lineStart: number, lineEnd: number): void {
    for (let start = lineStart; start < lineEnd; ) {
      const end = Math.min(lineEnd, indexOrLength(text, '\r', start));
      const from = this.afterTimestamp(text, start, end);
      // The runner writes its markers straight after output that did not end its line.
      if (this.nextUnderscore < from) this.nextUnderscore = indexOrLength(text, '_', from);
      const glued = this.nextUnderscore < end ? Math.max(0, text.slice(from, end).search(MARKER)) : 0;
      if (glued > 0) this.add(text, from, from + glued);
      if (end > lineStart) this.add(text, from + glued, end);
      start = end + 1;
    }
  }

  private afterTimestamp(text: string, start: number, end: number): number {
    if (end - start < 8) return start;
    const mayBeDate =
      end - start > 18 && (text.charCodeAt(start + 10) === LETTER_T || text.charCodeAt(start + 11) === LETTER_T);
    if (!mayBeDate && text.charCodeAt(start + 2) !== COLON && !this.hasTabbedStamps) return start;
    const stamp = this.hasTabbedStamps ? TABBED_TIMESTAMP : TIMESTAMP;
    stamp.lastIndex = start;
    return stamp.test(text) ? Math.min(end, stamp.lastIndex) : start;
  }

  private add(text: string, start: number, untrimmedEnd: number): void {
    let end = untrimmedEnd;
    while (end > start && text.charCodeAt(end - 1) <= SPACE) end--;
    if (this.filled === this.bounds.length) {
      const grown = new Int32Array(2 * this.filled);
      grown.set(this.bounds);
      this.bounds = grown;
    }
    this.bounds[this.filled++] = start;
    this.bounds[this.filled++] = end;
    this.bounds[this.filled++] = this.number;
  }
}
