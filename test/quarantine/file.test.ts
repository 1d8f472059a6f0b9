import { describe, expect, it } from 'vitest';
import { addEntry, parseQuarantine, removeEntry } from '../../src/quarantine/file.js';
import { ENTRY } from '../support/junit.js';

const FIRST = `-   test: 'cart::adds'   # since the upgrade
    error: >-
      expected 1
      to be 2
    issue: https://gitlab.example.com/acme/app/-/issues/3
    owner: "@grace"
    expires: 2027-01-01 # agreed
    suiteSize: 9
`;
const WRITTEN = `# Ask in #ci first.\ntests:\n# The cart.\n${FIRST}\n# The end.\n`;
const ONE = { ...parseQuarantine(WRITTEN)[0] };

describe('the quarantine file', () => {
  it.each([
    ['as a person wrote it', WRITTEN],
    ['from Windows', `\ufeff${WRITTEN.replaceAll('\n', '\r\n')}`],
    ['with document markers', `---\n${WRITTEN}...\n`],
    ['with an empty list', '# Ours.\ntests: # none\n'],
  ])('is the same again after adding and removing an entry: %s', (_, text) => {
    const added = addEntry(text, ENTRY);
    expect(parseQuarantine(added)).toEqual([...parseQuarantine(text), ENTRY]);
    expect(removeEntry(added, ENTRY)).toBe(text);
  });

  it.each([
    '# Ours.',
    '# Ours.\ntests: []',
    `# Ours.\ntests: [${JSON.stringify(ONE)}]`,
    '# Ours.\n{}',
    '# Ours.\n---\n',
  ])('takes an entry and keeps the comment of %j', (text) => {
    const added = addEntry(text, ENTRY);
    expect(added).toContain('# Ours.');
    expect(parseQuarantine(added).at(-1)).toEqual(ENTRY);
    expect(parseQuarantine(removeEntry(added, ENTRY))).toEqual(parseQuarantine(text));
  });

  it("loses only the removed entry's lines", () => {
    const both = addEntry(WRITTEN, ENTRY);
    expect(removeEntry(both, ONE)).toBe(both.replace(FIRST, ''));
  });

  it.each(['owner: @ada', `error: ${ENTRY.error}`])('says to put quotes in %j', (line) => {
    expect(() => parseQuarantine(`tests:\n  - test: a\n    ${line}\n`)).toThrow(/:3: .* Put the value in quotes/);
  });

  it('renews an entry in its place', () => {
    expect(addEntry(WRITTEN, { ...ONE, expires: '2027-03-03', reports: 2 })).toBe(
      WRITTEN.replace('2027-01-01', '2027-03-03').replace('suiteSize: 9\n', 'suiteSize: 9\n    reports: 2\n'),
    );
  });

  it.each(['a: b # c', '"quoted" \'twice\'', '- [x] $& {y}', 'ünï \u2028 code'])('keeps %j as text', (error) => {
    const entry = { ...ENTRY, error: `KeyError ${error}`, test: error };
    expect(parseQuarantine(addEntry('tests: []', entry))).toEqual([entry]);
  });

  it.each([
    ['2027-01-01', '2027/1/1'],
    ['2027-01-01', 'Jan 1, 2027'],
    ['suiteSize: 9', 'suiteSize: "9"'],
  ])('reads %j typed as %j', (usual, typed) => {
    expect(parseQuarantine(WRITTEN.replace(usual, typed))).toEqual([ONE]);
  });

  it('refuses to remove an entry that another refers to', () => {
    const text = addEntry(WRITTEN, ENTRY).replace('"@grace"', '&team "@grace"').replace('"@ada"', '*team');
    expect(() => removeEntry(text, ONE)).toThrow('Make it by hand');
  });

  it.each([
    ['2027-01-01', '01/02/2027', ':10: tests.0.expires: expected a date as year-month-day'],
    ['2027-01-01', '2027-02-30', ':10: tests.0.expires: expected a date'],
    ['owner', 'ownr', ':9: tests.0.ownr: unknown key, expected one of test, in, error'],
    ['"@grace"', '@grace', ':9: not valid YAML'],
    ['    suiteSize: 9\n', '', ':4: tests.0.suiteSize: expected the number of tests'],
    ['expected 1\n      to be 2', 'Test failed <*>', ':5: tests.0.error: any failure could say this'],
  ])('gives the line when %j becomes %j', (right, wrong, message) => {
    expect(() => parseQuarantine(WRITTEN.replace(right, wrong))).toThrow(`rca-quarantine.yml${message}`);
  });
});
