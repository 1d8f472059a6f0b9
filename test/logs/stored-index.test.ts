import path from 'node:path';
import { expect, it } from 'vitest';
import { RuleSet } from '../../src/logs/scan/rule-set.js';
import { storedIndex, storeIndex } from '../../src/logs/threads/stored-index.js';
import { loadRules } from '../../src/rules/load-rules.js';
import { scratchDir } from '../support/stage.js';

const builtIn = await loadRules();

it('has the index of the built-in rules from the build', () => {
  const [stored, fresh] = [storedIndex(JSON.stringify(builtIn)), new RuleSet(builtIn).index];
  expect(JSON.stringify(stored?.literals)).toBe(JSON.stringify(fresh.literals));
  expect(JSON.stringify(stored?.automaton.values)).toBe(JSON.stringify(fresh.automaton.values));
  expect(stored?.automaton.table.join()).toBe(fresh.automaton.table.join());
});

it('has an index only for the very rules that it was stored for', () => {
  const file = path.join(scratchDir(), 'index.bin');
  const two = builtIn.slice(0, 2);
  expect(storedIndex(JSON.stringify(two), file)).toBeUndefined();

  storeIndex(JSON.stringify(two), file);

  expect(storedIndex(JSON.stringify(two), file)).toEqual(new RuleSet(two).index);
  expect(storedIndex(JSON.stringify(two.toReversed()), file)).toBeUndefined();
});
