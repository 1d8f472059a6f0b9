import type { Mentions } from '../../model/mentions.js';
import type { Redacted } from '../../model/redacted.js';

/** A word, a number or an operator. Values and diffs are split by the same pattern, so that they compare. */
export const TOKEN = /\w+|[-=<>!|&:?@#~]{2,}/g;
const MAX_TOKENS = 40;

/** pytest's margin, and the place that Go prints first. */
const PREFIX = /^\s*(?:E\s+|\S+\.go:\d+: )?/;
const EXPECTED_IS_ADDED = /^\+{1,3} ?expected\b|\+want\b/i;
const DIFF_HEADER = /^(?:[-+]{3}|[-+] (?:expected|actual|received)\b)/i;
/** The first that matches a line says which of its parts is which. */
const COMPARISONS = [
  /^-(?<expected>.*)/,
  /^\+(?<actual>.*)/,
  /\b(?:expect(?:ed)?|want)\b(?<expected>.*?)\b(?:but (?:was|got|found|received)|got|actual)\b(?<actual>.*)/i,
  /\bgot\b(?<actual>.*?)\b(?:want(?:ed)?|expected)\b(?<expected>.*)/i,
  /^Expected (?<expected>.*?) to match (?<actual>.*)/,
  /\bexpected (?<actual>.*?) to (?:\w+ly )?(?:equal|be|eql|match|contain|include) (?<expected>.*)/i,
  /\basserting that (?<actual>.*?) (?:is identical to|is equal to|matches expected) (?<expected>.*)/,
  /^(?:AssertionError: )?assert (?<actual>.*?) (?:==|is) (?<expected>.*)/,
  /^(?:expect(?:ed)?(?: \w+)?|want|right)\s*[:=](?<expected>.*)/i,
  /^(?:\], )?(?:received(?: \w+)?|actual|got|but was|left)\s*[:=](?<actual>.*)/i,
];

/** The tokens in which the values that an assertion compared differ. */
export function differencesIn(lines: readonly string[]): Mentions['differences'] {
  const surplus = new Map<string, number>();
  const sides = new Set<number>();
  const count = (value: string | undefined, side: number): void => {
    if (value !== undefined) sides.add(side);
    for (const token of new Set(value?.replace(/\\[nrt]|\S*(?:…|\.\.\.)\S*/g, ' ').match(TOKEN)))
      surplus.set(token, (surplus.get(token) ?? 0) + side);
  };
  let isSwapped = false;
  for (const line of lines) {
    const text = line.replace(PREFIX, '');
    isSwapped ||= EXPECTED_IS_ADDED.test(text);
    if (DIFF_HEADER.test(text)) continue;
    const { expected, actual } = COMPARISONS.find((each) => each.test(text))?.exec(text)?.groups ?? {};
    const side = isSwapped && /^[-+]/.test(text) ? -1 : 1;
    count(expected, side);
    count(actual, -side);
  }
  // One side alone is a list with dashes, or a shell's trace.
  const on = (side: number): Redacted[] =>
    [...surplus].flatMap(([token, more]) => (sides.size === 2 && more * side > 0 ? (token as Redacted) : []));
  return { expected: on(1).slice(0, MAX_TOKENS), actual: on(-1).slice(0, MAX_TOKENS) };
}
