import { ASSERTION, COMMON_WORDS } from './common-words.js';

/** An identifier, a hyphenated name or a version. Logs and diffs are split by the same pattern, so that they compare. */
export const WORD = /[A-Za-z_]\w*(?:-[A-Za-z]\w*)*|\d+(?:\.\d+)+/g;

const MIN_LENGTH = 3;
const MAX_LENGTH = 80;
const SPELLED_AS_CODE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d][_-]+[A-Za-z\d]|^\d+\.\d+\.\d/;
/** Durations and sizes look like two-part versions. */
const MEASURE = /^\d+\.\d+$/;
/** The kind of an exception is the language's, and says little about who threw it. */
const EXCEPTION = /(?:Error|Exception)$/;
const OPENS = /['"`‘“«$@]/;
/** The name of the file at the end of an address. */
const ASKED_FOR = /https?:\/\/[^\s/]+\/(?:[^\s/]+\/)*([\w-]+)\.\w+(?![\w/])/;

export function isCommon(word: string): boolean {
  const lower = word.toLowerCase();
  return (
    lower.length < MIN_LENGTH ||
    COMMON_WORDS.has(lower) ||
    ASSERTION.test(lower) ||
    COMMON_WORDS.has(lower.replace(/(?:e?s|e?d|ing)$/, ''))
  );
}

/** Such as `expect(result).toBe(true)`, which any test may hold. The words are in lower case. */
export function isBareAssertion(words: string[]): boolean {
  return words.every(isCommon) && words.some((word) => ASSERTION.test(word));
}

/** The words of a line that could tell one change from another. */
export function wordsIn(text: string): { word: string; marked: boolean }[] {
  const asked = ASKED_FOR.exec(text)?.[1];
  return [...text.matchAll(WORD)]
    .filter(([word]) => word.length <= MAX_LENGTH && !isCommon(word) && !MEASURE.test(word))
    .map(({ 0: word, index }) => ({
      word,
      marked:
        (SPELLED_AS_CODE.test(word) && !EXCEPTION.test(word)) || OPENS.test(text[index - 1] ?? '') || word === asked,
    }));
}

/** `parseHTTPHeader_v2` is made of `parse`, `http` and `header`. Plurals and common words are dropped. */
export function partsOfWords(text: string): string[] {
  return (text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [])
    .filter((part) => !isCommon(part))
    .map((part) =>
      part
        .toLowerCase()
        .replace(/(?<=[a-z]{2}[^s])s$/, '')
        .replace(/(?<=[a-z]{4})(?:ation|ing|ed|er|e)$/, ''),
    );
}
