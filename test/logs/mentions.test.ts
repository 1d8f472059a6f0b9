import { expect, it } from 'vitest';
import { SharedTextFinder } from '../../src/diagnosis/judge/suspects/shared-text.js';
import { readMentions } from '../../src/logs/mentions/mentions.js';
import { redact } from '../../src/logs/redact.js';

function mentionsOf(lines, evidence = 0) {
  const position = {
    lines: { text: (index) => lines[index] ?? '' },
    step: { start: 0, end: lines.length },
    evidence,
    excerpt: [evidence],
  };
  return readMentions(position, (indexes) => new Map(indexes.map((index) => [index, redact(lines[index])])));
}

const places = ({ files }) => files.map(({ text, line }) => `${text}:${line}`);

it.each([
  'src/tax.py:41: in total',
  'File "./src/tax.py", line 41, in total',
  'on line 41 of src/tax.py',
  'src\\tax.py(41,7): error',
  'src/tax.py\n  41:2  error  Unused name',
])('reads the file and line in %s', (text) => {
  expect(places(mentionsOf(text.split('\n')))).toContain('src/tax.py:41');
});

it('reads beyond the excerpt, closest first, and leaves out what passed', () => {
  const lines = [
    'PASS test/ok.js',
    'Error: boom',
    '  at a (src/top.js:1:1)',
    ...Array(200).fill(''),
    'error in src/far.js:9',
  ];

  expect(places(mentionsOf(lines, 1))).toEqual(['src/top.js:1', 'src/far.js:9']);
});

it('takes no line of a code listing for the failing one', () => {
  const lines = [
    'Error: boom',
    ' at src/a.js:9:1',
    '  8| setUp()',
    '  9| run()',
    '   | ^',
    'Tests  1 failed | 3 passed',
  ];
  const mentions = mentionsOf(lines);

  expect(places(mentions)).toEqual(['src/a.js:9']);
  expect(mentions.words.find(({ text }) => text === 'setUp').closeness).toBe(0.25);
  expect(mentions.phrases.map(({ text }) => text).join()).not.toContain('passed');
});

it('discounts a word that the log printed all along', () => {
  const lines = [...Array(60).fill('made shop_front'), 'Error: shop_front lacks vat_rate'];
  const closeness = (word) => mentionsOf(lines, 60).words.find(({ text }) => text === word).closeness;

  expect(closeness('shop_front')).toBeLessThan(closeness('vat_rate') / 2);
});

it('is redacted, and bounded however much fails', () => {
  const token = `glpat-${'a1B2'.repeat(5)}`;
  const lines = Array.from({ length: 5000 }, (_, n) => `error ${token} ${`src/f${n}.js:1 name_${n} `.repeat(50)}`);
  const json = JSON.stringify(mentionsOf(lines));

  expect(json).not.toContain('a1B2');
  expect(json.length).toBeLessThan(40_000);
});

it.each([
  ['expect(result).toBe(true)', []],
  ['self.assertEqual(actual, expected)', []],
  ['expect(discount).toBe(true)', ['expect discount tobe true']],
  ['file not found', ['file not found']],
])('shares a phrase with a diff that adds `%s` only if it is more than an assertion', (line, phrases) => {
  const diff = { path: 'a.js', oldPath: 'a.js', patch: `@@ -0,0 +1 @@\n+${line}\n` };

  expect([...new SharedTextFinder(mentionsOf([line])).find([diff], false).phrases.keys()]).toEqual(phrases);
});
