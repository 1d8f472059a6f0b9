import { isBareAssertion, isCommon, WORD } from '../../../logs/mentions/words.js';
import { generatedSpans } from '../../../logs/redact/generated.js';
import { taggedMask } from '../../../logs/redact/tags.js';
import type { FileDiff } from '../../../model/diff.js';
import type { Mentions } from '../../../model/mentions.js';
import { MASK } from '../../../model/redacted.js';
import { COMMENT_LINE, type DiffLine, diffLines } from './hunks.js';

/** Longer lines are minified or generated, and hold every word there is. */
const MAX_LINE_LENGTH = 500;
/** Context is half of a diff and adds little to a huge one. */
const MAX_CHARS_WITH_CONTEXT = 150_000;
/** Fewer words in a row are shared by chance. */
const PHRASE_WORDS = 3;
const COMMON_WORD_LENGTH = 0.4;

/** Text that stands both in the failure and in a hunk. */
export interface Shared {
  text: string;
  file: FileDiff;
  at: DiffLine;
}

export interface SharedWord extends Shared {
  added: number;
  removed: number;
  /** It also stands on a line that was not edited. */
  stays: boolean;
}

export interface SharedPhrase extends Shared {
  closeness: number;
  /** Common words count for less than the others. */
  length: number;
}

/** By their text in lower case. */
export interface SharedText {
  words: Map<string, SharedWord>;
  phrases: Map<string, SharedPhrase>;
}

interface Word {
  key: string;
  id: number;
  /** The failure mentions it by itself, and not only in a phrase. */
  telling: boolean;
  length: number;
}

/** Finds a failure's words and phrases in diffs, reading each diff once. */
export class SharedTextFinder {
  readonly #words = new Map<string, Word>();
  /** The closeness of each three words in a row. */
  readonly #runs = new Map<number, number>();
  readonly #hasMaskedWords: boolean;

  constructor({ words, phrases }: Mentions) {
    this.#hasMaskedWords = words.some(({ text }) => text.startsWith(MASK));
    for (const { text } of words) this.#learn(text).telling = true;
    // `line-item` in a message is `line_item` or `lineItem` in the code.
    for (const word of [...this.#words.values()]) {
      for (const variant of [word.key.replaceAll('-', '_'), word.key.replace(/(?<=[a-z])[_-](?=[a-z])/g, '')])
        if (!this.#words.has(variant)) this.#words.set(variant, word);
    }
    for (const { text, closeness } of phrases.toReversed()) {
      const ids = (text.match(WORD) ?? []).map((word) => this.#learn(word).id);
      for (let end = PHRASE_WORDS; end <= ids.length; end++)
        this.#runs.set(runKey(ids[end - 3] ?? 0, ids[end - 2] ?? 0, ids[end - 1] ?? 0), closeness);
    }
  }

  find(files: readonly FileDiff[], readsComments: boolean): SharedText {
    const found = { words: new Map<string, SharedWord>(), phrases: new Map<string, SharedPhrase>() };
    const withContext = files.reduce((sum, { patch }) => sum + patch.length, 0) <= MAX_CHARS_WITH_CONTEXT;
    for (const file of files) {
      for (const at of diffLines(file.patch)) {
        if (at.side === 'context' && !withContext) continue;
        if (at.text.length > MAX_LINE_LENGTH || (!readsComments && COMMENT_LINE.test(at.text))) continue;
        this.#readLine(file, at, found.words, found.phrases);
        if (this.#hasMaskedWords && at.side !== 'context') this.#readGeneratedValues(file, at, found.words);
      }
    }
    return found;
  }

  /** A value that is masked in the failure is known by its tag. */
  #readGeneratedValues(file: FileDiff, at: DiffLine, words: Map<string, SharedWord>): void {
    const line = at.text.slice(1);
    for (const span of generatedSpans(line, true)) {
      const key = taggedMask(line.slice(...span)).toLowerCase();
      if (this.#words.has(key)) count(words, key, MASK, file, at);
    }
  }

  #readLine(file: FileDiff, at: DiffLine, words: Map<string, SharedWord>, phrases: Map<string, SharedPhrase>): void {
    const tokens = at.text.toLowerCase().match(WORD) ?? [];
    let first: Word | undefined;
    let second: Word | undefined;
    let run: { from: number; length: number; closeness: number } | null = null;
    // One step past the end, to close the last run.
    for (let index = 0; index <= tokens.length; index++) {
      const text = index < tokens.length ? (tokens[index] as string) : '';
      const word = this.#words.get(text);
      if (word?.telling) count(words, word.key, text, file, at);
      const closeness: number | false | undefined =
        at.side !== 'context' && first && second && word && this.#runs.get(runKey(first.id, second.id, word.id));
      if (closeness && first && second && word) {
        run ??= { from: index - 2, length: first.length + second.length, closeness };
        run.length += word.length;
      } else if (run) {
        const shared = tokens.slice(run.from, index);
        const key = shared.join(' ');
        if (!phrases.has(key) && !isBareAssertion(shared))
          phrases.set(key, { text: key, file, at, closeness: run.closeness, length: run.length });
        run = null;
      }
      first = second;
      second = word;
    }
  }

  #learn(text: string): Word {
    const key = text.toLowerCase();
    const word = this.#words.get(key) ?? {
      key,
      id: this.#words.size,
      telling: false,
      length: isCommon(key) ? COMMON_WORD_LENGTH : 1,
    };
    this.#words.set(key, word);
    return word;
  }
}

/** Mentions are bounded, so there are far fewer than 2^16 words. */
function runKey(first: number, second: number, third: number): number {
  return (first * 2 ** 16 + second) * 2 ** 16 + third;
}

/** A word's place is the first line with it that was edited. */
function count(words: Map<string, SharedWord>, key: string, text: string, file: FileDiff, at: DiffLine): void {
  let word = words.get(key);
  if (!word || (word.at.side === 'context' && at.side !== 'context')) {
    word = { text, file, at, added: 0, removed: 0, stays: word !== undefined };
    words.set(key, word);
  }
  if (at.side === 'context') word.stays = true;
  if (at.side === 'added') word.added++;
  if (at.side === 'removed') word.removed++;
}

/** The words of a find as its line spells them, with what stands between them. */
export function spelling({ text, at }: Shared): string {
  const tokens = [...at.text.matchAll(WORD)];
  const wanted = text.split(' ');
  const from = tokens.findIndex((_, start) => wanted.every((word, i) => tokens[start + i]?.[0].toLowerCase() === word));
  const [first, last] = [tokens[from], tokens[from + wanted.length - 1]];
  return first && last ? at.text.slice(first.index, last.index + last[0].length) : text;
}
