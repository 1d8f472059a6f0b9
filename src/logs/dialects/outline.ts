import type { Page } from '../read/page.js';
import { circleCi } from './circleci.js';
import { githubActions } from './github-actions.js';
import { gitlab } from './gitlab.js';
import { jenkins } from './jenkins.js';
import { type Step, StepList } from './steps.js';
import { travis } from './travis.js';

export interface Outline extends Pick<StepList, 'ending' | 'cutAt'> {
  steps: Step[];
  keepsGoing: boolean;
  /** The last words of the CI systems that did not write this log. */
  foreign: RegExp[];
}

const DIALECTS = [gitlab, githubActions, travis, jenkins, circleCi];
const STARTS = DIALECTS.flatMap((dialect) => Object.keys(dialect.open(new StepList()).markers));
/** Two cheap first looks, since they run on every line. */
const INITIALS = Uint8Array.from({ length: 256 }, (_, code) => Number(STARTS.some((s) => s.charCodeAt(0) === code)));
const MAY_BE_MARKER = new RegExp(STARTS.map((start) => start.replace(/[$[\].(){]/g, '\\$&')).join('|'), 'y');
const FULL_STOP = 46;

/** The lines that may be a marker or a sentence. */
function linesWorthReading(page: Page): number[] {
  const { text } = page;
  const offsets: number[] = [];
  for (let offset = 0; offset < page.length; offset++) {
    const start = page.start(offset);
    const end = page.end(offset);
    if (end - start < 3) continue;
    MAY_BE_MARKER.lastIndex = start;
    const isMarker = INITIALS[text.charCodeAt(start) & 0xff] && MAY_BE_MARKER.test(text);
    if (isMarker || text.charCodeAt(end - 1) === FULL_STOP) offsets.push(offset);
  }
  return offsets;
}

/** Divides a log into steps. Until a line shows which CI system wrote it, the markers of every system count. */
export class OutlineReader {
  private readonly steps = new StepList();
  private readers = DIALECTS.map((dialect) => ({ ...dialect, ...dialect.open(this.steps) }));

  read(page: Page, firstIndex: number): void {
    for (const offset of linesWorthReading(page)) {
      const line = page.line(offset);
      this.readMarker(line, firstIndex + offset);
      if (line.endsWith('.')) this.readSentence(line, firstIndex + offset);
    }
  }

  finish(lineCount: number): Outline {
    const { ended, current, ending, cutAt } = this.steps;
    const keepsGoing = this.readers.every((reader) => reader.keepsGoing);
    const foreign = DIALECTS.filter(({ lastWords }) => !this.readers.some((reader) => reader.lastWords === lastWords));
    const steps = [...ended, { ...current, end: lineCount }];
    return { steps, ending, cutAt, keepsGoing, foreign: foreign.map(({ lastWords }) => lastWords) };
  }

  private readSentence(line: string, index: number): void {
    for (const { sentence } of this.readers) sentence?.(line, index);
  }

  private readMarker(line: string, index: number): void {
    MAY_BE_MARKER.lastIndex = 0;
    if (!MAY_BE_MARKER.test(line)) return;
    const author = this.readers.length > 1 && this.readers.find(({ signature }) => signature?.test(line));
    if (author) this.readers = [author];
    for (const { markers } of this.readers) {
      for (const start in markers) if (line.startsWith(start)) return void markers[start]?.(line, index);
    }
  }
}
