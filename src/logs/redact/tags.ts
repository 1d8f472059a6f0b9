import { hash } from 'node:crypto';
import { MASK, type Redacted } from '../../model/redacted.js';
import { generatedSpans } from './generated.js';

/** No vowels, so that a tag spells nothing. */
const LETTERS = 'bcdfghjklmnpqrstvwxz';
/** A tag can confirm a guess, so that of a value which could be guessed is too short to single it out. */
const TAG_LENGTH = { generated: 5, weak: 2 };

export const TAGGED_GENERATED_VALUE = /\[REDACTED\]~[a-z]{5}/g;

/** A mask such as `[REDACTED]~kqzxb`, which is the same wherever this value stands. */
export function taggedMask(value: string): string {
  const length = generatedSpans(value, true).length > 0 ? TAG_LENGTH.generated : TAG_LENGTH.weak;
  const bytes = hash('sha256', value.replace(/^["']|["']$/g, ''), 'buffer').subarray(0, length);
  return `${MASK}~${[...bytes].map((byte) => LETTERS[byte % LETTERS.length]).join('')}`;
}

/** Tags the masks in a name, so that two jobs, tests or files that differ only in a masked value stay two. */
export function tagMasks(written: string, redacted: Redacted): Redacted {
  if (written === redacted) return redacted;
  const [first = '', ...rest] = redacted.split(MASK);
  let at = first.length;
  const tagged = rest.map((kept, index) => {
    const end = index === rest.length - 1 ? written.length - kept.length : written.indexOf(kept, at + 1);
    const value = written.slice(at, end);
    at = end < 0 ? written.length : end + kept.length;
    return (value === MASK ? MASK : taggedMask(value)) + kept;
  });
  return (first + tagged.join('')) as Redacted;
}
