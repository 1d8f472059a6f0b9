import { describe, expect, it } from 'vitest';
import { titleSaysBroken } from '../../src/incidents/selection.js';

describe('a title says that the branch is broken', () => {
  it.each([
    'Wednesday 2025-08-13 08:33 UTC - `acme/app` broken `master` with rspec 6/16',
    'Broken master',
    'Master broken: rspec fails',
    '`main` is broken',
    '[master-broken] flaky spec',
    'broken-main',
    'The main branch is broken again',
    "Main's broken!",
    'main pipeline broken.',
    'origin/main is still broken',
  ])('yes: %s', (title) => expect(titleSaysBroken(title, ['master', 'main'])).toBe(true));

  it.each([
    'Checkout is broken',
    'Custom domain broken',
    'Broken main menu on mobile',
    'Main page is broken',
    'Redis master is broken',
    'Broken maintenance mode',
    'Broken main.js bundle',
    'main is not broken',
    'Broken master summary: 2026-W51',
  ])('no: %s', (title) => expect(titleSaysBroken(title, ['master', 'main'])).toBe(false));

  it('for the configured branches only', () => {
    expect(titleSaysBroken('release/1.2 is broken', ['release/1.2'])).toBe(true);
    expect(titleSaysBroken('release/1x2 is broken', ['release/1.2'])).toBe(false);
    expect(titleSaysBroken('main is broken', [])).toBe(false);
  });
});
