import { LETTER_BITS } from './letter-bits.js';

const PART = /i18n|l10n|a11y|k8s|e2e|[cs]2s|slf4j|log4j|iOS|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^A-Za-z\d]/g;

/** What it costs a name, in bits, to go on with a part of each kind. */
const START = { lower: 0.7, capital: 2, upper: 3, digits: 3 };
const GO_ON = { lower: 6, capital: 2, upper: 6, digits: 5 };
const DIGIT = 3.9;
/** No part costs more than this for each letter and once more, so that one odd word does not condemn a name. */
const ODD_WORD = { perLetter: 5.1, once: 8 };
/** A longer part has that limit only among lower-case words. Elsewhere it may be most of a value. */
const LONGEST_ABBREVIATION = 5;
const LOWER_CASE_WORDS = /^[a-z\d]*[_./-][a-z\d_./-]*$/;
/** Short words that are more common than their letters suggest. */
const FAMILIAR = new Set(
  `a11y api aws c2s ci cli cpu css db dns e2e gcc gpu html http https i18n id io ios js json jvm jwt k8s l10n log4j ns
  os pdf php run s2s sdk slf4j sql src ssh ssl svg tcp tls tmp ui url usr utf var vm www xml`.split(/\s+/),
);
const FAMILIAR_BITS = 9;
const SIGN = { joining: 2.5, ofCode: 5, rare: 12 };

/** What generators draw from, the smallest first, and the bits in one character. */
const ALPHABETS: [RegExp, number][] = [
  [/^(?:[a-z]+|[A-Z]+)$/, Math.log2(26)],
  [/^(?:[a-z\d]+|[A-Z\d]+)$/, Math.log2(36)],
  [/^[\w+/-]+$/, Math.log2(64)],
  [/^/, Math.log2(76)],
];

function bitsOfWord(word: string, longestOdd: number): number {
  if (word.length <= LONGEST_ABBREVIATION && FAMILIAR.has(word.toLowerCase())) return FAMILIAR_BITS;
  let [context, bits] = [0, 0];
  for (let index = 0; index <= word.length; index++) {
    // The low five bits of a letter are its place in the alphabet, in either case.
    const at = context * 27 + (index < word.length ? word.charCodeAt(index) & 31 : 0);
    bits += (LETTER_BITS[at] ?? 0) / 2;
    context = at % (27 * 27);
  }
  return word.length > longestOdd ? bits : Math.min(bits, ODD_WORD.once + ODD_WORD.perLetter * word.length);
}

function bitsAsName(text: string, longestOdd: number): number {
  let bits = 0;
  let costs = START;
  for (const part of text.match(PART) ?? []) {
    const first = part.charAt(0);
    if (first >= '0' && first <= '9') bits += costs.digits + DIGIT * part.length;
    else if (first >= 'a' && first <= 'z') bits += costs.lower + bitsOfWord(part, longestOdd);
    else if (first >= 'A' && first <= 'Z')
      bits += (part.charAt(1) >= 'a' ? costs.capital : costs.upper) + bitsOfWord(part, longestOdd);
    else {
      bits += '-_./:'.includes(part) ? SIGN.joining : '=,()[]<>{}\\'.includes(part) ? SIGN.ofCode : SIGN.rare;
      costs = START;
      continue;
    }
    costs = GO_ON;
  }
  return bits;
}

/** The odds, in bits, that a generator made this text rather than a person. A word is below zero. */
export function randomness(text: string): number {
  const [, bitsEach = 0] = ALPHABETS.find(([alphabet]) => alphabet.test(text)) ?? [];
  return bitsAsName(text, LOWER_CASE_WORDS.test(text) ? text.length : LONGEST_ABBREVIATION) - bitsEach * text.length;
}
