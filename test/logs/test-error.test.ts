import { expect, it } from 'vitest';
import { errorIn } from '../../src/logs/failures/test-error.js';

it('gives the changed lines of a long diff', () => {
  const error = 'AssertionError: expected { Object (a, b, ...) } to deeply equal { Object (a, b, ...) }';
  const context = [...'abcdef'].map((key) => `    "${key}": 1,`);
  const text = [error, '', '- Expected', '+ Received', '', '  {', ...context, '-   "g": 1,', '+   "g": 2,', '  }'];
  expect(errorIn(text.join('\n'))).toBe(`${error} - "g": 1, + "g": 2,`);
});

it('gives the failed command of a Bats test only if the test printed nothing', () => {
  const silent = '(in test file cart.bats, line 3)\n  `[ "$output" = tea ]\' failed';
  expect(errorIn(silent)).toBe('`[ "$output" = tea ]\' failed');
  expect(errorIn(`${silent}\nno rate for DE`)).toBe('no rate for DE');
});
