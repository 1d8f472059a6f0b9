import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Clusterer, knownIssueId } from '../../src/history/clusters/clusterer.js';
import { parseRule } from '../../src/history/clusters/rule-language/parse.js';

const FAILURE = {
  test: 'User::saves',
  reasons: ['timed out after 30 s\nat 100%_done'],
  category: 'rspec_failure',
  variant: { job: 'rspec' },
};

describe('an association rule', () => {
  it.each([
    ['test = "User::saves"', true],
    ["test != 'User::saves'", false],
    ['test <> "x" and category = "rspec_failure"', true],
    ['variant.job IN ("jest", "rspec")', true],
    ['variant.job NOT IN ("rspec")', false],
    ['variant.matrix = ""', true],
    ['reason LIKE "timed out after __ s%"', true],
    ['reason LIKE "timed out"', false],
    ['reason LIKE "%100\\\\%\\\\_done"', true],
    ['reason NOT LIKE "%100\\%\\_don_"', false],
    ['REGEXP_CONTAINS(reason, "after \\d+ s")', true],
    ['TRUE OR FALSE AND FALSE', true],
    ['NOT (TRUE OR FALSE) OR NOT TRUE', false],
  ])('%s is %s', (rule, expected) => expect(parseRule(rule)(FAILURE)).toBe(expected));

  it.each([
    ['tset = "a"', 1, 'expected test, reason, category, variant.KEY or a string'],
    ['test = "a" AND', 15, 'expected test'],
    ['test LIKE reason', 11, 'expected a string in quotes'],
    ['test = "a', 8, 'this string is never closed'],
    ['(test = "a"', 12, 'expected )'],
    ['test ~ "a"', 6, 'unexpected ~'],
    ['REGEXP_CONTAINS(test, "(")', 23, 'missing closing )'],
  ])('%s is wrong at column %i', (rule, column, problem) => {
    expect(() => parseRule(rule)).toThrow(`column ${column}: `);
    expect(() => parseRule(rule)).toThrow(problem);
    expect(() => parseRule(rule)).toThrow(`\n  ${rule}\n  ${' '.repeat(column - 1)}^`);
  });

  it('cannot be made to backtrack', () => {
    const subject = { ...FAILURE, reasons: ['a'.repeat(1000)] };
    expect(parseRule(`reason LIKE "${'%a'.repeat(100)}%b" OR REGEXP_CONTAINS(reason, "(a+)+b")`)(subject)).toBe(false);
  });

  it("that is written for a cluster matches the cluster's failures", () => {
    const piece = fc.constantFrom(
      'widget ',
      'broke',
      ' ',
      '_',
      '%',
      '\\',
      '"',
      "'",
      '42',
      '0xdeadbeef',
      '/tmp/x1',
      '[1-2]',
      '(a)',
      'é',
    );
    const text = fc
      .array(piece, { maxLength: 8 })
      .map((pieces) => `widget ${pieces.join('')}`.replace(/ +/g, ' ').trim());
    fc.assert(
      fc.property(text, text, (testId, reason) => {
        const failure = { origin: 'report', testId, reason, log: null, job: { name: 'rspec' } };
        for (const { rule } of new Clusterer([], []).clustersOf(failure)) {
          expect(new Clusterer([], [{ id: knownIssueId(rule), rule }]).knownIssuesOf(failure)).toHaveLength(1);
        }
      }),
      { seed: 4, numRuns: 200 },
    );
  });
});
