import type { Mentions, Notation } from '../../model/mentions.js';
import type { Redacted } from '../../model/redacted.js';

/** A word, a number or an operator. Values and diffs are split by the same pattern, so that they compare. */
export const TOKEN = /\w+(?:-[A-Za-z]\w*)*|[-=<>!|&:?@#~]{2,}/g;
const MAX_TOKENS = 40;
const MAX_VALUE_LINES = 30;

/** pytest's margin, and the place that Go prints first. */
const PREFIX = /^\s*(?:E\s+|\S+\.go:\d+: )?/;
const EXPECTED_IS_ADDED = /^\+{1,3} ?expected\b|\+want\b/i;
const DIFF_HEADER = /^(?:[-+]{3}|[-+] (?:expected|actual|received)\b)/i;
const DIFF_LINE = /^(?:-(?<expected>.*)|\+(?<actual>.*))/;
/** unittest and XCTest do not know which value is the expected one, in these words or in the diff below them. */
const UNORDERED =
  /^AssertionError: (?:\w+ differ: )?(?<expected>.*) != (?<actual>.*)|\(("?.*)\) is not equal to \((.*)\)/;
/** The first that matches a line says which of its parts is which. */
const COMPARISONS = [
  /^Expected (?<expected>\/.*?) to match (?<actual>.*)/,
  /\b(?:expect(?:ed)?|want)\b(?<expected>.*?)\b(?:but (?:was|got|found|received)|got|actual)\b(?<actual>.*)/i,
  /\bgot\b(?<actual>.*?)\b(?:want(?:ed)?|expected)\b(?<expected>.*)/i,
  /\bexpected (?<actual>.*?) to (?:\w+ly )?(?:equal|be|eql|match|contain|include) (?<expected>.*?)(?: \/\/ Object.*)?$/i,
  /\basserting that (?<actual>.*?) (?:is identical to|is equal to|matches expected) (?<expected>.*)/,
  /^(?:AssertionError: )?assert (?<actual>.*?) (?:==|is) (?<expected>.*)/,
];
/** A value after its label, which may go on over several lines. */
const LABELLED =
  /^(?:[\]"'>`],? )?(?:(?:expect(?:ed)?(?: \w+)?|want|right|regex)\s*[:=](?<expected>.*)|(?:(?:received(?: \w+)?|actual|got|left|input)\s*[:=]|but:? (?:was|got)\b:?)(?<actual>.*))/i;

const SIDES = ['expected', 'actual'] as const;
const unspaced = (text: string): string => text.replace(/\s|\\[nrt]/g, '');
const NOTATIONS: [Notation, plain: (text: string) => string][] = [
  ['spacing', unspaced],
  ['case', (text) => unspaced(text).toLowerCase()],
  ['quotes', (text) => unspaced(text).replace(/["'\\]/g, '')],
];

interface Compared {
  expected?: string | undefined;
  actual?: string | undefined;
  isUnordered?: boolean;
}

/** The tokens in which the values that an assertion compared differ. */
export function differencesIn(lines: readonly string[]): Mentions['differences'] {
  const compared = comparedIn(lines);
  // One side alone is a list with dashes, or a shell's trace.
  if (!SIDES.every((side) => compared.some((each) => each[side] !== undefined))) return { expected: [], actual: [] };
  const surplus = new Map<string, number>();
  const count = (value: string | undefined, side: number): void => {
    for (const token of new Set(value?.replace(/\\[nrt]|\S*(?:…|\.\.\.|\[\d+ chars\])\S*/g, ' ').match(TOKEN)))
      surplus.set(token, (surplus.get(token) ?? 0) + side);
  };
  for (const { expected, actual } of compared) {
    count(expected, 1);
    count(actual, -1);
  }
  const isUnordered = compared.some((each) => each.isUnordered);
  const on = (side: number): Redacted[] =>
    [...surplus]
      .flatMap(([token, more]) => (more * side > 0 || (isUnordered && more !== 0) ? (token as Redacted) : []))
      .slice(0, MAX_TOKENS);
  return { expected: on(1), actual: on(-1), onlyIn: notationOf(compared) };
}

function notationOf(compared: Compared[]): Notation | undefined {
  const [expected = '', actual = ''] = SIDES.map((side) =>
    compared
      .map((each) => each[side] ?? '')
      .join('')
      .replace(/^[\s[]+|[\s\]]+$/g, ''),
  );
  if (expected === actual) return undefined;
  return NOTATIONS.find(([, plain]) => plain(expected) === plain(actual))?.[0];
}

function comparedIn(lines: readonly string[]): Compared[] {
  const texts = lines.map((line) => line.replace(PREFIX, ''));
  const compared: Compared[] = [];
  let isSwapped = false;
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index] as string;
    isSwapped ||= EXPECTED_IS_ADDED.test(text);
    if (DIFF_HEADER.test(text)) continue;
    const inDiff = DIFF_LINE.exec(text)?.groups;
    const unordered = UNORDERED.exec(text)
      ?.slice(1)
      .filter((value) => value !== undefined);
    const inLine = COMPARISONS.find((each) => each.test(text))?.exec(text)?.groups;
    if (inDiff) compared.push(isSwapped ? { expected: inDiff.actual, actual: inDiff.expected } : inDiff);
    else if (unordered) compared.push({ expected: unordered[0], actual: unordered[1], isUnordered: true });
    else if (inLine) compared.push(inLine);
    else {
      const values = labelledValues(texts, index);
      compared.push(...values);
      index += Math.max(0, values.length - 1);
    }
  }
  return compared;
}

/** The two labelled values that begin here, a line at a time. Nothing marks the second's end, so it is as long as the first. */
function labelledValues(texts: readonly string[], start: number): Compared[] {
  const first = LABELLED.exec(texts[start] ?? '')?.groups;
  if (!first) return [];
  const [side, other] = first.expected === undefined ? (['actual', 'expected'] as const) : SIDES;
  const following = texts.slice(start + 1, start + 1 + 2 * MAX_VALUE_LINES);
  const length = following.findIndex((text) => LABELLED.exec(text)?.groups?.[other] !== undefined);
  if (length < 0 || length > MAX_VALUE_LINES) return [];
  return [
    first,
    ...following.slice(0, length).map((text) => ({ [side]: text })),
    LABELLED.exec(following[length] ?? '')?.groups ?? {},
    ...following.slice(length + 1, 2 * length + 1).map((text) => ({ [other]: text })),
  ];
}
