import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LineCleaner } from '../../src/logs/read/line-cleaner.js';

function clean(...pieces: string[]): string[] {
  const cleaner = new LineCleaner();
  const pages = [...pieces.map((piece) => cleaner.push(piece)), cleaner.end()];
  return pages.flatMap((page) => Array.from(page, (_, index) => `${page.number(index)} ${page.line(index)}`));
}

const stamp = (stream: string) => `2026-01-02T03:04:05.123456Z ${stream}`;

describe('cleaning lines', () => {
  it('removes colours, hyperlinks and cursor movements', () => {
    expect(clean('\x1b[31;1mred\x1b[0;m \x1b]8;;https://example.com\x07link\x1b]8;;\x07\x1b[2K\x1b(B\n')).toEqual([
      '1 red link',
    ]);
  });

  it('reads text that a carriage return would overwrite, and counts only line feeds', () => {
    expect(clean('10%\r90%\rfailed\r\r\n\r\nnext')).toEqual(['1 10%', '1 90%', '1 failed', '2 ', '3 next']);
  });

  it('joins a continuation to its own stream, across a line of another', () => {
    const log = `${stamp('01O ')}No space \n${stamp('01E ')}other\n${stamp('01O+')}left\n`;
    expect(clean(log)).toEqual(['1 No space left', '2 other']);
  });

  it('separates a section marker from output that did not end its line', () => {
    expect(clean('failedsection_end:17:step_script\r\x1b[0Knext\n')).toEqual([
      '1 failed',
      '1 section_end:17:step_script',
      '1 next',
    ]);
  });

  it('keeps both ends of an endless line', () => {
    const [line, next] = clean('start ', ...Array(50).fill('word '.repeat(20_000)), 'end\nnext');
    expect(line).toMatch(/^1 start word .* … .* word end$/);
    expect(line?.length).toBeLessThan(4100);
    expect(next).toBe('2 next');
  });

  it('gives the same lines wherever the text is split', () => {
    const part = fc.constantFrom(
      'text',
      ' ',
      '\n',
      '\r',
      '\r\n',
      '\x1b[31m',
      `\n${stamp('01O ')}`,
      `\n${stamp('01O+')}`,
    );
    fc.assert(
      fc.property(fc.array(part, { maxLength: 14 }), fc.nat(), (parts, position) => {
        const log = parts.join('');
        const at = position % (log.length + 1);
        expect(clean(log.slice(0, at), log.slice(at))).toEqual(clean(log));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
