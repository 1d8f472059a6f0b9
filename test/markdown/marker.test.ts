import { expect, it } from 'vitest';
import { readMarker, withMarker } from '../../src/markdown/marker.js';

it('a marker is the documented first line', () => {
  expect(withMarker('reminder', { hours: 4 }, 'Hello\n')).toBe('<!-- rca-bot:1 reminder eyJob3VycyI6NH0 -->\nHello');
});

it('a marker counts on the first line only', () => {
  expect(readMarker('Quoting:\n<!-- rca-bot:1 thread e30 -->')).toBeNull();
});

it('a marker with damaged data still tells its kind', () => {
  expect(readMarker('<!-- rca-bot:1 thread bm9wZQ -->\r\nText')).toEqual({ kind: 'thread', data: {} });
});
