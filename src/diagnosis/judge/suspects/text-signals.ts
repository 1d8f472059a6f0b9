import { redact } from '../../../logs/redact.js';
import { MASK } from '../../../model/redacted.js';
import type { Verb } from '../../suspects.js';
import type { Examined } from './examine.js';
import { type Shared, type SharedWord, spelling } from './shared-text.js';
import { type Observation, rarity, type Signal } from './signal.js';

/** A plain word may be prose, where one in quotes or spelled as code is a name. */
const UNMARKED = 0.5;
/** A word on both sides of a diff was only near the edit, and one in its context further still. */
const ON_BOTH_SIDES = 0.6;
const IN_CONTEXT = 0.25;
/** A phrase of this many uncommon words is not shared by chance. */
const SURE_PHRASE = 5;
/** Prose repeats the names in the code, and breaks nothing by it, unless the prose is what is checked. */
const IN_DOCS = 0.5;

interface Find {
  found: Shared;
  strength: number;
  verb: Verb;
}

/** The strongest find that may be quoted. What is a secret in its line of the diff is not, wherever else it stands. */
function quoting(finds: Find[]): Observation | null {
  for (const { found, strength, verb } of finds.sort((a, b) => b.strength - a.strength)) {
    const { file, at } = found;
    const text = spelling(found);
    if (text !== MASK && !redact(at.text.slice(1)).includes(text)) continue;
    return { strength, text, verb, file: file.path, line: at.side === 'removed' ? at.oldLine : at.line };
  }
  return null;
}

function verbOf({ added, removed }: SharedWord): Verb {
  return removed === 0 ? 'added' : added === 0 ? 'removed' : 'changed';
}

const inDocs = ({ docs }: Examined, { file }: Shared): number => (docs.has(file) ? IN_DOCS : 1);

export const identifier: Signal = (change, lineup) =>
  quoting(
    lineup.clues.mentions.words.flatMap(({ text, closeness, marked }) => {
      const key = text.toLowerCase();
      const word = change.words.get(key);
      if (!word || word.at.side === 'context') return [];
      const strength =
        closeness *
        (marked ? 1 : UNMARKED) *
        (word.added === word.removed ? ON_BOTH_SIDES : 1) *
        inDocs(change, word) *
        rarity(lineup, ({ words }) => words.has(key));
      return { found: word, strength, verb: verbOf(word) };
    }),
  );

export const phrase: Signal = (change, lineup) =>
  quoting(
    [...change.phrases].map(([key, found]) => ({
      found,
      strength:
        found.closeness *
        Math.min(1, (found.length - 1) / (SURE_PHRASE - 1)) *
        inDocs(change, found) *
        rarity(lineup, ({ phrases }) => phrases.has(key)),
      verb: found.at.side === 'added' ? 'added' : 'removed',
    })),
  );

/** Many weak words add up, and a large diff has some of them by chance. */
export const wordOverlap: Signal = (change, lineup) => {
  let sum = 0;
  for (const { text, closeness } of lineup.clues.mentions.words) {
    const key = text.toLowerCase();
    const word = change.words.get(key);
    if (word)
      sum += closeness * (word.at.side === 'context' ? IN_CONTEXT : 1) * rarity(lineup, ({ words }) => words.has(key));
  }
  return sum > 0 ? { strength: sum / (sum + 2) } : null;
};

export const topic: Signal = (change, lineup) => {
  let sum = 0;
  for (const part of change.topics)
    sum += (lineup.topics.get(part) ?? 0) * rarity(lineup, ({ topics }) => topics.has(part));
  return sum > 0 ? { strength: sum / (sum + 1) } : null;
};
