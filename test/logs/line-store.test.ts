import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LineCleaner } from '../../src/logs/read/line-cleaner.js';
import { LineStore } from '../../src/logs/read/line-store.js';

const lines = fc.array(fc.constantFrom('', 'fine', 'retry', 'a retry and a retry ', 'retr', 'y'), { maxLength: 8 });

it('a search of whole pages finds the lines that a search of each line does', () => {
  const property = fc.property(fc.array(lines), fc.nat(20), fc.nat(40), (pages, start, end) => {
    const [store, cleaner] = [new LineStore(), new LineCleaner()];
    for (const page of pages) store.append(cleaner.push(page.map((line) => `${line}\n`).join('')));
    const holding = pages.flat().flatMap((line, index) => (line.includes('retry') ? [index] : []));

    expect(store.mayHold(/retry/g, start, end)).toEqual(holding.filter((index) => index >= start && index < end));
  });
  fc.assert(property, { seed: 1 });
});
