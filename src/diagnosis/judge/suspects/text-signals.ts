import { isCommon } from '../../../logs/mentions/words.js';
import { redact } from '../../../logs/redact.js';
import { kindOf } from '../../../model/file-kinds.js';
import { plain } from '../../../model/file-names.js';
import { MASK } from '../../../model/redacted.js';
import type { Family } from '../../../model/verdict.js';
import type { Verb } from '../../suspects.js';
import type { Examined, Part } from './examine.js';
import { type Shared, type SharedWord, spelling } from './shared-text.js';
import { type Lineup, type Observation, rarity, type Signal, strongest } from './signal.js';

/** A plain word may be prose, where one in quotes or spelled as code is a name. */
const UNMARKED = 0.5;
/** A word on both sides of a diff was only near the edit. */
const ON_BOTH_SIDES = 0.5;
/** The closeness of the line that says what failed. */
const IN_THE_ERROR = 0.9;
/** A phrase of this many uncommon words is not shared by chance. */
const SURE_PHRASE = 5;
/** Where values differ in more tokens than this, the common ones among them are in any diff. */
const FEW_DIFFERENCES = 4;
/** Without knowing which value is expected, an edit is as likely to mend the test as to break it. */
const UNORDERED = 0.5;
/** So that one uncommon token is a clear tie. */
const HALF_AT_DIFFERENCES = 0.75;
const RUNS_CODE: Family[] = ['test', 'build', 'dependency', 'database'];

interface Find {
  found: Shared;
  strength: number;
  verb: Verb;
  /** A reader would not take it for a reason. */
  isVague?: boolean;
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

/** Adding what a test expects, or removing what it got instead, is no way to break it. */
function helpsTheTest({ found: { text }, verb }: Find, { clues }: Lineup): boolean {
  const { expected, actual } = clues.mentions.differences;
  const words = text.split(' ').map(plain);
  const has = (tokens: string[]): boolean => tokens.some((token) => words.includes(plain(token)));
  return verb === 'added' ? has(expected) && !has(actual) : verb === 'removed' && has(actual) && !has(expected);
}

function wordFinds(change: Examined, lineup: Lineup, part: Part): Find[] {
  return lineup.clues.mentions.words.flatMap(({ text, closeness, marked }) => {
    const key = text.toLowerCase();
    const word = change.shared[part].words.get(key);
    if (!word || word.at.side === 'context') return [];
    const verb = verbOf(word);
    // What one change removes, another must have added. That makes the removal no less telling.
    const isShared = ({ shared }: Examined): boolean => {
      const other = shared[part].words.get(key);
      return other !== undefined && !(verb === 'removed' && other.added > other.removed);
    };
    const isKept = word.added === word.removed;
    const strength = closeness * (marked ? 1 : UNMARKED) * (isKept ? ON_BOTH_SIDES : 1) * rarity(lineup, isShared);
    const isGone = verb === 'removed' && !word.stays;
    const isVague = marked ? isKept && closeness < IN_THE_ERROR : !isGone || closeness < IN_THE_ERROR;
    return { found: word, strength, verb, isVague };
  });
}

function phraseFinds(change: Examined, lineup: Lineup, part: Part): Find[] {
  return [...change.shared[part].phrases].map(([key, found]) => ({
    found,
    strength:
      found.closeness *
      Math.min(1, (found.length - 1) / (SURE_PHRASE - 1)) *
      rarity(lineup, (other) => other.shared[part].phrases.has(key)),
    verb: found.at.side === 'added' ? 'added' : 'removed',
  }));
}

export const identifier: Signal = (change, lineup) =>
  quoting(wordFinds(change, lineup, 'code').filter((find) => !find.isVague && !helpsTheTest(find, lineup)));

export const vagueWord: Signal = (change, lineup) =>
  strongest(wordFinds(change, lineup, 'code').filter((find) => find.isVague && !helpsTheTest(find, lineup)));

export const phrase: Signal = (change, lineup) =>
  quoting(phraseFinds(change, lineup, 'code').filter((find) => !helpsTheTest(find, lineup)));

function quotedIn(change: Examined, lineup: Lineup, part: Part): Observation | null {
  const words = wordFinds(change, lineup, part).filter(({ isVague }) => !isVague);
  return quoting([...words, ...phraseFinds(change, lineup, part)]);
}

/** Tests of one subject share their words, so what is added to a file that the failure does not name ties nothing. */
export const testText: Signal = (change, lineup) => {
  const found = quotedIn(change, lineup, 'tests');
  const isUnnamed = change.files.some(({ diff, named }) => diff.path === found?.file && named.length === 0);
  const namesATest = lineup.clues.mentions.files.some(({ text }) => kindOf(text, '') === 'test');
  return found?.verb === 'added' && isUnnamed && namesATest ? { strength: found.strength } : found;
};

/** Some tests do read a page. But where code failed, a page's words only order the list: they tie nothing. */
export const docsText: Signal = (change, lineup) => {
  const found = quotedIn(change, lineup, 'docs');
  return found && RUNS_CODE.includes(lineup.clues.family) ? { strength: found.strength } : found;
};

/** It removes what a test expects, or adds what the test got instead. */
export const difference: Signal = (change, lineup) => {
  const { differences } = lineup.clues.mentions;
  const [expected, actual] = [new Set<string>(differences.expected), new Set<string>(differences.actual)];
  const common = Math.min(1, FEW_DIFFERENCES / new Set([...expected, ...actual]).size);
  const finds = [...change.contradictions].map(([token, found]): Find & { isUnordered: boolean } => {
    // Values are made of a program's strings. Elsewhere in its code, the same token may mean anything.
    const inCode = isCommon(token) ? UNMARKED : found.isOnBothSides ? ON_BOTH_SIDES : 1;
    const telling = (isCommon(token) ? common : 1) * (found.isInString ? 1 : inCode);
    const isUnordered = expected.has(token) && actual.has(token);
    return {
      found,
      strength:
        telling * (isUnordered ? UNORDERED : 1) * rarity(lineup, ({ contradictions }) => contradictions.has(token)),
      verb: found.at.side === 'added' ? 'added' : 'removed',
      isUnordered,
    };
  });
  const sum = finds.reduce((total, { strength }) => total + strength, 0);
  // The tie says which value the test expects, so it needs a runner that tells.
  const quoted = quoting(finds.filter(({ isUnordered }) => !isUnordered));
  return sum > 0 ? { ...quoted, strength: sum / (sum + HALF_AT_DIFFERENCES) } : null;
};

export const namedFunction: Signal = (change, lineup) =>
  strongest(
    lineup.clues.mentions.words.flatMap(({ text, closeness }) => {
      const key = text.toLowerCase();
      const found = change.functions.get(key);
      if (!found) return [];
      return {
        strength: closeness * rarity(lineup, ({ functions }) => functions.has(key)),
        text,
        file: found.file.path,
        line: found.at.line,
      };
    }),
  );

export const topic: Signal = (change, lineup) => {
  let sum = 0;
  for (const part of change.topics)
    sum += (lineup.topics.get(part) ?? 0) * rarity(lineup, ({ topics }) => topics.has(part));
  return sum > 0 ? { strength: sum / (sum + 1) } : null;
};
