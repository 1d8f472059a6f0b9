import { describe, expect, it } from 'vitest';
import { chatter, classifyScript, RSPEC_FAILURE } from './logs.js';

describe('the excerpt', () => {
  it("is the failure's own block, from its heading to the count", () => {
    const verdict = classifyScript(...RSPEC_FAILURE.toSpliced(1, 0, ...chatter(50)));
    expect(verdict.excerpt[0]).toBe('  1) Cart adds an item');
    expect(verdict.excerpt).toEqual(expect.arrayContaining(['            got: 0', '4 examples, 1 failure']));
    expect(verdict).toMatchObject({ tests: ['./spec/cart_spec.rb:7'], files: ['spec/cart_spec.rb'] });
  });

  it('stops at the tests that passed on either side', () => {
    const report = ['    cart_test.go:9: got 0, want 1', '--- FAIL: TestAdd (0.00s)'];
    const verdict = classifyScript(
      '$ go test -v',
      '=== RUN   TestAdd',
      ...report,
      '=== RUN   TestSum',
      'summing',
      '--- PASS: TestSum (0.00s)',
    );
    expect(verdict).toMatchObject({ excerpt: report, tests: ['TestAdd'], files: ['cart_test.go'] });
  });

  it('leaves out deep frames before it leaves out another failure', () => {
    const frames = (name: string) =>
      Array.from({ length: 60 }, (_, n) => `    at shop.${name}.call${n}(Native Method)`);
    const verdict = classifyScript(
      '$ ./gradlew test',
      ...['adds', 'sums'].flatMap((name) => [
        `CartTest > ${name}() FAILED`,
        `    AssertionError: ${name}`,
        ...frames(name),
      ]),
      '9 tests completed, 2 failed',
    );
    expect(verdict.excerpt).toHaveLength(30);
    expect(verdict.excerpt).toEqual(
      expect.arrayContaining(['    AssertionError: sums', '9 tests completed, 2 failed']),
    );
    expect(verdict.tests).toEqual(['CartTest > adds()', 'CartTest > sums()']);
  });

  it('holds the source above a pytest assertion, and names the test', () => {
    const report = [
      '______ test_total ______',
      '    def test_total():',
      '>       assert total() == 3',
      'E       assert 2 == 3',
    ];
    const verdict = classifyScript(
      '$ pytest',
      ...chatter(20),
      '=== FAILURES ===',
      ...report,
      'FAILED tests/test_cart.py::test_total',
    );
    expect(verdict.excerpt.slice(0, 4)).toEqual(report);
    expect(verdict).toMatchObject({ tests: ['tests/test_cart.py::test_total'], files: ['tests/test_cart.py'] });
  });

  it('names the file that ESLint prints above its findings', () => {
    const verdict = classifyScript('$ eslint .', '/app/src/cart.js', "  4:7  error  'total' is not defined  no-undef");
    expect(verdict.files).toEqual(['/app/src/cart.js']);
  });

  it('keeps the match when it shortens a long line', () => {
    const verdict = classifyScript('$ ./build.sh', `cc ${'-Iinclude '.repeat(250)}: No space left on device`);
    expect(verdict.evidence?.text).toMatch(/^cc -Iinclude .*….*No space left on device$/);
    expect(verdict.evidence?.text.length).toBeLessThanOrEqual(800);
  });

  it('holds no secret, not even the last short line of a key whose start is out of view', () => {
    const token = ['glpat', 'x7Kq'.repeat(5)].join('-');
    const marker = (edge: string) => `-----${edge} ${['PRIVATE', 'KEY'].join(' ')}-----`;
    const body = Array.from({ length: 40 }, (_, n) => `${'Qk9aWg'.repeat(5)}${n}`);
    const verdict = classifyScript(
      '$ ./login.sh',
      marker('BEGIN'),
      ...body,
      'Zm9v',
      marker('END'),
      `error: rejected ${token}`,
    );
    expect(verdict.evidence?.text).toBe('error: rejected [REDACTED]');
    expect(verdict.excerpt).toContain(marker('END'));
    expect(JSON.stringify(verdict)).not.toMatch(/Qk9aWg|Zm9v|x7Kq/);
  });
});

describe('the cluster', () => {
  const clusterOf = (...output: string[]) => classifyScript('$ ./ci.sh', ...output).cluster;

  it('is the same for a full disk whichever file was being written', () => {
    const cluster = clusterOf('cp: error writing a.tar: No space left on device');
    expect(cluster).toMatch(/^reason-v1\/[0-9a-f]{32}$/);
    expect(clusterOf('ld: final link failed: No space left on device')).toBe(cluster);
  });

  it('is the same for the same errors in another order, and differs for other errors', () => {
    const [first, second] = ["a.c:1:1: error: 'x' undeclared", "b.c:7:2: error: 'y' undeclared"] as const;
    expect(clusterOf(first, second)).toBe(clusterOf(second, first));
    expect(clusterOf(first)).not.toBe(clusterOf(second));
  });

  it('tells two tests with the same assertion apart, and joins two that one exception brought down', () => {
    const failing = (test: string, message: string) => clusterOf('FAIL src/a.test.js', `  ● ${test}`, `    ${message}`);
    const [assertion, exception] = ['expect(received).toBe(expected)', 'TypeError: db.connect is not a function'];
    expect(failing('adds', assertion)).not.toBe(failing('sums', assertion));
    expect(failing('adds', exception)).toBe(failing('sums', exception));
  });

  it('tells hosts apart', () => {
    const unresolved = (host: string) => clusterOf(`curl: (6) Could not resolve host: ${host}`);
    expect(unresolved('files.example.com')).not.toBe(unresolved('api.example.com'));
  });

  it.each(['1 test failed', 'Error: exit code 1', 'make: *** [all] Error 2', '4 examples, 1 failure'])(
    'is null for "%s"',
    (line) => {
      expect(clusterOf(line)).toBeNull();
    },
  );
});
