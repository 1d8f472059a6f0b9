import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildAutomaton } from '../../src/logs/scan/automaton.js';
import { LiteralFinder } from '../../src/logs/scan/literal-finder.js';
import { requiredLiterals } from '../../src/rules/required-literals.js';

const text = (minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...'abcAB'), minLength, maxLength });

describe('required literals', () => {
  it.each([
    ['^\\d+ Examples?, ', [' Example, ', ' Examples, ']],
    ['(?:disk|quota) full|ENOSPC', ['disk full', 'quota full', 'ENOSPC']],
    ['a.*the longer part', ['the longer part']],
    ['\\d+|failed', null],
    ['http(?:/\\S+)? 429', [' 429']],
  ])('of %s', (source, literals) => {
    expect(requiredLiterals(source, false)).toEqual(literals);
  });

  it('never rule out a line that the pattern matches', () => {
    const { pattern } = fc.letrec<{ pattern: string; atom: string }>((tie) => ({
      atom: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom('a', 'b', 'B', 'ab', 'cA', '.', '[ab]', '[^a]', '(?:\\b)', '(?:(?!a))', '(?:(?<=b))'),
        tie('pattern').map((inner) => `(${inner})`),
      ),
      pattern: fc
        .array(
          fc.array(fc.tuple(tie('atom'), fc.constantFrom('', '', '', '?', '*', '+', '{2}')), {
            minLength: 1,
            maxLength: 3,
          }),
          {
            minLength: 1,
            maxLength: 2,
          },
        )
        .map((alternatives) => alternatives.map((sequence) => sequence.flat().join('')).join('|')),
    }));
    fc.assert(
      fc.property(pattern, text(0, 7), fc.boolean(), (source, line, ignoreCase) => {
        const literals = requiredLiterals(source, ignoreCase);
        if (!literals || !new RegExp(source, ignoreCase ? 'i' : '').test(line)) return true;
        return literals.some((literal) => (ignoreCase ? line.toLowerCase() : line).includes(literal));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe('the literal finder', () => {
  it('finds what a search for each literal in turn finds', () => {
    fc.assert(
      fc.property(fc.array(text(1, 4), { maxLength: 8 }), text(0, 40), (literals, haystack) => {
        const found: string[] = [];
        const finder = new LiteralFinder(buildAutomaton(literals));
        finder.search(haystack, (offset, ids) => found.push(...ids.map((id) => `${id}@${offset}`)));
        const expected = literals.flatMap((literal, id) =>
          [...haystack].flatMap((_, end) =>
            haystack.toLowerCase().endsWith(literal.toLowerCase(), end + 1) ? [`${id}@${end}`] : [],
          ),
        );
        expect(found.sort()).toEqual(expected.sort());
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('misses nothing among more literals than its small table holds', () => {
    const words = Array.from({ length: 9000 }, (_, n) => `${(n * 7919).toString(36)}✗ {é}`);
    const found: number[] = [];
    new LiteralFinder(buildAutomaton(words)).search(`see ${words[8999]}, ${words[3]}`, (_, ids) => found.push(...ids));
    expect(found).toEqual(expect.arrayContaining([8999, 3]));
  });

  it('finds each once in a text of any length', () => {
    const found = [];
    new LiteralFinder(buildAutomaton(['needles', 'le'])).search('needles'.repeat(100_000), (offset) =>
      found.push(offset),
    );
    expect(found).toEqual(Array.from({ length: 100_000 }, (_, n) => [7 * n + 5, 7 * n + 6]).flat());
  });
});
