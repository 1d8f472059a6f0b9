import { describe, expect, it } from 'vitest';
import { translateRubyRegex } from '../../src/rules/ruby-regex.js';

describe('a Ruby pattern', () => {
  it.each([
    [String.raw`\Afatal: .+\z`, 'fatal: no remote', 'a fatal: no remote'],
    [String.raw`commit \h{7}\H`, 'commit 0a1b2c3 lost', 'commit hhhhhhhH'],
    [String.raw`id [\h-]+$`, 'id 0a-1b', 'id hh'],
    ['[[:upper:][:digit:]_]+ unset$', 'DB_2 unset', '] unset'],
    [String.raw`\p{Digit}+ left`, '12 left', 'p{Digit} left'],
    ['^x{,2}y', 'xxy', 'xxxy'],
    ['(?i)time(?#or not)out', 'TIMEOUT', 'time out'],
    ['(?i-mx:lost) link', 'Lost link', 'last link'],
    [String.raw`(?'word'\w+) \k'word'!`, 'no no!', 'no go!'],
    ['a[]x]b', 'a]b', 'ab'],
    [String.raw`\u{2718} failed`, '✘ failed', 'u{2718} failed'],
    [String.raw`C:\\Apps\\new`, String.raw`C:\Apps\new`, 'C:Apps'],
    [String.raw`g\++ died`, 'g++ died', 'g died'],
    [String.raw`[*+]+ [^\n]+ broke`, '*+ it broke', 'it broke'],
  ])('%s keeps its meaning', (ruby, matching, other) => {
    const regExp = new RegExp(translateRubyRegex(ruby), 'i');
    expect([regExp.test(matching), regExp.test(other)]).toEqual([true, false]);
  });

  it.each([
    [String.raw`\d++ errors`, 'the possessive quantifier `++`'],
    ['(?>a|ab)c', 'the atomic group `(?>`'],
    ['(?m)start.*end', 'the inline option `(?m)`'],
    ['(?-i:FAIL)', 'the inline option `(?-i:`'],
    [String.raw`one\ntwo`, 'the line break `\\n`'],
    [String.raw`\e\[31mFAIL`, 'the colour code `\\e`'],
    [String.raw`error: \K.+`, 'the match reset `\\K`'],
    ['[a-z&&[^e]]', 'the class intersection `&&`'],
    ['[[:^alpha:]]', 'the character class `[:^alpha:]`'],
    [String.raw`\p{Greek}`, 'the character class `\\p{Greek}`'],
  ])('%s is refused by name', (ruby, name) => {
    expect(() => translateRubyRegex(ruby)).toThrow(`${name} is not supported`);
  });
});
