import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { parseJUnit } from '../../src/gitlab/test-reports/junit.js';

function read(...files) {
  const bytes = Buffer.concat(files.map((file) => gzipSync(file)));
  const { results, problems } = parseJUnit([bytes], { redact: (text) => text, projectPath: 'acme/shop/app' });
  const keys = (passedOnRerun) =>
    results.failed.filter((test) => test.passedOnRerun === passedOnRerun).map(({ key }) => key);
  return { results, problems, failed: keys(false), flaky: keys(true), passed: [...results.passed] };
}

const suite = (name, ...cases) => `<testsuite name="${name}">${cases.join('')}</testsuite>`;
const passes = (classname, name) => `<testcase classname="${classname}" name="${name}"/>`;
const fails = (classname, name, text = 'boom') =>
  `<testcase classname="${classname}" name="${name}"><failure>${text}</failure></testcase>`;

describe('a pass beside a failure of the same name', () => {
  const [failure, pass] = [fails('tests.cart', 'test_sum'), passes('tests.cart', 'test_sum')];

  it.each([
    ['pytest', 'tests.cart', 'test_sum[1-a b]'],
    ['example.com/cart', 'example.com/cart', 'TestSum/empty'],
    ['shop.CartTest', 'shop.CartTest', 'sums()'],
  ])('is a rerun when it follows in the suite %s', (name, classname, test) => {
    const key = `${classname}::${test}`;

    expect(read(suite(name, fails(classname, test), passes(classname, test)))).toMatchObject({
      failed: [],
      flaky: [key],
      passed: [key],
    });
  });

  it.each([
    ['it comes first', [suite('pytest', pass, failure)]],
    ['another failure follows', [suite('pytest', failure, pass, failure)]],
    ['another pass follows', [suite('pytest', failure, pass, pass)]],
    ['it is in another suite', [`<testsuites>${suite('pytest', failure)}${suite('pytest', pass)}</testsuites>`]],
    ['it is in another file', [suite('pytest', failure), suite('pytest', pass)]],
    ['the name is free text', [suite('cart', fails('cart adds', 'cart adds'), passes('cart adds', 'cart adds'))]],
    ['Vitest wrote it', [suite('a.test.ts', fails('a.test.ts', 'tests'), passes('a.test.ts', 'tests'))]],
    ['the name is a row of data', [suite('a.CartTest', fails('a.CartTest', '[1] a'), passes('a.CartTest', '[1] a'))]],
    ['.NET wrote it', [suite('Shop.dll', fails('Shop.Cart', 'TestSum'), passes('Shop.Cart', 'TestSum'))]],
  ])('is no rerun when %s', (_, files) =>
    expect(read(...files)).toMatchObject({ flaky: [], passed: [], problems: [] }),
  );
});

describe("a failure's error", () => {
  const source = Array.from({ length: 2000 }, (_, line) => `    cart.add("item", ${line})`).join('\n');

  it.each([
    ['a stack alone', '<failure>   at Shop.Cart.Sum() in /src/Cart.cs:line 3</failure>', ''],
    ['source code alone', '<failure>def test_sum():\n    cart = Cart()\n&gt;   cart.sum()</failure>', ''],
    ["RSpec's source line alone", '<failure>Failure/Error: cart.sum\n./spec/a_spec.rb:3:in `x`</failure>', ''],
    ['a message that says nothing', '<failure message="Failed"/>', ''],
    [
      'a stack and a message',
      '<failure message="no rate" type="RateException">  at Cart.Sum()</failure>',
      'RateException: no rate',
    ],
    ['a very long source', `<failure>def test_sum():\n${source}\nE   KeyError: 'DE'</failure>`, "KeyError: 'DE'"],
    [
      'a wrapper',
      '<error>a.LoadException: failed\n\tat a.B.c(B.java:1)\nCaused by: a.IOException: full</error>',
      'a.LoadException: failed Caused by: a.IOException: full',
    ],
    [
      'two failed checks',
      '<failure>no tea</failure><failure>no cup</failure><failure>no tea</failure>',
      'no tea + no cup',
    ],
    ['colours', '<failure>&#27;[31mboom&#x1B;[0m</failure>', 'boom'],
    ['a bare ampersand', '<failure message="bad /find?q=tea&page=2 && more"/>', 'bad /find?q=tea&page=2 && more'],
    [
      'a declaration in CDATA',
      '<failure><![CDATA[got <?xml version="1.0"?><a>&</a>]]></failure>',
      'got <?xml version="1.0"?><a>&</a>',
    ],
  ])('is read from %s', (_, elements, message) =>
    expect(
      read(suite('s', `<testcase name="t">${elements}</testcase>`, fails('A', 'next'))).results.failed,
    ).toMatchObject([{ message }, { key: 'A::next' }]),
  );
});

it.each([
  'status="disabled"',
  'status="notrun"',
  'result="skipped"',
  'result="suppressed"',
  'status="not run"',
  'status="aborted"',
])('a case with %s has not passed', (attribute) =>
  expect(read(suite('s', `<testcase name="t" ${attribute}/>`))).toMatchObject({ passed: [], failed: [] }),
);

it.each(['timeout', 'timedout', 'crashed'])('a case with only the status %s has failed', (status) =>
  expect(read(suite('s', `<testcase name="t" status="${status}"/>`))).toMatchObject({ passed: [], failed: ['t'] }),
);

it.each([
  ['an error beside its cases', `<testsuite name="db">${passes('A', 'a')}<error message="no server"/></testsuite>`],
  ['an error before its cases', `<testsuite name="db"><error message="no server"/>${passes('A', 'a')}</testsuite>`],
  ['only a count of errors', '<testsuites errors="1"><testsuite name="db" errors="1"/></testsuites>'],
])('a suite with %s has failed', (_, xml) => expect(read(xml).failed).toEqual(['db']));

it('a case takes the file of the nearest suite that has one', () => {
  const inner = `<testsuite name="b" file="b.php">${fails('B', 'b')}</testsuite>${suite('c', fails('C', 'c'))}`;
  const { results } = read(`<testsuite name="a" file="a.php" failures="3">${inner}${fails('A', 'a')}</testsuite>`);

  expect(results.failed.map(({ key, file }) => `${key} ${file}`)).toEqual(['B::b b.php', 'C::c a.php', 'A::a a.php']);
});

it('a parent of a failed subtest counts only with an error of its own', () => {
  const result = (name, text = '') => fails('pkg', name, `=== RUN   ${name}\n${text}\n--- FAIL: ${name} (0.01s)`);
  const cases = [
    result('TestA/b/c', 'a_test.go:1: wrong'),
    result('TestA/b'),
    result('TestA'),
    result('TestB/c', 'b_test.go:1: wrong'),
    result('TestB', 'b_test.go:9: leak'),
  ];

  expect(read(suite('pkg', ...cases))).toMatchObject({
    failed: ['pkg::TestA/b/c', 'pkg::TestB/c', 'pkg::TestB'],
    passed: [],
  });
});

it.each([
  ['/builds/acme/shop/app/src/a.test.js', 'src/a.test.js'],
  ['/home/gitlab-runner/builds/xY3z/0/acme/shop/app/src/a.test.js', 'src/a.test.js'],
  ['C:\\GitLab-Runner\\builds\\xY3z\\1\\Acme\\shop\\app\\src\\a.test.js', 'src/a.test.js'],
  ['file:///builds/acme/shop/app/src/a.test.js', 'src/a.test.js'],
  ['/usr/lib/loader.py', '/usr/lib/loader.py'],
])('the path %s is %s', (path, file) =>
  expect(
    read(`<testsuite><testcase name="${path}" file="${path}"><error/></testcase></testsuite>`).results.failed,
  ).toMatchObject([{ key: file, file }]),
);

describe('files that are joined end to end', () => {
  const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>`;
  const ENCODINGS = {
    'UTF-8': (xml) => Buffer.from(declared('UTF-8') + xml),
    'no declaration': (xml) => Buffer.from(xml),
    'UTF-8 with a mark': (xml) => Buffer.from(`\ufeff${xml}`),
    'UTF-8 declared as UTF-16': (xml) => Buffer.from(declared('utf-16') + xml),
    'Latin-1': (xml) => Buffer.from(declared('ISO-8859-1') + xml, 'latin1'),
    'UTF-16LE': (xml) => Buffer.from(`\ufeff${declared('UTF-16')}${xml}\r\n`, 'utf16le'),
    'UTF-16BE': (xml) => Buffer.from(`\ufeff${xml}`, 'utf16le').swap16(),
  };
  const names = Object.keys(ENCODINGS);

  it.each(names.flatMap((first) => names.map((second) => [first, second])))(
    'keep their names in %s and %s',
    (first, second) =>
      expect(
        read(ENCODINGS[first](suite('a', fails('A', 'größe'))), ENCODINGS[second](suite('b', fails('B', 'café')))),
      ).toMatchObject({ failed: ['A::größe', 'B::café'], problems: [] }),
  );

  it('are incomplete if one is cut short', () =>
    expect(
      read(`${declared('UTF-8')}<testsuite><testcase`, ENCODINGS['UTF-8'](suite('b', fails('B', 'b')))),
    ).toMatchObject({
      failed: ['B::b'],
      results: { incomplete: true },
      problems: [expect.stringContaining('is malformed')],
    }));
});

describe('a file that a script wrote', () => {
  it('keeps a bare < in a name and in a message', () => {
    const { results, failed } = read(
      suite('a', '<testcase classname="A" name="a < b"><failure message="assert 2 < 1 <= 0"/></testcase>'),
    );

    expect(failed).toEqual(['A::a < b']);
    expect(results.failed[0].message).toBe('assert 2 < 1 <= 0');
  });

  it('keeps what looks like an attribute in the text of a failure', () =>
    expect(read(suite('a', fails('A', 'a', 'Error: no name="x'), fails('A', 'b')))).toMatchObject({
      failed: ['A::a', 'A::b'],
      problems: [],
    }));

  it('may put its elements in a namespace', () =>
    expect(
      read('<j:testsuite xmlns:j="urn:j"><j:testcase classname="A" name="a"><j:failure/></j:testcase></j:testsuite>'),
    ).toMatchObject({ failed: ['A::a'], problems: [] }));

  it('is named as a problem if it is of another format', () =>
    expect(read('<test-run><test-case name="a" result="Failed"/></test-run>')).toMatchObject({
      results: { incomplete: true },
      problems: ['is malformed: its <test-run> is not JUnit'],
    }));
});
