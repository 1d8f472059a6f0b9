import { expect, it } from 'vitest';
import { undoes } from '../../src/model/compare-diffs.js';

const file = (path, patch, oldPath = path) => ({ path, oldPath, patch, status: 'modified', unread: null });
const whole = (...diffs) => ({ diffs, complete: true });
const CHANGE = whole(file('tax.py', '@@ -1,2 +1,2 @@\n rate\n-vat\n+gst\n'), file('logo.png', ''));
const BACK = '@@ -8,2 +8,2 @@\n other\n-gst\n+vat\n';

it.each([
  ['the same lines at another place', whole(file('tax.py', BACK), file('logo.png', '')), true],
  ['the same lines in other hunks', whole(file('tax.py', `${BACK}-rate\n+rate\n`), file('logo.png', '')), true],
  ['a file that has been renamed since', whole(file('levy.py', BACK), file('logo.png', '')), true],
  ['one file of two', whole(file('tax.py', BACK)), false],
  ['a further file', whole(file('tax.py', BACK), file('logo.png', ''), file('cart.py', '+x\n')), false],
  ['a further line', whole(file('tax.py', `${BACK}+x\n`), file('logo.png', '')), false],
  ['the change itself', CHANGE, false],
])('a revert with %s', (_, revert, expected) => expect(undoes(revert, CHANGE)).toBe(expected));

it('a rename is undone by the rename back', () => {
  expect(undoes(whole(file('old.py', '', 'new.py')), whole(file('new.py', '', 'old.py')))).toBe(true);
});
