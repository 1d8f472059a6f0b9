import { randomness } from './randomness.js';

/** Shorter values cannot be told from abbreviations. */
export const MIN_LENGTH = 10;
/** Below this length, a value needs these bits on top. */
const SHORT = { length: 12, odds: 12 };
/** The odds, in bits, from which a value is masked. Foreign words, flags and source code come closer than names do. */
const ODDS = { bothCases: 5, oneCaseAndDigits: 8, oneCase: 13, grouped: 12, likeCode: 14, half: 6 };
/** The odds below which a piece is a word, by the signs beside it. */
const WORD_ODDS = { inCode: 4, inName: 1, inPassword: -3, compound: -6 };
/** Words up to this length also turn up in generated values. */
export const CHANCE_WORD = 5;

const PASSWORD_SIGN = /[!#$%&*?@^~;|]/;
/** Source code seldom has this many kinds of them so close together. */
const MANY_SIGNS = 3;
/** Regular expressions, globs and HTML's entities are as full of signs as passwords are. */
const PATTERN = /\\[sdw][*+?]|\[[\^_]?(?:a-z|A-Z|0-9)|a-zA-Z|A-Za-z|&#\d{2,4};|\*\*\//;
const PLAIN_WORD = /^(?:[A-Z]?[a-z]+|[A-Z]+)\d{0,2}$/;

const hasBothCases = (text: string): boolean => /[a-z]/.test(text) && /[A-Z]/.test(text);
const signsIn = (text: string): number => new Set([...text].filter((sign) => PASSWORD_SIGN.test(sign))).size;
const oddsOf = (text: string): number => randomness(text) - (text.length < SHORT.length ? SHORT.odds : 0);

/** A number or a filler such as `xxxxxxxx` is no value. */
function isVaried(text: string): boolean {
  return /[A-Za-z]/.test(text) && new Set(text.slice(0, 200).match(/[A-Za-z\d]/g)).size > 3;
}

/** For text in the alphabet of base64 or base64url, or a part of it. */
export function isToken(text: string): boolean {
  if (text.length < MIN_LENGTH || PATTERN.test(text) || !isVaried(text)) return false;
  const inOneCase = /^[A-Za-z]*\d[A-Za-z\d]*$/.test(text) ? ODDS.oneCaseAndDigits : ODDS.oneCase;
  return oddsOf(text.replace(/={1,6}$/, '')) >= (hasBothCases(text) ? ODDS.bothCases : inOneCase);
}

/** For text with other signs in it. */
export function isPassword(text: string): boolean {
  if (text.length < MIN_LENGTH || PATTERN.test(text) || !isVaried(text)) return false;
  const decoded = text.replace(/%[0-37][\dA-F]/g, '/');
  const signs = signsIn(decoded);
  const shareOfLetters = text.replace(/[^A-Za-z\d]/g, '').length / text.length;
  if (shareOfLetters < (signs >= MANY_SIGNS ? 0.25 : 0.5)) return false;
  return oddsOf(decoded) >= (signs >= (hasBothCases(text) ? 1 : MANY_SIGNS) ? ODDS.bothCases : ODDS.likeCode);
}

/** For groups of one length, with hyphens between them. Some of the groups are words by chance. */
export function isGroupedKey(text: string): boolean {
  const odds = text.split('-').reduce((sum, group) => sum + randomness(group), 0);
  return odds >= ODDS.grouped && !hasBothCases(text) && isVaried(text);
}

/** `before` and `after` are the signs beside the piece, and empty at the ends of the text. */
export function isWord(piece: string, before: string, after: string): boolean {
  if (!/^[A-Za-z]/.test(piece)) return false;
  const isExtension = before === '.' && /^[a-z]{1,4}$/.test(piece) && ':,()'.includes(after);
  if (isExtension || piece.length < 2) return isExtension;
  if (!PLAIN_WORD.test(piece)) return randomness(piece) < WORD_ODDS.compound;
  if (piece.length === 2 && after === '=') return '?&-'.includes(before);
  if (piece.length === 2 && (after !== '/' || !'/'.includes(before))) return false;
  const needed = WORD_ODDS[placeBetween(before, after)];
  return randomness(piece) < (piece.length > CHANCE_WORD ? Math.min(needed, WORD_ODDS.inName) : needed);
}

function placeBetween(before: string, after: string): keyof typeof WORD_ODDS {
  if (PASSWORD_SIGN.test(before + after) && after !== '=' && before !== '/') return 'inPassword';
  return /[^\w+/-]/.test(before + after) ? 'inCode' : 'inName';
}

/** Whether the short word between these has only turned up by chance inside one value. */
export function areHalves(sides: string[], isAssigned: boolean): boolean {
  const both = sides.join('');
  if (sides.every((side) => /\w/.test(side)) && signsIn(both) >= MANY_SIGNS && isPassword(both)) return true;
  const isHalf = (side: string): boolean => side.length >= 3 && /[A-Za-z]/.test(side) && randomness(side) > ODDS.half;
  return !isAssigned && sides.every(isHalf);
}
