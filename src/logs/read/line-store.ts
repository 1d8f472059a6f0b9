import { apartFromPage, type Page } from './page.js';

/** Logs up to this size are kept whole. Of a larger one the end is kept, and the lines asked for. */
const BUDGET_CHARS = 8 * 1024 * 1024;
/** What a line costs besides its text, so that a log of empty lines is bounded too. */
const LINE_OVERHEAD = 16;
const MAX_RESCUED_CHARS = 4 * 1024 * 1024;

interface StoredPage {
  page: Page;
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
    if (page.length === 0) return;
    const cost = page.text.length + page.length * LINE_OVERHEAD;
    this.pages.push({ page, first: this.length, cost });
    this.length += page.length;
    this.cost += cost;
  }

  trim(rescue: Rescue): void {
    while (this.cost > BUDGET_CHARS && this.pages.length > 1) {
      const { page, first, cost } = this.pages[0] as StoredPage;
      for (const index of rescue(first, first + page.length)) this.rescue(index);
      this.pages.shift();
      this.cost -= cost;
      this.lastRead = undefined;
    }
  }

  text(index: number): string {
    const stored = this.pageOf(index);
    return (stored ? stored.page.line(index - stored.first) : this.rescued.get(index)?.text) ?? '';
  }

  /** The line's number in the input, counting LF-separated lines from 1. */
  number(index: number): number {
    const stored = this.pageOf(index);
    return (stored ? stored.page.number(index - stored.first) : this.rescued.get(index)?.number) ?? 0;
  }

  /**
   * The lines in `[start, end)` that hold a global pattern of plain words, and perhaps a few more. It reads whole pages,
   * which is far cheaper than taking each line out of them.
   */
  mayHold(words: RegExp, start: number, end: number): number[] {
    const rescued = [...this.rescued.keys()].filter((index) => index >= start && index < end).sort((a, b) => a - b);
    return rescued.concat(
      this.pages.flatMap(({ page, first }) => {
        const [from, to] = [Math.max(0, start - first), Math.min(page.length, end - first)];
        return from < to ? page.linesWith(words, from, to).map((index) => first + index) : [];
      }),
    );
  }

  private rescue(index: number): void {
    if (this.rescuedCost > MAX_RESCUED_CHARS || this.rescued.has(index)) return;
    const text = apartFromPage(this.text(index));
    this.rescued.set(index, { text, number: this.number(index) });
    this.rescuedCost += text.length + LINE_OVERHEAD;
  }

  private pageOf(index: number): StoredPage | undefined {
    const last = this.lastRead;
    if (last && index >= last.first && index < last.first + last.page.length) return last;
    this.lastRead = index < this.length ? this.pages.findLast(({ first }) => first <= index) : undefined;
    return this.lastRead;
  }
}
