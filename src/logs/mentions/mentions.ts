import type { Mention, Mentions } from '../../model/mentions.js';
import { ANY_MASK, type Redacted } from '../../model/redacted.js';
import { TAGGED_GENERATED_VALUE } from '../redact/tags.js';
import { discountBackground } from './background.js';
import { differencesIn } from './compared.js';
import { type FailurePosition, failingLines } from './failing-lines.js';
import { pathsIn, rowNumber } from './paths.js';
import { wordsIn } from './words.js';

const LIMITS = { files: 80, modules: 40, words: 200, phrases: 40 };
const MAX_LINE_LENGTH = 1000;
const MAX_NAME_LENGTH = 300;

/** `a.b.Cart`, `App\Cart` and `cart::total`, or a class on its own, such as `CartTest`. */
const MODULE = /(?<![\w/.\\-])(?:[A-Za-z_]\w*(?:(?:\.|\\|::)[A-Za-z_]\w*)+|[A-Z][a-z\d]+[A-Z_]\w+)/g;
/** An escaped line break or tab, and an address in memory. */
const NO_WORD = /\\[nt](?=[a-z])|\b0x[\da-f]+/g;
const STACK_FRAME = /^\s*(?:at |from |File "|#\d+ )/;

/** Reads what a failure names from its part of the log. `quote` gives the lines at some indexes, redacted. */
export function readMentions(
  position: FailurePosition,
  quote: (indexes: number[]) => ReadonlyMap<number, Redacted>,
): Mentions {
  const failing = failingLines(position);
  const lines = [...failing].sort(([a], [b]) => a - b);
  const quoted = quote(lines.map(([index]) => index));
  const mentions = mentionsIn(lines.map(([index, closeness]) => ({ text: quoted.get(index) as Redacted, closeness })));
  return { ...mentions, words: discountBackground(mentions.words, position, failing) };
}

/** What these lines name. They come in the order in which they were printed. */
export function mentionsIn(lines: readonly Mention[]): Mentions {
  const differences = differencesIn(lines.map(({ text }) => text.slice(0, MAX_LINE_LENGTH).replace(ANY_MASK, ' ')));
  const found: Mentions = { files: [], modules: [], words: [], phrases: [], differences, inLibrary: false };
  let closestPlace = 0;
  let heading: string | undefined;
  for (const { text: whole, closeness } of lines) {
    // A part of a redacted line is redacted too.
    const mention = (text: string): Mention => ({
      text: text.slice(0, MAX_NAME_LENGTH) as Redacted,
      closeness: Math.round(closeness * 100) / 100,
    });
    const text = whole.slice(0, MAX_LINE_LENGTH);
    const paths = pathsIn(text);
    const own = paths.filter(({ thirdParty }) => !thirdParty);
    found.files.push(...own.map(({ path, line }) => ({ ...mention(path), line })));
    const place = paths.find(({ line }) => line !== null);
    if (place && closeness > closestPlace) [closestPlace, found.inLibrary] = [closeness, place.thirdParty];
    if (STACK_FRAME.test(text) && place?.thirdParty) continue;

    const row = rowNumber(text);
    if (row === null) heading = paths.length > 0 ? own.at(-1)?.path : heading;
    else if (heading) found.files.push({ ...mention(heading), line: row });

    // The folders above a checkout are the same in every log.
    const prose = paths.reduceRight(
      (rest, { folders: [from, to] }) => `${rest.slice(0, from)} ${rest.slice(to)}`,
      text,
    );
    found.modules.push(...(text.match(MODULE) ?? []).map(mention));
    found.words.push(
      ...wordsIn(prose.replace(ANY_MASK, ' ').replace(NO_WORD, ' ')).map(({ word, marked }) => ({
        ...mention(word),
        marked,
      })),
    );
    found.words.push(...(prose.match(TAGGED_GENERATED_VALUE) ?? []).map((tag) => ({ ...mention(tag), marked: true })));
    if (!STACK_FRAME.test(text) && /\w/.test(text)) found.phrases.push(mention(text.trim()));
  }
  return mergeMentions([found]);
}

/** Each thing once, where it stood closest. */
export function mergeMentions(all: readonly Mentions[]): Mentions {
  const words = all.flatMap((each) => each.words);
  const marked = new Set(words.filter((word) => word.marked).map(({ text }) => text));
  return {
    files: closest(
      all.flatMap((each) => each.files),
      LIMITS.files,
      ({ text, line }) => `${text}:${line}`,
    ),
    modules: closest(
      all.flatMap((each) => each.modules),
      LIMITS.modules,
    ),
    words: closest(words, LIMITS.words).map((word) => ({ ...word, marked: marked.has(word.text) })),
    phrases: closest(
      all.flatMap((each) => each.phrases),
      LIMITS.phrases,
    ),
    differences: {
      expected: [...new Set(all.flatMap(({ differences }) => differences.expected))],
      actual: [...new Set(all.flatMap(({ differences }) => differences.actual))],
      onlyIn: all.find(({ differences }) => differences.onlyIn)?.differences.onlyIn,
    },
    inLibrary: all.some((each) => each.inLibrary),
  };
}

function closest<Each extends Mention>(
  mentions: Each[],
  limit: number,
  keyOf = ({ text }: Each): string => text,
): Each[] {
  const byKey = new Map<string, Each>();
  for (const mention of mentions.toSorted((a, b) => b.closeness - a.closeness))
    if (byKey.size < limit && !byKey.has(keyOf(mention))) byKey.set(keyOf(mention), mention);
  return [...byKey.values()];
}
