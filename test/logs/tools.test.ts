import { describe, expect, it } from 'vitest';
import { classifyScript } from './logs.js';

/** A tool's output with the category that it should get. `»` marks the line to quote. */
const OUTPUTS: [tool: string, category: string, output: string][] = [
  ['Vitest', 'no_tests_found', '»No test files found, exiting with code 1\ninclude: **/*.test.ts'],
  [
    'pub',
    'dart_resolution_failed',
    'Resolving dependencies...\n»Because cart needs money ^9.0.0, version solving failed.',
  ],
  ['XO', 'eslint_errors', '  index.js:9:1\n»  ✖  9:1  Missing semicolon.  semi\n  1 error'],
  ['Staticcheck', 'go_vet_findings', '»cart.go:9:2: this value of err is never used (SA4006)'],
  ['Cppcheck', 'c_style_violations', '»src/cart.c:9:5: error: Memory leak: p [memleak]'],
  [
    'clj-kondo',
    'lint_findings',
    '»src/cart.clj:9:5: error: Unresolved symbol: x\nlinting took 9ms, errors: 1, warnings: 0',
  ],
  ['pyflakes', 'lint_findings', "»cart.py:1: 'os' imported but unused"],
  ['Scalastyle', 'jvm_style_violations', '»[error] Cart.scala:9:0: Avoid null\n[error] (*:scalastyle) errors exist'],
  [
    'PHP_CodeSniffer',
    'php_style_violations',
    'FOUND 0 ERRORS AND 1 WARNING AFFECTING 1 LINE\n» 9 | WARNING | Too long',
  ],
  ['rebar3', 'beam_compile_error', '===> Compiling src/cart.erl failed\n»src/cart.erl:9: type money() is unused'],
  ['Mix', 'beam_compile_error', '»warning: x is unused\nCompilation failed due to warnings while using the option'],
  ['Cython', 'compile_error', 'Error compiling Cython file:\n»cart.pyx:9:11: undeclared name not builtin: totl'],
  ['gfortran', 'compile_error', "cart.f90:9:5:\n»Error: Symbol 'y' at (1) has no IMPLICIT type"],
  ['ScalaCheck', 'scala_test_failure', '»[info] ! Cart.total: Falsified after 3 passed tests.\n[error] Failed tests:'],
  ['pytest-xdist', 'pytest_failure', "=== FAILURES ===\n»worker 'gw1' crashed while running 'test_cart.py::test_add'"],
  ['Groovy', 'java_compile_error', '»src/Cart.groovy: 9: unable to resolve class Money\n @ line 9, column 1.'],
  ['Unity', 'cpp_test_failure', '»test/cart.c:9:test_add:FAIL: Expected 1 Was 2'],
  [
    'checkpatch',
    'c_style_violations',
    '»ERROR: space required\n#9: FILE: cart.c:9:\ntotal: 1 errors, 0 warnings, 9 lines checked',
  ],
  [
    'pytest-flake8',
    'flake8_violations',
    '=== FAILURES ===\n___ FLAKE8-check ___\n»cart.py:9:80: E501 line too long\n1 failed in 0.1s',
  ],
  ['Codeception', 'phpunit_failure', 'There was 1 failure:\n»1) CartCest: Add an item'],
  ['rustdoc', 'rust_lint_denied', '»error: unresolved link to `Money`\n --> src/lib.rs:9:5'],
  ['TeX', 'latex_error', "»! I can't find file `ch2'."],
  ['a test runner with a heading', 'test_failure', 'Failed tests:\n\n»  cart removes an item'],
  ['Homebrew', 'system_package_missing', '»Error: ninja 1.8.2 is already installed'],
];

describe("a tool's output", () => {
  it.each(OUTPUTS)('from %s is %s', (_tool, category, output) => {
    const lines = output.split('\n');
    const text = lines.find((line) => line.startsWith('»'))?.slice(1);
    const verdict = classifyScript('$ ./ci.sh', ...lines.map((line) => line.replace(/^»/, '')));
    expect(verdict).toMatchObject({ category, evidence: { text } });
  });

  it('about a dead link to another site is a lint failure', () => {
    expect(classifyScript('$ ./ci.sh', '  [✖] https://example.com/gone → Status: 404')).toMatchObject({
      category: 'external_link_failed',
      family: 'lint',
    });
  });
});
