import type { Result } from '../logs/log.js';
import { counted, percent } from './terminal.js';

/** How often each category came out. */
export class Tally {
  readonly categories = new Map<string, number>();
  unreadable = 0;
  total = 0;

  add(result: Result): void {
    this.total++;
    if ('error' in result) this.unreadable++;
    else this.categories.set(result.category, (this.categories.get(result.category) ?? 0) + 1);
  }

  /** The most frequent first. */
  table(): string {
    const rows = [...this.categories].sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1));
    if (this.unreadable > 0) rows.push(['(unreadable)', this.unreadable]);
    const width = String(this.total).length;
    const lines = rows.map(
      ([name, count]) => `  ${String(count).padStart(width)}  ${percent(count, this.total).padStart(4)}  ${name}`,
    );
    return [`${counted(this.total, 'log')} by category:`, ...lines].join('\n');
  }
}
