import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkRules } from '../../src/features/rules-check/check-rules.js';
import { createWatchdog } from '../../src/logs/threads/watchdog.js';
import { readRuleFile } from '../../src/rules/read-rule-file.js';
import { folderWith } from '../support/files.js';

/** A rule file with one category to a line, the first on line 2. */
function categoriesOf(categories: Record<string, object>, userSupplied = true) {
  const lines = Object.entries(categories).map(
    ([id, fields]) =>
      `  ${id}: ${JSON.stringify({ description: 'd', family: 'build', rootCause: 'unknown', ...fields })}`,
  );
  const folder = folderWith({ 'rules.yml': ['categories:', ...lines].join('\n') });
  return readRuleFile(path.join(folder, 'rules.yml'), userSupplied);
}

const problemsIn = (...files: ReturnType<typeof categoriesOf>[]) =>
  checkRules(files.flat(), { watchdog: createWatchdog(), rootCauses: ['unknown'] });
const summaryOf = (...files: ReturnType<typeof categoriesOf>[]) =>
  problemsIn(...files).map(({ line, kind, category }) => `${line} ${kind} ${category}`);

describe('checking rules', () => {
  it('finds nothing in sound ones', () => {
    const categories = categoriesOf({
      stale: { patterns: ['^widget \\w+ is stale$'], examples: { match: ['widget a is stale'], noMatch: ['fresh'] } },
      any_widget: { patterns: ['^widget .+', '(?:\\w+/)+widget\\.lock is held'] },
    });
    expect(summaryOf(categories)).toEqual([]);
  });

  it('reports examples that come out wrong', () => {
    const examples = { match: ['gear broke'], noMatch: ['no widget broke'] };
    expect(
      problemsIn(categoriesOf({ widget: { patterns: ['widget broke'], examples } })).map((p) => p.message),
    ).toEqual([
      '"gear broke" should match, but is classified as unknown.',
      '"no widget broke" matches, but should not.',
    ]);
  });

  it('reports a pattern written twice, unless its conditions differ', () => {
    const categories = categoriesOf({
      careful: { patterns: [{ match: 'widget broke', with: ['gear'] }] },
      first: { patterns: ['widget broke'] },
      second: { patterns: ['widget broke'] },
    });
    expect(summaryOf(categories)).toEqual(['4 duplicate second']);
    expect(problemsIn(categories)[0]?.message).toMatch(/already a pattern of first \(.*rules\.yml:3\)/);
  });

  it('reports an id used in two files', () => {
    const [one, two] = ['widget broke', 'gear broke'].map((pattern) => categoriesOf({ part: { patterns: [pattern] } }));
    expect(summaryOf(one, two)).toEqual(['2 duplicate part']);
  });

  it('reports a pattern that can never win, but not one that keeps some lines', () => {
    const categories = categoriesOf({
      wide: { patterns: ['widget \\S+ broke'] },
      hidden: { patterns: ['^widget (?:\\d+|main) broke badly'] },
      partly: { patterns: ['(?:widget|gear) x broke'] },
      stronger: { patterns: ['widget core broke'], strength: 'decisive' },
    });
    expect(summaryOf(categories)).toEqual(['3 shadowed hidden']);
    expect(problemsIn(categories)[0]?.message).toMatch(/goes to \/widget \\S\+ broke\/ of wide \(.*rules\.yml:2\)/);
  });

  it('leaves a pattern alone that wins beside another of its category', () => {
    const wide = { patterns: ['^widget \\S+ broke'] };
    const narrow = { patterns: ['^widget 7 broke'] };
    expect(summaryOf(categoriesOf({ wide, narrow }, false))).toEqual(['3 shadowed narrow']);
    expect(summaryOf(categoriesOf({ wide, narrow: { ...narrow, summaries: ['gave up'] } }, false))).toEqual([]);
  });

  it("does not blame a built-in category for losing to a user's", () => {
    const builtIn = categoriesOf(
      { theirs: { patterns: ['widget broke'], examples: { match: ['widget broke'] } } },
      false,
    );
    expect(summaryOf(categoriesOf({ ours: { patterns: ['widget broke'] } }), builtIn)).toEqual([]);
  });

  it.each([
    ['.*', 'matches even an empty line'],
    ['(?i)error', 'matches what a passing job prints'],
    ['offenses? detected', '"40 files inspected, no offenses detected"'],
    ['\\d+ failed', '0 failed'],
  ])('reports %s as over-broad', (pattern, reason) => {
    expect(problemsIn(categoriesOf({ broad: { patterns: [pattern] } }))).toMatchObject([
      { kind: 'over-broad', line: 2, message: expect.stringContaining(reason) },
    ]);
  });

  it('reports a pattern that takes the failures of many families', () => {
    const entries = ['test', 'lint', 'auth', 'deploy'].map((family) => [
      family,
      { family, patterns: [`oops: ${family} broke`], examples: { match: [`oops: ${family} broke`] } },
    ]);
    const builtIn = categoriesOf(Object.fromEntries(entries), false);
    expect(summaryOf(categoriesOf({ greedy: { patterns: ['oops'] } }), builtIn)).toEqual(['2 over-broad greedy']);
  });

  it.each(['(a+)+$', 'took (\\w+\\s?)*;', '^(?:\\d|\\w)*!', { match: 'widget broke', unless: '^(x*)*y' }])(
    'reports %j as unsafe',
    (pattern) => {
      expect(summaryOf(categoriesOf({ slow: { patterns: [pattern] } }))).toEqual(['2 unsafe slow']);
    },
  );

  it('reports a root cause that has no label', () => {
    expect(summaryOf(categoriesOf({ dns: { patterns: ['no such widget'], rootCause: 'dns' } }))).toEqual([
      '2 root-cause dns',
    ]);
  });
});
