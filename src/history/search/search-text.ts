import { LineCleaner } from '../../logs/read/line-cleaner.js';
import type { Page } from '../../logs/read/page.js';
import { redact } from '../../logs/redact.js';
import type { Redacted } from '../../model/redacted.js';
import type { Clusterer } from '../clusters/clusterer.js';
import { testCluster } from '../clusters/test-cluster.js';
import { TypedPath } from './typed-path.js';

/** Closest first: the same text, one within the other, or all the words of one in the other. */
export const MATCHES = ['same', 'part', 'words'] as const;
export type Match = (typeof MATCHES)[number];

const MOST_WORDS = 16;
/** A shorter title is in a long line by chance. */
const TELLING = { characters: 8, words: 3 };
/** A reason may end with its test, its file or the job's phase, which the log's line does not have. */
const SUBJECT = / \([^()]*\)$/;
/** A test's name. In a sentence, brackets hold no parameters. */
const WITH_PARAMETERS = /^[^\s[(]+[[(/]/;

const plain = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();
const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** What a person typed or pasted, in the forms in which the history may have it. */
export class SearchText {
  /** Without colours and timestamps. */
  readonly text: string;
  /** The longest, for narrowing the search in the database. */
  readonly words: string[];
  /** It has further words, and so may hold a whole error that has none of `words`. */
  readonly isLong: boolean;
  readonly path: TypedPath | null;
  readonly #forms: { text: string; words: Set<string> }[];

  constructor(
    typed: string,
    private readonly clusterer: Clusterer,
  ) {
    const cleaner = new LineCleaner();
    const linesOf = (page: Page): string[] => Array.from({ length: page.length }, (_, index) => page.line(index));
    this.text = [...linesOf(cleaner.push(typed.trim())), ...linesOf(cleaner.end())].join('\n').trim();
    const redacted = redact(this.text);
    this.path = TypedPath.of(redacted);
    const forms = [redacted, this.#masked(redacted)];
    if (WITH_PARAMETERS.test(redacted)) forms.push(testCluster(redacted).key);
    this.#forms = [...new Set(forms.map(plain))].map((text) => ({ text, words: new Set(wordsIn(text)) }));
    const words = [...new Set(forms.flatMap(wordsIn))].sort((a, b) => b.length - a.length);
    this.words = words.slice(0, MOST_WORDS);
    this.isLong = words.length > MOST_WORDS;
  }

  /** With a cluster's title or a test's name. */
  match(title: string): Match | null {
    const whole = plain(title);
    const core = whole.replace(SUBJECT, '');
    if (this.#forms.some(({ text }) => text === whole || text === core)) return 'same';
    if (this.#forms.some(({ text }) => whole.includes(text) || standsIn(core, text))) return 'part';
    if (this.path?.holdsClassOf(title)) return 'part';
    const [all, own] = [new Set(wordsIn(whole)), new Set(wordsIn(core))];
    const sharesWords = ({ words }: { words: Set<string> }): boolean =>
      (words.size > 1 && [...words].every((word) => all.has(word))) ||
      (own.size >= TELLING.words && [...own].every((word) => words.has(word)));
    return this.#forms.some(sharesWords) ? 'words' : null;
  }

  /** With a recorded line, whose numbers differ. */
  matchLine(line: string): Match | null {
    return this.match(line) ?? this.match(this.#masked(line as Redacted));
  }

  #masked(line: Redacted): string {
    return this.clusterer.byReason(line)?.title ?? line;
  }
}

/** As whole words, so that `test_total` is not found in `test_total_with_tax`. */
function standsIn(part: string, text: string): boolean {
  const start = part.length >= TELLING.characters ? text.indexOf(part) : -1;
  return start >= 0 && !/\w/.test((text[start - 1] ?? '') + (text[start + part.length] ?? ''));
}
