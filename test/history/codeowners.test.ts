import { expect, it } from 'vitest';
import { parseCodeOwners } from '../../src/history/records/codeowners.js';

it.each([
  ['* @all\n/app/(shop)/ @shop', 'app/(shop)/cart.test.ts', '@shop'],
  ['* @all\n/app/(shop)/ @shop', 'app/shop/cart.test.ts', '@all'],
  ['* @all\n/lib/[!a]*.rb @rest', 'lib/b.rb', '@rest'],
  ['* @all\n/lib/[!a]*.rb @rest', 'lib/a.rb', '@all'],
  ['* @all\n/app/[id]/ @page', 'app/[id]/a.ts', '@all'],
  ['* @all\n/app/\\[id\\]/ @page', 'app/[id]/a.ts', '@page'],
  ['* @all\n/docs/** @docs', 'docs/a.md', '@docs'],
  ['* @all\n/docs/** @docs', 'docs/deep/a.md', '@all'],
  ['* @all\n/docs @docs', 'docs/a.md', '@all'],
  ['* @all\n*.{js,ts} @web', 'a.js', '@all'],
  ['spec/models/ @backend', './engine/spec/models/.hidden/a.rb', '@backend'],
  ['my\\ file.go @go\n\\#notes @hash', 'lib/my file.go', '@go'],
  ['\\#notes @hash', '#notes', '@hash'],
  ['*.rb @ruby # ask @ada, not bob.', 'a.rb', '@ruby @ada'],
  ['*.rb @a,@acme/b ada@example.com @@maintainer', 'a.rb', '@a @acme/b ada@example.com @@maintainer'],
  ['* @all\n^[Tests][2] @qa\n*_spec.rb', 'spec/a_spec.rb', '@all @qa'],
  ['[Tests] @qa # not @ada\n*.rb', 'a.rb', '@qa'],
  ['[Tests] @qa\n*.rb # nobody', 'a.rb', null],
  ['[Tests] @qa\n*.rb\n[TESTS] @ada\n/a.rb', 'a.rb', '@ada'],
  ['[Tests] @qa\n[Unclosed @ada\n*.rb', 'a.rb', '@qa'],
  ['* @all\n[Tests] @qa\n!spec/legacy/\n*_spec.rb', 'spec/legacy/a_spec.rb', '@all'],
  ['!/a.rb\n/a.rb @ada', 'a.rb', '@ada'],
  ['\uFEFF[Tests] @qa\r\n*.rb\r\n', 'a.rb', '@qa'],
])('CODEOWNERS %j gives %s to %s', (text, file, owners) => {
  expect(parseCodeOwners(text)(file)).toBe(owners);
});
