import { ANY_MASK } from '../../model/redacted.js';
import { isHarmlessHex, PUBLIC_FORMAT, REACH } from './harmless.js';
import { PIECE, randomness } from './randomness.js';

// Each character is read a fixed number of times, so the time is linear.

/** Shorter values cannot be told from abbreviations. */
const MIN_LENGTH = 10;
/** Below this length, a value needs these bits on top. */
const SHORT = { length: 12, odds: 12 };
/** The odds, in bits, from which a value is masked. Foreign words, flags and source code come closer than names do. */
const ODDS = { mixed: 5, oneCase: 8, letters: 13, grouped: 12, withSigns: 14, half: 6 };
/** The odds below which a piece is a word, by the signs beside it. No value reaches across a word. */
const WORD_ODDS = { inCode: 4, inName: 1, inPassword: -3, compound: -6 };
/** Words up to this length also turn up in generated values. */
const CHANCE_WORD = 5;

/** Printable ASCII without quotation marks. */
const RUN = new RegExp(`[!#-&(-_a-~]{${MIN_LENGTH},}`, 'g');
const HEX = /(?<![A-Za-z\d])(?:[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}|(?:0x)?[\da-fA-F]{12,})(?![A-Za-z\d])/;
const SET_APART = new RegExp(String.raw`(${PUBLIC_FORMAT.source}|${ANY_MASK.source}|\[MASKED\])|${HEX.source}`, 'g');
const TOKEN = new RegExp(String.raw`[\w+/.-]{${MIN_LENGTH},}(?:={1,6}(?![\w=]))?`, 'g');
/** As licence keys and app passwords are written. Some of their groups are words by chance. */
const GROUPED =
  /(?<![A-Za-z\d])(?:[A-Za-z\d]{4}(?:-[A-Za-z\d]{4}){2,15}|[A-Za-z\d]{5}(?:-[A-Za-z\d]{5}){2,15})(?![A-Za-z\d])/g;
const PASSWORD_SIGN = /[!#$%&*?@^~;|]/;

export type Span = [start: number, end: number];

/** Where text holds values that look generated, in order. With `evenDigests`, no context excuses a hexadecimal one. */
export function generatedSpans(text: string, evenDigests = false): Span[] {
  const spans: Span[] = [];
  for (const { 0: run, index: offset } of text.matchAll(RUN)) {
    let done = 0;
    for (const { 0: value, 1: isPublic, index } of run.matchAll(SET_APART)) {
      addGroupsAndValues(spans, run.slice(done, index), offset + done);
      done = index + value.length;
      const [start, end] = [offset + index, offset + done];
      if (!isPublic && (evenDigests || !isHarmlessHex(value, ...around(text, start, end)))) spans.push([start, end]);
    }
    addGroupsAndValues(spans, run.slice(done), offset + done);
  }
  return spans;
}

export function maskGenerated(text: string, mask: string): string {
  let masked = '';
  let done = 0;
  for (const [start, end] of generatedSpans(text)) {
    masked += text.slice(done, start) + mask;
    done = end;
  }
  return masked + text.slice(done);
}

/** What stands before and after on the same line. */
function around(text: string, start: number, end: number): [string, string] {
  const before = text.slice(Math.max(0, start - REACH), start);
  return [before.slice(before.lastIndexOf('\n') + 1), text.slice(end, end + REACH).split('\n', 1)[0] ?? ''];
}

function addGroupsAndValues(spans: Span[], run: string, offset: number): void {
  let done = 0;
  for (const { 0: value, index } of run.matchAll(GROUPED)) {
    const odds = value.split('-').reduce((sum, group) => sum + randomness(group), 0);
    if (odds < ODDS.grouped || hasBothCases(value) || !/[A-Za-z]/.test(value) || isRepetitive(value)) continue;
    addValues(spans, run.slice(done, Math.max(done, index - 1)), offset + done);
    done = index + value.length;
    spans.push([offset + index, offset + done]);
  }
  addValues(spans, run.slice(done), offset + done);
}

/** A value is all that stands between two words, so that no sign inside it leaves a part in the open. */
function addValues(spans: Span[], run: string, offset: number): void {
  if (run.length < MIN_LENGTH) return;
  const words = [...run.matchAll(PIECE)]
    .map(({ 0: piece, index }): Span => [index, index + piece.length])
    .filter(([from, to]) => isWord(run.slice(from, to), run.charAt(from - 1), run.charAt(to)));
  let [start, afterWord] = [0, 0];
  const close = (end: number): void => {
    if (end - start < MIN_LENGTH) return;
    for (const [from, to] of valuesIn(run.slice(start, end))) spans.push([offset + start + from, offset + start + to]);
  };
  words.forEach(([from, to], index) => {
    // The sign beside a word joins it to the value, and is no part of either.
    const sides = [run.slice(afterWord, Math.max(0, from - 1)), run.slice(to + 1, words[index + 1]?.[0])];
    afterWord = to + 1;
    if (to - from <= CHANCE_WORD && run.charAt(to) !== '=' && areHalves(sides)) return;
    close(from - 1);
    start = afterWord;
  });
  close(run.length);
}

/** Whether a short word has only turned up by chance inside one value. */
function areHalves(sides: string[]): boolean {
  return sides.every((side) => side.length >= 3 && /[A-Za-z]/.test(side) && randomness(side) > ODDS.half);
}

function isWord(piece: string, before: string, after: string): boolean {
  if (!/^[A-Za-z]/.test(piece)) return false;
  if (before === '.' && /^[a-z]{1,4}$/.test(piece) && ':,()'.includes(after)) return true; // A file's extension.
  if (piece.length < 2) return false;
  if (!/^(?:[A-Z]?[a-z]+|[A-Z]+)\d{0,2}$/.test(piece)) return randomness(piece) < WORD_ODDS.compound;
  if (piece.length === 2)
    return after === '=' ? '?&-'.includes(before) : after === '/' && '/'.includes(before) && randomness(piece) < 1;
  const signs = before + after;
  const place =
    PASSWORD_SIGN.test(signs) && after !== '=' && before !== '/'
      ? 'inPassword'
      : /[^\w+/-]/.test(signs)
        ? 'inCode'
        : 'inName';
  return randomness(piece) < (piece.length > CHANCE_WORD ? WORD_ODDS.inName : WORD_ODDS[place]);
}

/** The whole as a password with signs in it, or else the tokens that it holds. */
function valuesIn(text: string): Span[] {
  const start = Math.max(0, text.search(/[^([{<>:,=]/));
  let end = text.length;
  while (end > start && ')]}<>:,.;\\'.includes(text.charAt(end - 1))) end--;
  const whole = text.slice(start, end);
  if (whole.length >= MIN_LENGTH && /[^\w+/.-]/.test(whole.replace(/={1,6}$/, '')) && isPassword(whole))
    return [[start, end]];
  return [...text.matchAll(TOKEN)].flatMap(({ 0: written, index }): Span[] => {
    const lead = Math.max(0, written.search(/[^.]/));
    const token = written.slice(lead).replace(/\.{1,3}$/, '');
    const isValue = [token, ...(token.match(/[A-Za-z\d]{12,}/g) ?? [])].some(isToken);
    return isValue ? [[index + lead, index + lead + token.length]] : [];
  });
}

const hasBothCases = (text: string): boolean => /[a-z]/.test(text) && /[A-Z]/.test(text);
const handicap = (text: string): number => (text.length < SHORT.length ? SHORT.odds : 0);
const isRepetitive = (text: string): boolean => new Set(text.slice(0, 200).match(/[A-Za-z\d]/g)).size <= 3;

function isToken(text: string): boolean {
  if (text.length < MIN_LENGTH || !/[A-Za-z]/.test(text) || isRepetitive(text)) return false;
  const needed = hasBothCases(text) ? ODDS.mixed : /^[A-Za-z]*\d[A-Za-z\d]*$/.test(text) ? ODDS.oneCase : ODDS.letters;
  return randomness(text.replace(/={1,6}$/, '')) - handicap(text) >= needed;
}

function isPassword(text: string): boolean {
  const letters = text.replace(/[^A-Za-z\d]/g, '');
  if (letters.length < text.length / 2 || isRepetitive(letters) || !/[A-Za-z]/.test(text)) return false;
  const decoded = text.replace(/%[0-37][\dA-F]/g, '/');
  return (
    randomness(decoded) - handicap(text) >=
    (hasBothCases(text) && PASSWORD_SIGN.test(decoded) ? ODDS.mixed : ODDS.withSigns)
  );
}
