import { describe, expect, it } from 'vitest';
import { reasonCluster } from '../../src/logs/reason-cluster.js';
import { classify, classifyScript, gitlabTrace } from './logs.js';

const TOTAL = { name: 'total', title: 'Cart total' };
const TAX = { name: 'tax', title: 'Cart tax' };
const KEY = 'key not found';

/** Each runner's output for failing tests, given as `{ name, title, message, line }`. */
const RUNNERS = {
  rspec: (tests) => [
    '$ bundle exec rspec',
    'Failures:',
    ...tests.flatMap(({ title, name, message, line }, n) => [
      '',
      `  ${n + 1}) ${title}`,
      `     Failure/Error: expect(cart.${name}).to be_valid`,
      `       ${message}`,
      `     # ./spec/cart_spec.rb:${line + 1}:in \`block (2 levels)'`,
    ]),
    `4 examples, ${tests.length} failures`,
    'Failed examples:',
    ...tests.map(({ title, line }) => `rspec ./spec/cart_spec.rb:${line} # ${title}`),
  ],
  pytest: (tests) => [
    '$ pytest',
    '=========== FAILURES ===========',
    ...tests.flatMap(({ name, message, line }) => [
      `___________ TestCart.test_${name} ___________`,
      `>       assert cart.${name}()`,
      `E       AssertionError: ${message}`,
      `tests/test_cart.py:${line}: AssertionError`,
    ]),
    '=========== short test summary info ===========',
    ...tests.toReversed().map(({ name }) => `FAILED tests/test_cart.py::TestCart::test_${name} - Asser...`),
  ],
  jest: (tests) => [
    '$ npx jest',
    'FAIL test/cart.test.js',
    ...tests.flatMap(({ title, name, message, line }) => [
      `  ● ${title}`,
      '',
      `    ${message}`,
      '',
      `    > ${line} |   expect(cart.${name}()).toBe(3);`,
      `      at Object.toBe (test/cart.test.js:${line}:5)`,
    ]),
    `Tests:       ${tests.length} failed, 4 total`,
  ],
  go: (tests) => [
    '$ go test ./...',
    '--- FAIL: TestCart (0.00s)',
    ...tests.flatMap(({ name, message, line }) => [
      `    --- FAIL: TestCart/${name} (0.0${line}s)`,
      `        cart_test.go:${line}: ${message}`,
    ]),
    'FAIL',
  ],
  'go -v': (tests) => [
    '$ go test -v ./...',
    ...tests.flatMap(({ name, message, line }) => [
      `=== RUN   Test_${name}`,
      `    cart_test.go:${line}: ${message}`,
      `--- FAIL: Test_${name} (0.00s)`,
    ]),
    'FAIL',
  ],
  cargo: (tests) => [
    '$ cargo test',
    ...tests.toReversed().map(({ name }) => `test cart::${name} ... FAILED`),
    'failures:',
    ...tests.flatMap(({ name, message, line }) => [
      `---- cart::${name} stdout ----`,
      `thread 'cart::${name}' panicked at src/cart.rs:${line}:5:`,
      message,
      '',
    ]),
    'test result: FAILED. 2 passed; 2 failed; 0 ignored',
  ],
  unittest: (tests) => [
    '$ python -m unittest',
    ...tests.flatMap(({ name, message, line }) => [
      '='.repeat(70),
      `FAIL: test_${name} (tests.CartTest)`,
      '-'.repeat(70),
      'Traceback (most recent call last):',
      `  File "tests.py", line ${line}, in test_${name}`,
      '    self.assertTrue(valid)',
      `AssertionError: ${message}`,
    ]),
    `FAILED (failures=${tests.length})`,
  ],
  maven: (tests) => [
    '$ mvn verify',
    '[ERROR] Failures: ',
    ...tests.map(({ name, message, line }) => `[ERROR]   CartTest.${name}:${line} ${message}`),
    `[ERROR] Tests run: 4, Failures: ${tests.length}, Errors: 0, Skipped: 0`,
  ],
};

describe.each(Object.entries(RUNNERS))('failing tests of %s', (_, output) => {
  const total = { ...TOTAL, message: 'expected a sum', line: 7 };
  const tax = { ...TAX, message: 'expected a rate', line: 21 };
  const run = (...tests) => classifyScript(...output(tests));
  const about = (verdict, word) => verdict.failures.find(({ reason }) => reason.includes(word));

  it('are listed, each with its own message', () => {
    const verdict = run(total, tax);
    expect(verdict.failures).toHaveLength(2);
    expect(verdict.tests).toEqual(expect.arrayContaining(verdict.failures.map(({ test }) => test)));
    expect(about(verdict, 'a sum').test).toMatch(/total|:7$/);
    expect(about(verdict, 'a rate').test).toMatch(/tax|:21$/);
  });

  it('keep their reasons beside other failures, and when their lines move', () => {
    expect(about(run(tax, { ...total, line: 40 }), 'a sum').reason).toBe(run(total).failures[0].reason);
  });

  it('make one cluster in any order, and another without one of them', () => {
    expect(run(total, tax).cluster).toBe(run(tax, total).cluster);
    expect(run(total, tax).cluster).not.toBe(run(total).cluster);
  });

  it('make two clusters for two causes in one test', () => {
    expect(run(total).cluster).not.toBe(run({ ...total, message: 'expected a currency' }).cluster);
  });
});

describe('tests that one exception brings down', () => {
  it.each([
    ['rspec', `\n       KeyError:\n         ${KEY}`],
    ['jest', `TypeError: ${KEY}`],
    ['cargo', KEY],
  ])('share a reason under %s', (runner, message) => {
    const run = (...tests) =>
      classifyScript(...RUNNERS[runner](tests.map((test, line) => ({ ...test, message, line }))));
    const { failures, cluster } = run(TOTAL, TAX);
    expect(failures.map(({ line }) => line)).toEqual([expect.stringContaining(KEY), expect.stringContaining(KEY)]);
    expect(failures[0].reason).toBe(failures[1].reason);
    expect(cluster).toBe(run(TAX).cluster);
  });

  it('are listed up to fifty', () => {
    const tests = Array.from({ length: 80 }, (_, line) => ({ name: `case${line}`, message: KEY, line }));
    expect(classifyScript(...RUNNERS.cargo(tests)).failures).toHaveLength(50);
  });
});

describe('errors', () => {
  const rustc = (...errors) =>
    classifyScript(
      '$ cargo build',
      ...errors.flatMap(([message, line, source = 'total()']) => [
        message,
        ` --> src/cart.rs:${line}:5`,
        '  |',
        `${line} |     ${source}`,
        '',
      ]),
      'error: could not compile `cart` (lib) due to previous errors',
    );
  const MISSING = 'error[E0425]: cannot find value `vat` in this scope';
  const MISMATCH = 'error[E0308]: mismatched types';

  it('are listed without their summary, and once each', () => {
    const { failures } = rustc([MISSING, 3], [MISMATCH, 9], [MISSING, 12]);
    expect(failures.map(({ line, file, test }) => [line, file, test])).toEqual([
      [MISSING, 'src/cart.rs', null],
      [MISMATCH, 'src/cart.rs', null],
    ]);
    expect(failures[1].reason).toBe(rustc([MISMATCH, 120]).failures[0].reason);
  });

  it('each have the cluster that they would have alone', () => {
    expect(rustc([MISSING, 3], [MISMATCH, 9]).failures.map(({ cluster }) => cluster)).toEqual([
      rustc([MISSING, 3]).cluster,
      rustc([MISMATCH, 9]).cluster,
    ]);
  });

  it('that name nothing are told apart by their source line', () => {
    expect(rustc([MISMATCH, 9, 'total()']).cluster).not.toBe(rustc([MISMATCH, 9, 'discount()']).cluster);
  });

  it('keep the cluster that version 0.1 gave a lone one', () => {
    const verdict = rustc([MISSING, 3]);
    expect(verdict.cluster).toBe(reasonCluster(`${MISSING}\n(cart.rs)`).id);
  });

  it('of a linter belong to the file above them, however they are aligned', () => {
    const eslint = (...lines) => classifyScript('$ npx eslint .', ...lines, '', '✖ 2 problems (2 errors, 0 warnings)');
    const { failures } = eslint(
      'src/cart.js',
      '  13:10  error  Missing semicolon        semi',
      '',
      'src/tax.js',
      '  2:1  error  Missing semicolon  semi',
    );
    expect(failures.map(({ file }) => file)).toEqual(['src/cart.js', 'src/tax.js']);
    expect(failures[0].reason).toBe(eslint('src/cart.js', '  4:2  error  Missing semicolon  semi').failures[0].reason);
  });

  it('are redacted in every field', () => {
    const token = `glpat-${'a1B2'.repeat(5)}`;
    const { failures } = rustc([MISSING, 3], [MISMATCH, 9, `login("${token}")`]);
    expect(JSON.stringify(failures)).toContain('login(');
    expect(JSON.stringify(failures)).not.toContain(token);
  });
});

describe('advisories', () => {
  const record = (id, ...fields) => [
    'Crate:     cart',
    ...fields,
    `Title:     Flaw ${id}`,
    `ID:        RUSTSEC-2024-${id}`,
    `URL:       https://example.com/RUSTSEC-2024-${id}`,
    '',
  ];
  const audit = (...records) => classifyScript('$ cargo audit', ...records.flat(), 'error: 2 vulnerabilities found!');

  it('all count towards the cluster', () => {
    expect(audit(record('0001'), record('0002')).cluster).not.toBe(audit(record('0001'), record('0003')).cluster);
    expect(audit(record('0001'), record('0002')).cluster).toBe(audit(record('0002'), record('0001')).cluster);
  });

  it('do not include those that only warn, or that the script ignores', () => {
    const { failures } = audit(
      ['# RUSTSEC-2020-0009 is ignored', ''],
      record('0002'),
      record('0001', 'Warning:   unmaintained'),
    );
    expect(failures.map(({ reason }) => reason)).toEqual(['ID: RUSTSEC-2024-0002']);
  });

  it("are read from a scanner's table", () => {
    const { failures } = classifyScript(
      '$ trivy image app',
      'Total: 2 (HIGH: 2, CRITICAL: 0)',
      '│ openssl │ CVE-2024-0001 │ HIGH │',
      '│         │               │ https://example.com/cve-2024-0001 │',
      '│ zlib    │ CVE-2023-0002 │ HIGH │',
    );
    expect(failures.map(({ reason }) => reason)).toEqual(['ID: CVE-2024-0001', 'ID: CVE-2023-0002']);
  });
});

describe('a line that fits many failures', () => {
  it('is told apart by what Playwright looked for', () => {
    const playwright = (locator) =>
      classifyScript(
        '$ npx playwright test',
        '  1) e2e/cart.spec.ts:4:1 › pays ───',
        '    Error: expect(locator).toBeVisible() failed',
        '',
        `    Locator: ${locator}`,
        '  1 failed',
      );
    expect(playwright("getByText('Paid')").cluster).not.toBe(playwright("getByText('Log in')").cluster);
  });

  it('is told apart by the command', () => {
    const timeout = (command) =>
      classify(
        gitlabTrace({ script: [command], lastLine: 'ERROR: Job failed: execution took longer than 1h0m0s seconds' }),
      );
    expect(timeout('$ make docs').cluster).not.toBe(timeout('$ make e2e').cluster);
    const vague = (command) => classifyScript(command, 'Error: something went wrong');
    expect(vague('$ ./publish').cluster).not.toBe(vague('$ ./seed').cluster);
    expect(vague('$ ./seed').cluster).toEqual(expect.any(String));
  });
});
