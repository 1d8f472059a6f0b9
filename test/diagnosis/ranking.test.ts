import { describe, expect, it } from 'vitest';
import { Examiner } from '../../src/diagnosis/judge/suspects/examine.js';
import { pointsOutside } from '../../src/diagnosis/judge/suspects/outside.js';
import { rankSuspects } from '../../src/diagnosis/judge/suspects/rank.js';
import { testFilesIn, testSourceOf } from '../../src/diagnosis/judge/suspects/test-source.js';
import { weighChanges } from '../../src/diagnosis/judge/suspects/weigh.js';
import { tieView } from '../../src/diagnosis/view/guess-view.js';
import { differencesIn } from '../../src/logs/mentions/compared.js';
import { mentionsIn } from '../../src/logs/mentions/mentions.js';
import { readTemplates, Templates } from '../../src/markdown/templates.js';
import { isReverted, revertedIn } from '../../src/model/change.js';

const templates = new Templates(readTemplates(null));
const DOCS = { title: 'docs', diffs: [edit('docs/guide.md')] };

function edit(path, { at = 1, removed = 'x = 1', added = 'x = 2', ...fields } = {}) {
  return {
    path,
    oldPath: path,
    status: 'modified',
    unread: null,
    patch: `@@ -${at} +${at} @@\n-${removed}\n+${added}\n`,
    ...fields,
  };
}

const change = (title, path, options = {}, facts = {}) => ({ title, diffs: [edit(path, options)], ...facts });

function suspects(log, changes, { family = 'test', rootCause = 'code_change', tests = [] } = {}) {
  const mentions = mentionsIn(log.split('\n').map((text) => ({ text, closeness: 1 })));
  const weighed = weighChanges(new Examiner({ family, mentions, ciConfigPath: '.gitlab-ci.yml' }), changes, tests);
  const outside = pointsOutside({ family, rootCause }, mentions);
  return rankSuspects(
    weighed.map((each, index) => ({ ...each, ...changes[index] })),
    { all: true, changes: changes.length, outside },
  ).map((each) => ({
    ...each,
    says: each.ties.map((tie) => templates.render('tie', { tie: tieView(tie) })).join('; '),
  }));
}

describe('a tie', () => {
  it.each([
    ['at com.shop.Cart.total(Unknown Source)', 'src/com/shop/Cart.java', {}, 'names as `com.shop.Cart.total`'],
    ['Class App\\LineItem is abstract', 'app/LineItem.php', {}, 'names as `App\\LineItem`'],
    ['unresolved import shop::cart::total', 'shop/cart.rs', {}, 'names as `shop::cart::total`'],
    ['C:\\builds\\app\\src\\Cart.cs(12,3): error CS0103', 'src/Cart.cs', { at: 12 }, '`src/Cart.cs:12`, the line that'],
    ['sh: bin/check.sh: No such file', 'bin/check.sh', { status: 'deleted' }, 'removed `bin/check.sh`'],
    ["KeyError: 'vat'", 'src/tax.py', { at: 41, removed: "'vat': 19," }, 'removed `vat` at `src/tax.py:41`'],
    [
      'got: coupon has lapsed for good',
      'a.rb',
      { added: 'fail "coupon has lapsed for good"' },
      'added `coupon has lapsed for good`',
    ],
  ])('is read from %s', (log, path, options, sentence) => {
    const [first] = suspects(log, [change('culprit', path, options), DOCS]);

    expect(first).toMatchObject({ title: 'culprit', says: expect.stringContaining(sentence) });
  });

  it("is not made by a library's file of the same name", () => {
    const [first] = suspects('at run (/app/node_modules/jest/lib/cart.js:3:1)', [change('cart', 'lib/cart.js'), DOCS]);

    expect(first).toMatchObject({ confidence: 'low', ties: [] });
  });

  it('never quotes what is a secret in the diff', () => {
    const added = 'password = "hunter_two_2"';
    const ranked = suspects('no such role hunter_two_2', [change('secret', 'config/db.py', { added }), DOCS]);

    expect(JSON.stringify(ranked.map(({ ties }) => ties))).not.toContain('hunter');
  });
});

describe('among several changes', () => {
  const FAILING_SPEC = 'spec/user_spec.rb:42: expected true';

  it('the one at the failing line is accused, after later ones have moved that line', () => {
    const moves = { patch: `@@ -1,0 +1,40 @@\n${'+x = 1\n'.repeat(40)}` };
    const changes = [change('culprit', 'src/a.c', { at: 60 }), change('later', 'src/a.c', moves)];

    expect(suspects('src/a.c:100:3: error', changes, { family: 'build' })[0]).toMatchObject({
      title: 'culprit',
      confidence: 'high',
    });
  });

  it("a bystander in the failing test's file is not accused", () => {
    const ranked = suspects(FAILING_SPEC, [
      change('bystander', 'spec/user_spec.rb', { at: 300 }),
      change('other', 'lib/a.rb'),
      DOCS,
    ]);

    expect(ranked.map(({ confidence }) => confidence)).toEqual(['low', 'low', 'low']);
  });

  it('two that are tied alike are not accused, until the pipeline of one has passed the test', () => {
    const untested = change('untested', 'app/user.rb');

    expect(suspects(FAILING_SPEC, [untested, change('other', 'app/user.rb')])[0].confidence).toBe('low');
    expect(
      suspects(FAILING_SPEC, [untested, change('tested', 'app/user.rb', {}, { pipeline: 'passed' })])[0],
    ).toMatchObject({ title: 'untested', confidence: 'medium' });
  });

  it('code comes before docs when nothing ties either', () => {
    expect(suspects(FAILING_SPEC, [change('code', 'lib/a.rb'), DOCS]).map(({ title }) => title)).toEqual([
      'code',
      'docs',
    ]);
  });

  it('the one that the fix reverted is the culprit, whatever ties the others', () => {
    const [first] = suspects(FAILING_SPEC, [{ ...DOCS, reverted: true }, change('tied', 'app/user.rb')]);

    expect(first).toMatchObject({ title: 'docs', confidence: 'high', says: expect.stringContaining('was reverted') });
  });
});

describe('an edit of the failing line', () => {
  const PYTHON = (line) => `File "src/tax.py", line 11, in rate_of\n    ${line}\nZeroDivisionError: division by zero`;
  const NODE = (error) => `${error}\n    at rateOf (src/tax.js:11:5)`;
  const hunk = (...lines) => ({ patch: `@@ -10,2 +10,2 @@\n${lines.join('\n')}\n` });
  const judge = (log, lines, family = 'test') =>
    suspects(log, [change('edit', /src\/tax\.\w+/.exec(log)[0], hunk(...lines))], { family })[0];
  const RENAME = [
    '-    n = len(rows)',
    '-    return total / n',
    '+    row_count = len(rows)',
    '+    return total / row_count',
  ];
  const REWORD = [
    '     if not rate:',
    '-        raise ValueError("no rate given")',
    '+        raise ValueError(f"this country lacks a {rate}")',
  ];
  const WRAP = ['-  return sum(rows, rate)', '+  return sum(', '+    rows,', '+    rate,', '+  );'];

  it.each([
    ['renames a variable', PYTHON('return total / row_count'), RENAME],
    [
      'renames a parameter',
      NODE('TypeError: lineItems is not iterable'),
      [
        '-function rateOf(rows) {',
        '-  return [...rows];',
        '+function rateOf(lineItems) {',
        '+  return [...lineItems];',
      ],
    ],
    [
      'renames a variable in Go',
      'panic: integer divide by zero\n\tsrc/tax.go:11',
      ['-\tn := len(rows)', '-\treturn total / n', '+\trowCount := len(rows)', '+\treturn total / rowCount'],
    ],
    ['rewords an error', 'File "src/tax.py", line 11\nValueError: this country lacks a None', REWORD],
    [
      'rewords a thrown error',
      NODE('Error: the rate table is empty'),
      [' if (!rate)', "-  throw new Error('no rate given');", "+  throw new Error('the rate table is empty');"],
    ],
    [
      "rewords an assertion's message",
      'src/tax.py:11: AssertionError: rates cannot be negative',
      [' x = 1', '-assert rate > 0, "bad rate"', '+assert rate > 0, "rates cannot be negative"'],
    ],
    [
      'changes its quotes',
      PYTHON('return 1 / rates["vat_rate"]'),
      [' x = 1', "-return 1 / rates['vat_rate']", '+return 1 / rates["vat_rate"]'],
    ],
    ['wraps its arguments', NODE('TypeError: boom'), WRAP],
    [
      'wraps it in brackets',
      PYTHON('total / count'),
      ['-    return total / count', '+    return (', '+        total', '+        / count', '+    )'],
    ],
    [
      "brackets an arrow's parameter",
      NODE('TypeError: boom'),
      [' a()', '-rows.map(row => row.net)', '+rows.map((row) => row.net);'],
    ],
  ])('is no evidence if it only %s', (_, log, lines) => {
    expect(judge(log, lines)).toMatchObject({
      confidence: 'low',
      says: 'is the only change since the job last passed',
    });
  });

  it.each([
    [
      'uses another variable',
      PYTHON('return total / skipped'),
      ['     skipped = 0', '-    return total / n', '+    return total / skipped'],
    ],
    [
      'calls another function',
      PYTHON('return 1 / floor(x)'),
      [' x = 1', '-return 1 / ceil(x)', '+return 1 / floor(x)'],
    ],
    [
      'reads another field',
      NODE('TypeError: boom'),
      ['   const gross = 1;', '-  return order.net.sum;', '+  return order.gross.sum;'],
    ],
    [
      'renames a key with its variable',
      NODE('TypeError: boom'),
      ['-  const net = 1;', '-  send({ net });', '+  const sum = 1;', '+  send({ sum });'],
    ],
    ['leaves a rename unfinished', 'File "src/tax.py", line 11\nNameError: name \'n\' is not defined', RENAME],
    [
      'rewords what a test compares',
      "src/tax.py:11\nE   assert 'this country lacks a None' == 'no rate given'",
      REWORD,
    ],
    [
      'computes more for a message',
      NODE('TypeError: boom'),
      [' if (!rate)', '-  log.info(`no rate given`);', `+  log.info(\`no rate for \${order.country.name}\`);`],
    ],
    ['reformats what no longer parses', NODE('SyntaxError: Unexpected token )'), WRAP],
    ['makes a tuple', PYTHON('x = (a,)'), [' a = 1', '-x = (a)', '+x = (a,)']],
  ])('is accused if it %s', (_, log, lines) => {
    expect(judge(log, lines).confidence).toBe('high');
  });

  it('counts for a linter, whatever it does', () => {
    expect(judge('src/tax.py:11: E501 Line too long', RENAME, 'lint').confidence).toBe('high');
  });

  it('that is harmless comes after the change that did harm', () => {
    const changes = [change('harm', 'src/rows.py'), change('rename', 'src/tax.py', hunk(...RENAME))];

    expect(suspects(PYTHON('return total / row_count'), changes).map(({ title }) => title)).toEqual(['harm', 'rename']);
  });
});

describe('expected and actual', () => {
  it.each([
    ['Jest', 'Expected: "net 19"\nReceived: "net 21"'],
    ['Vitest', "AssertionError: expected 'net 21' to deeply equal 'net 19'"],
    ['Mocha', '+ expected - actual\n-net 21\n+net 19'],
    ['pytest', "E       assert 'net 21' == 'net 19'"],
    ['Minitest', '--- expected\n+++ actual\n-net 19\n+net 21'],
    ['RSpec', '  expected: "net 19"\n       got: "net 21"'],
    ['Go', '    tax_test.go:12: got "net 21", want "net 19"'],
    ['JUnit', 'expected: <net 19> but was: <net 21>'],
    ['PHPUnit', "Failed asserting that 'net 21' is identical to 'net 19'."],
    ['Go, over several lines', 'a_test.go:3: expected: [\n  net\n  19\n  ] but got [\n  net\n  21\n  ]\nFAIL shop'],
    ['Vitest, with its remark', "AssertionError: expected 'net 21' to be 'net 19' // Object.is equality"],
    ['Rust', '  left: "net 21"\n right: "net 19"'],
  ])('are told apart in the words of %s', (_, log) => {
    expect(differencesIn(log.split('\n'))).toEqual({ expected: ['19'], actual: ['21'] });
  });

  it('are not told apart for unittest, which does not know', () => {
    const log = "AssertionError: 'lapsed' != 'overdue'\n- lapsed\n+ overdue";
    const breaker = change('breaker', 'src/a.py', { removed: "return 'overdue'", added: "return 'lapsed'" });
    const [first] = suspects(log, [breaker, change('other', 'src/b.py')]);

    expect(differencesIn(log.split('\n'))).toEqual({ expected: ['lapsed', 'overdue'], actual: ['lapsed', 'overdue'] });
    expect(first).toMatchObject({ title: 'breaker', says: expect.not.stringContaining('the test expects') });
  });

  it.each([
    ['Expected: "#FF00AA"\nReceived: "#ff00aa"', 'return hex.toLowerCase()'],
    ['Expected: a: -\nReceived: a: "-"', 'if (needsQuotes(text)) {'],
    ['Expected: "a b"\nReceived: "a  b"', 'indent += 1'],
  ])('that differ only in notation put the edit of it first: %s', (log, added) => {
    const changes = [change('culprit', 'src/a.js', { added }), change('later', 'src/b.js')];

    expect(suspects(log, changes)[0]).toMatchObject({ title: 'culprit', confidence: 'low' });
  });

  it('are not read from a list with dashes', () => {
    expect(differencesIn(['- one', '- two'])).toEqual({ expected: [], actual: [] });
  });

  it('accuse the change that removed what is expected, and not the one that wrote the test', () => {
    const assertion = "assert label() == 'overdue'";
    const writer = {
      title: 'writer',
      diffs: [
        edit('tests/test_label.py', { at: 8, added: assertion }),
        edit('src/label.py', { at: 3, added: "return 'overdue'" }),
      ],
    };
    const breaker = change('breaker', 'src/label.py', { at: 3, removed: "return 'overdue'", added: "return 'lapsed'" });
    const [first] = suspects(
      `> ${assertion}\nE   assert 'lapsed' == 'overdue'\ntests/test_label.py:8: AssertionError`,
      [breaker, writer],
    );

    expect(first).toMatchObject({
      title: 'breaker',
      confidence: 'high',
      says: expect.stringContaining('removed `overdue` at `src/label.py:3`, which the test expects'),
    });
  });
});

describe('the code under test', () => {
  const OTHER = change('other', 'src/mail/send.py');

  it('is the function in the stack, where two changes edit its file', () => {
    const inside = (name) => ({ patch: `@@ -90,2 +90,2 @@ def ${name}(order):\n-x = 1\n+x = 2\n` });
    const changes = [change('culprit', 'src/a.py', inside('round_up')), change('later', 'src/a.py', inside('ship'))];

    expect(suspects('File "src/a.py", line 9, in round_up', changes)[0]).toMatchObject({
      title: 'culprit',
      says: expect.stringContaining('changed the function `round_up` at `src/a.py:90`'),
    });
  });

  it.each([
    ['test/checkout.test.ts', "import { sum } from '../src/money.js';", 'src/money.ts'],
    ['test/checkout.test.js', "const { sum } = require('../src/money');", 'src/money/index.js'],
    ['tests/test_checkout.py', 'from shop import money', 'src/shop/money.py'],
    ['spec/checkout_spec.rb', "require_relative '../lib/money'", 'lib/money.rb'],
    ['src/test/CheckoutTest.java', 'import com.shop.Money;', 'src/main/com/shop/Money.java'],
    ['money/checkout_test.go', 'package money', 'money/sum.go'],
    ['checkout_test.go', 'import (\n\t"example.com/shop/money"\n)', 'money/sum.go'],
  ])('is what %s imports', (path, source, changed) => {
    const tests = [testSourceOf(path, source)];

    expect(suspects(`${path}:4`, [change('culprit', changed), OTHER], { tests })[0]).toMatchObject({
      title: 'culprit',
      says: `changed \`${changed}\`, which the failing \`${path}\` imports`,
    });
  });

  it.each([
    ['src/etag/index.test.ts', 'src/etag/digest.ts'],
    ['test/reply-trailers.test.js', 'lib/reply.js'],
    ['test/unit/variable_unit_test.rb', 'lib/variable.rb'],
    ['test/suite-peg.lua', 'src/peg.c'],
  ])('of %s may be %s', (test, changed) => {
    expect(suspects(`${test}:4`, [change('culprit', changed), OTHER])[0]).toMatchObject({
      title: 'culprit',
      says: `changed \`${changed}\`, and the failure names \`${test}\``,
    });
  });

  it("is read from the repository's own path of the test", () => {
    const text = 'File "/builds/acme/app/tests/test_a.py", line 3 /usr/lib/test_b.py:1 src/a.py:2';

    expect(testFilesIn(mentionsIn([{ text, closeness: 1 }]), 'acme/app')).toEqual(['tests/test_a.py']);
  });

  it("is in the test's own folder, where two files have its name", () => {
    const changes = [change('culprit', 'src/x1/router.ts'), change('namesake', 'src/x2/router.ts')];

    expect(suspects('src/x1/router.test.ts:4', changes)[0].title).toBe('culprit');
  });
});

describe('the only change', () => {
  it.each([
    ['a related file', 'app/user.rb', 'high'],
    ['a lockfile', 'Gemfile.lock', 'low'],
    ['a CI file', '.gitlab-ci.yml', 'low'],
    ['no tie', 'lib/a.rb', 'low'],
  ])('with %s', (_, path, confidence) => {
    expect(suspects('spec/user_spec.rb:42', [change('only', path)])[0].confidence).toBe(confidence);
  });

  it.each([
    ['test', 'low'],
    ['lint', 'high'],
  ])('with a comment at the failing line of a %s job', (family, confidence) => {
    const comment = change('only', 'src/a.py', { at: 7, removed: '# Short.', added: '# Longer.' });

    expect(suspects('src/a.py:7: E501', [comment], { family })[0].confidence).toBe(confidence);
  });

  it.each([
    ['a word of a failing test', "KeyError: 'vat_rate'", 'test', 'low'],
    ['the page that a linter names', 'docs/guide.md:1 MD013 Line length', 'lint', 'high'],
  ])('to docs, with %s', (_, log, family, confidence) => {
    const page = change('only', 'docs/guide.md', { added: 'Set `vat_rate`.' });

    expect(suspects(log, [page], { family })[0].confidence).toBe(confidence);
  });

  it.each(['toBe', 'assertEqual', 'assert_equal', 'deepStrictEqual'])('is not tied by the word %s', (word) => {
    const [first] = suspects(`${word}(2)`, [change('only', 'lib/a.js', { added: `${word}(1)` })]);

    expect(first).toMatchObject({ confidence: 'low', says: 'is the only change since the job last passed' });
  });

  it.each([
    ['SSLError: certificate has expired', {}],
    ['1 high severity vulnerability in left-pad', { family: 'lint', rootCause: 'dependency_upgrade' }],
    ['No matching version found for left-pad', { family: 'dependency' }],
  ])('is not named for "%s"', (log, failure) => {
    expect(suspects(log, [change('only', 'lib/a.rb')], failure)).toEqual([]);
  });
});

describe('a revert', () => {
  const tax = { iid: 7, title: 'Round tax', shas: ['abcdef0123'] };

  it.each([
    ['Undo it', 'This reverts merge request !7', true],
    ['Undo it', 'This reverts commit abcdef0.', true],
    ['Revert "Round tax"', '', true],
    ['Revert "Round tax"', 'This reverts merge request !8', false],
  ])('titled %s, saying "%s"', (title, body, means) => {
    expect(isReverted(revertedIn(title, body), tax)).toBe(means);
  });

  it.each(['Reapply "Round tax"', 'Revert "Revert "Round tax""'])('is not the reland %s', (title) => {
    expect(revertedIn(title, 'This reverts commit abcdef0.')).toBeNull();
  });
});

describe('an edit beside what fails', () => {
  const SPEC = 'spec/invoice_spec.rb';
  const log = `expected: 42\ngot: 84\n# ./${SPEC}:4:in 'block'`;
  const tests = [testSourceOf(SPEC, "it 'adds tax' do\n  expect(Invoice.new.total).to eq 42\nend")];
  const patched = (title, path, ...lines) => change(title, path, { patch: `@@ -4,3 +4,3 @@\n${lines.join('\n')}\n` });
  const inFunction = (name) => patched(name, 'lib/invoice.rb', `   def ${name}`, '-    a', '+    b', '   end');

  it.each([
    ['another function', inFunction('due_days'), 'low'],
    ['a new function', patched('new', 'lib/invoice.rb', '+  def paid', '+    b', '+  end', '   def total'), 'low'],
    ['another test', patched('new', SPEC, '   x', '+  end', '+', "+  it 'is due' do", '+    y', '   end'), 'low'],
    ["another test's file", change('new', 'spec/cart_spec.rb', { added: 'expect(invoice_total)' }), 'low'],
    ['a function that the test calls', inFunction('total'), 'high'],
    ['a constructor', inFunction('initialize'), 'high'],
    [
      'a constant after another function',
      patched('rate', 'lib/invoice.rb', '   def due', '   end', '+  A = 2'),
      'high',
    ],
    ['the failing test, which is new', patched('new', SPEC, "+  it 'adds tax' do", '+    y', '+  end'), 'high'],
  ])('in %s', (_where, only, confidence) => {
    const [first] = suspects(`${log}\nFailure/Error: expect(invoice_total)`, [only], { tests });

    expect(first.confidence).toBe(confidence);
  });

  it('ranks below an edit of the function that the test calls', () => {
    const ranked = suspects(log, [inFunction('total'), inFunction('due_days')], { tests });

    expect(ranked.map(({ title, confidence }) => ({ title, confidence }))).toEqual([
      { title: 'total', confidence: expect.stringMatching(/medium|high/) },
    ]);
  });

  it("is told in Go too, which prints no test's folder", () => {
    const mentions = mentionsIn([{ text: 'cart_test.go:7: got 8, want 7', closeness: 1 }]);

    expect(testFilesIn(mentions, 'acme/app', ['money/money.go', 'cart/cart.go'])).toEqual(['cart/cart_test.go']);
  });
});
