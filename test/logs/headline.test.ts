import { describe, expect, it } from 'vitest';
import { classifyScript, RSPEC_FAILURE } from './logs.js';

const verdictOf = (log: string) => classifyScript(...log.split('\n'));
const rspec = (report: string) => `$ rspec\n${report}\n     # ./spec/a_spec.rb:9:in 'block'\n1 example, 1 failure`;
const tap = (error: string) =>
  `$ node --test\nnot ok 1 - offer\n  ---\n  duration_ms: 5.1\n  failureType: 'testCodeFailure'\n  error: ${error}\n  code: 'ERR_ASSERTION'\n  name: 'AssertionError'\n  expected: true\n  actual: false\n  ...\n# fail 1`;

describe('the headline', () => {
  it.each([
    ["RSpec's source line", RSPEC_FAILURE.join('\n'), 'expected: 1, got: 0'],
    [
      "RSpec's source of several lines",
      rspec(
        '     Failure/Error:\n       expect do\n       end.to raise_error\n\n       expected Exception but nothing was raised',
      ),
      'expected Exception but nothing was raised',
    ],
    [
      "an exception's class",
      rspec('     Failure/Error: cart.total\n\n     KeyError:\n       key not found: :vat'),
      'KeyError: key not found: :vat',
    ],
    [
      'the heading of a diff',
      rspec('     Failure/Error: expect(a).to eq(b)\n       Diff:\n       @@ -1 +1 @@\n       -gross\n       +net'),
      'Diff: +net',
    ],
    [
      "a test's name",
      '$ vitest\n FAIL  a.test.ts > cart > adds\nAssertionError: expected 1 to be 2 // Object.is equality\n ❯ a.test.ts:3:9',
      'AssertionError: expected 1 to be 2',
    ],
    [
      "a field beside an error of several lines in Node's TAP",
      tap('|-\n    The expression evaluated to a falsy value:\n    \n      ok(offer.isOpen)\n    '),
      'The expression evaluated to a falsy value: ok(offer.isOpen)',
    ],
    ["a field beside an error of one line in Node's TAP", tap("'the sale is over'"), "error: 'the sale is over'"],
    [
      "Jest's matcher",
      '$ jest\nFAIL a.test.js\n  ● adds\n\n    expect(received).toBe(expected) // Object.is equality\n\n    Expected: 15\n    Received: 5',
      'expect(received).toBe(expected): Expected: 15, Received: 5',
    ],
    [
      "a doctest's `Expected:`",
      '$ pytest\n=== FAILURES ===\n___ [doctest] cart.total ___\n002 >>> total([1])\nExpected:\n    2\nGot:\n    1\n\n1 failed in 0.1s',
      'Expected: 2, Got: 1',
    ],
    [
      "pytest's margin",
      "$ pytest\n=== FAILURES ===\n___ test_total ___\nE   KeyError: 'vat'\nFAILED a.py::test_total - KeyError: 'vat'",
      "KeyError: 'vat'",
    ],
    [
      "pytest's summary",
      '$ pytest --tb=no\nFAILED a.py::test_total - assert 1 == 2\n1 failed in 0.1s',
      'assert 1 == 2',
    ],
    [
      "a diff's header",
      '$ git diff --exit-code\ndiff --git a/go.sum b/go.sum\nindex 1..2 100644\n--- a/go.sum\n+++ b/go.sum\n@@ -1 +1 @@\n+money v2',
      'go.sum: +money v2',
    ],
    [
      'the exit code of a program that Gradle ran',
      "$ gradle build\n> Task :gen FAILED\ntwo types are named Order\nFAILURE: Build failed with an exception.\n* What went wrong:\nExecution failed for task ':gen'.\n> Process 'command 'sh'' finished with non-zero exit value 1",
      'two types are named Order',
    ],
    [
      "a TAP test's name",
      "$ prove\n#   Failed test 'has a label'\n#   at t/cart.t line 4.\n#          got: 'coffee'\n#     expected: 'tea'",
      "got: 'coffee' expected: 'tea'",
    ],
    ['a count', '$ ./test.sh\njpy: total is 100.00, want 100\nFailed tests: 1', 'jpy: total is 100.00, want 100'],
    ['"see above"', '$ ./ci.sh\nde.json lacks 3 keys\nError found, see above', 'de.json lacks 3 keys'],
    [
      '"see above" in other words',
      '$ ./ci.sh\nde.json lacks 3 keys\nERROR: See the output above for details.',
      'de.json lacks 3 keys',
    ],
    [
      "a frame of Go's dump",
      '$ go test\npanic: test timed out after 1s\n\trunning tests:\n\t\tTestSync (1s)\n\ngoroutine 5 [running]:\ntesting.(*M).startAlarm.func1()\nFAIL\tapp\t1.0s',
      'panic: test timed out after 1s',
    ],
    [
      "an advisory's id alone",
      '$ cargo audit\nCrate:    cart\nTitle:    Overflow in totals\nID:       RUSTSEC-2026-0001\nSolution: Upgrade',
      'RUSTSEC-2026-0001: Overflow in totals',
    ],
  ])('is the error, and not %s', (_, log, error) => {
    const { headline, evidence, failures } = verdictOf(log);
    expect({ headline: headline ?? evidence?.text.trim(), line: failures?.[0]?.line }).toEqual({
      headline: error,
      line: error,
    });
  });

  it('is made for every failure, and not only for the first', () => {
    const example = (n: number, report: string) =>
      `  ${n}) Cart ${n}\n     Failure/Error: x\n${report}\n     # ./a_spec.rb:${n}:in 'b'`;
    const { failures } = verdictOf(
      [
        '$ rspec',
        example(1, '       expected: 1\n            got: 0'),
        example(2, '     KeyError:\n       key not found: :vat'),
        '2 examples, 2 failures\nrspec ./a_spec.rb:1 # Cart 1\nrspec ./a_spec.rb:2 # Cart 2',
      ].join('\n'),
    );
    expect(failures?.map(({ line }) => line)).toEqual(['expected: 1, got: 0', 'KeyError: key not found: :vat']);
  });

  it('is absent where the evidence says enough', () => {
    expect(verdictOf("$ tsc\na.ts(1,7): error TS2304: Cannot find name 'vat'.")).not.toHaveProperty('headline');
  });
});
