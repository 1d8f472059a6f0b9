import type { Page } from './line-cleaner.js';

/** Logs up to this size are kept whole. Of a larger one the end is kept, and the lines asked for. */
const BUDGET_CHARS = 12 * 1024 * 1024;
/** What a line costs besides its text, so that a log of empty lines is bounded too. */
const LINE_OVERHEAD = 32;
const MAX_RESCUED_CHARS = 4 * 1024 * 1024;

interface StoredPage extends Page {
  first: number;
  cost: number;
}

/** Names the lines in `[from, to)` that are worth keeping when their page is dropped. */
export type Rescue = (from: number, to: number) => Iterable<number>;

/** The clean lines of one log by index, in bounded memory. A line that was dropped reads as empty. */
export class LineStore {
  length = 0;
  private readonly pages: StoredPage[] = [];
  private readonly rescued = new Map<number, { text: string; number: number }>();
  private cost = 0;
  private rescuedCost = 0;
  private lastRead: StoredPage | undefined;

  append(page: Page): void {
    if (page.lines.length === 0) return;
    const cost = page.lines.reduce((sum, line) => sum + line.length + LINE_OVERHEAD, 0);
    this.pages.push({ ...page, first: this.length, cost });
    this.length += page.lines.length;
    this.cost += cost;
  }

  trim(rescue: Rescue): void {
    while (this.cost > BUDGET_CHARS && this.pages.length > 1) {
      const page = this.pages[0] as StoredPage;
      for (const index of rescue(page.first, page.first + page.lines.length)) this.rescue(index);
      this.pages.shift();
      this.cost -= page.cost;
      this.lastRead = undefined;
    }
  }

  text(index: number): string {
    const page = this.pageOf(index);
    return (page ? page.lines[index - page.first] : this.rescued.get(index)?.text) ?? '';
  }

  /** The line's number in the input, counting LF-separated lines from 1. */
  number(index: number): number {
    const page = this.pageOf(index);
    return (page ? page.numbers[index - page.first] : this.rescued.get(index)?.number) ?? 0;
  }

  private rescue(index: number): void {
    if (this.rescuedCost > MAX_RESCUED_CHARS || this.rescued.has(index)) return;
    // A copy, because a slice of a string keeps the whole page alive.
    const text = structuredClone(this.text(index));
    this.rescued.set(index, { text, number: this.number(index) });
    this.rescuedCost += text.length + LINE_OVERHEAD;
  }

  private pageOf(index: number): StoredPage | undefined {
    const page = this.lastRead;
    if (page && index >= page.first && index < page.first + page.lines.length) return page;
    this.lastRead = this.pages.findLast((candidate) => candidate.first <= index);
    return this.lastRead;
  }
}
