import { type Key, keyAt, SECRET_WORD } from './key.js';
import { COMPLAINT, endOf, lineEnd, mixesLettersAndDigits, QUOTE, type Value, valueAt } from './value.js';

// Every repeat here is bounded, and whatever is read beyond that is masked and passed, so the time is linear.

const CONTEXT = 200;
const GAP = String.raw`(?:[ \t]|\\{1,8}t|%20){0,200}`;
const BREAK = String.raw`(?:\s|\\{1,8}[nrt]){0,200}`;
const KEY_END = String.raw`(?:${QUOTE}{1,2})?(?::protected|:private)?(?:\]|%5D)?`;
const GREATER = String.raw`(?:>|&gt;|\\{1,8}u003e|%3E)`;
const SIGN = `(?:(?:=|%3D|-)${GREATER}|[:?+]=|=(?!=)|:(?!:)|%3[AD])`;
const sticky = (source: string): RegExp => new RegExp(source, 'iy');

/** `key = `, `"key": `, `[key] => `, `key: str = `, and PHP's dump, which breaks the line. */
const ASSIGNED = sticky(
  String.raw`${KEY_END}(?:: ?\w{1,16}(?= = ))?${GAP}(?:\.{2,80} ?)?(${SIGN})(?:${BREAK}(?=string\()|${GAP}(?:(?:[|>][+-]?|Some\()\n${GAP})?)`,
);
/** The name is itself a value, and the secret is in the next field: `name="password" value=`. */
const NEXT_FIELD = sticky(
  String.raw`${KEY_END}(?: \w{1,16}=${QUOTE}[\w -]{0,32}${QUOTE}){0,3},?${BREAK}(?:${QUOTE}{1,2}|:)?value${KEY_END}${GAP}${SIGN}${GAP}`,
);
const FIELD_BEFORE = new RegExp(String.raw`\bvalue${KEY_END} ?${SIGN} ?(?=${QUOTE})`, 'gi');
const NAME_FIELD = new RegExp(`^,? ?${QUOTE}?(?:name|key)${KEY_END} ?${SIGN} ?${QUOTE}$`, 'i');
/** `<password>`, `<entry key="password">`, and `<name>password</name><value>`. */
const ELEMENT = sticky(
  String.raw`(?:<\/\w{1,16}>${BREAK}<(?:value|string)|${QUOTE}|(?: [^<>\n]{0,160})?)(?<!\/)${GREATER}(?:\n${GAP})?(?:<!\[CDATA\[)?`,
);
const ELEMENT_TEXT = /[^\n]{1,4096}?(?=(?:\]\]>)?(?:<|&lt;|\\+u003c)\\*\/|\n[ \t]{0,200}<\/)/y;
const IN_TAG = new RegExp(String.raw`(?:(?:<|&lt;|\\u003c)(?:\w+:)?|<(?:name|key)>|\b(?:name|key)=${QUOTE})$`, 'i');
/** `("password", `, PHP's `"password";`, a table's `password | `, or nothing but space. */
const LISTED = sticky(String.raw`${QUOTE}(?:, ?(?=[bu]?${QUOTE})|;(?=s:\d))`);
const SPACED = sticky(String.raw`(?:${QUOTE})?(?:[ \t]{1,200}(?:[|│] {1,200}|is )?|\((?=${QUOTE}))`);
const OPENS_LIST = new RegExp(String.raw`(?:[([{] ?[bu]?|s:\d+:)${QUOTE}$`);

/** As in "unexpected token: foo" and "cat: /run/token: No such file". */
const IN_SENTENCE = /(?:[A-Za-z] +|--- |\/)$/;
const PARSER_SPEAKING = /(?:expected|invalid|illegal|unknown|unrecognized|near|before|after|at|bad|missing) $/i;

const COMPLAINS = new RegExp(`:? ${COMPLAINT}`, 'y');

type Span = [start: number, end: number];

/** Masks the value of every key that is named like a secret, however the pair is printed. */
export function maskSecretPairs(text: string, mask: string): string {
  let masked = '';
  let done = 0;
  SECRET_WORD.lastIndex = 0;
  for (let word = SECRET_WORD.exec(text); word; word = SECRET_WORD.exec(text)) {
    const key = keyAt(text, word.index);
    const span = key.kind && secretOf(text, key, text.slice(Math.max(0, key.start - CONTEXT), key.start));
    if (span && span[0] >= done) {
      masked += text.slice(done, span[0]) + mask;
      done = span[1];
    }
    SECRET_WORD.lastIndex = Math.max(key.end, done);
  }
  return masked + text.slice(done);
}

function secretOf(text: string, key: Key, before: string): Span | null {
  const after = (pattern: RegExp, from = key.end): number | null => {
    pattern.lastIndex = from;
    return pattern.test(text) ? pattern.lastIndex : null;
  };
  const spanOf = (value: Value | null): Span | null => value && [value.start, endOf(text, value)];

  if (after(COMPLAINS) !== null) return null;
  const assigned = after(ASSIGNED);
  if (assigned !== null) {
    const value = valueAt(text, assigned);
    const sign = text.slice(key.end, assigned);
    if (!value || !isSetting(key, before, sign, value)) return null;
    // In YAML, INI and print_r, a value that has the line to itself may hold spaces.
    const hasLine = !value.quote && key.kind === 'certain' && /\s$/.test(sign) && /(?:^|\n)[ \t]*\[?$/.test(before);
    return hasLine ? [value.start, lineEnd(text, value.start)] : spanOf(value);
  }
  if (key.kind === 'loose') return null;

  const field = after(NEXT_FIELD);
  if (field !== null) return spanOf(valueAt(text, field));

  const content = IN_TAG.test(before.slice(-32)) ? after(ELEMENT) : null;
  const contentEnd = content !== null && text[content] !== '<' ? after(ELEMENT_TEXT, content) : null;
  if (content !== null && contentEnd !== null) return valueAt(text, content) && [content, contentEnd];

  const isOption = key.name.startsWith('--');
  const listed = isOption || OPENS_LIST.test(before.slice(-32)) ? after(LISTED) : null;
  if (listed !== null) return spanOf(valueAt(text, listed));

  const earlier = [...before.matchAll(FIELD_BEFORE)].at(-1);
  const earlierValue = earlier ? valueAt(before, earlier.index + earlier[0].length) : null;
  if (earlierValue && NAME_FIELD.test(before.slice(endOf(before, earlierValue)))) {
    const offset = key.start - before.length;
    return [offset + earlierValue.start, offset + endOf(before, earlierValue)];
  }

  const spaced = before.endsWith('/') ? null : after(SPACED);
  const value = spaced === null ? null : valueAt(text, spaced);
  if (!value) return null;
  if (isOption) return value.sample.startsWith('-') || !/[a-z]{4}$|key$/i.test(key.name) ? null : spanOf(value);
  const isNamed = before.endsWith(':') || (key.kind === 'certain' && !/['"`]/.test(text.charAt(key.end)));
  return mixesLettersAndDigits(value.sample) || (isNamed && value.quote && !/\s$|^\s/.test(value.sample))
    ? spanOf(value)
    : null;
}

/** Whether this is a pair at all, and not a sentence with a colon in it. */
function isSetting({ kind, name }: Key, before: string, sign: string, { quote, sample }: Value): boolean {
  if (/^(?:OLD)?PWD$/i.test(name) && /^(?:\/|[A-Z]:\\)/.test(sample) && !before.endsWith(';')) return false;
  // A count of passed tests, or a line's number.
  if (/^\d{1,4}(?:$|[:,%])/.test(sample) && !/password|passwd/i.test(name)) return false;
  // A test's verdict, and Git's `branch -> origin/branch`.
  if ((name === 'PASS' && sign.startsWith(':')) || (sign.includes('->') && sample.startsWith('origin/'))) return false;
  if (kind === 'loose') return /^=$/.test(sign) || (/^[A-Z\d_]+$/.test(name) && mixesLettersAndDigits(sample));
  if (!/^ ?:\s/.test(sign) || mixesLettersAndDigits(sample)) return true;
  if (kind === 'certain') return !before.endsWith('/');
  if (quote) return sample.length >= 6 && !PARSER_SPEAKING.test(before.slice(-16));
  return /^[a-z]+$/.test(name) && !IN_SENTENCE.test(before.slice(-8));
}
