import type { Mentions } from '../../model/mentions.js';
import type { FailurePosition } from './failing-lines.js';
import { WORD } from './words.js';

const SAMPLED_LINES = 1500;
const LOOKED_AT_LENGTH = 300;
/** A word that stands on this many ordinary lines counts half. */
const HALF_AT_LINES = 8;

/**
 * Discounts the words that the log also printed while all went well, such as the project's name and its tools.
 * What follows the evidence may repeat the failure, so only what precedes it is read.
 */
export function discountBackground(
  words: Mentions['words'],
  { lines, evidence }: FailurePosition,
  failing: ReadonlyMap<number, number>,
): Mentions['words'] {
  const counts = new Map(words.map(({ text }) => [text.toLowerCase(), 0]));
  const stride = Math.max(1, Math.ceil(evidence / SAMPLED_LINES));
  for (let index = 0; index < evidence; index += stride) {
    if (failing.has(index)) continue;
    for (const word of new Set(lines.text(index).slice(0, LOOKED_AT_LENGTH).toLowerCase().match(WORD))) {
      const count = counts.get(word);
      if (count !== undefined) counts.set(word, count + 1);
    }
  }
  return words
    .map((word) => {
      const share = HALF_AT_LINES / (HALF_AT_LINES + (counts.get(word.text.toLowerCase()) ?? 0));
      return { ...word, closeness: Math.round(word.closeness * share * 100) / 100 };
    })
    .sort((a, b) => b.closeness - a.closeness);
}
