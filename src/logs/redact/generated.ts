import { ANY_MASK } from '../../model/redacted.js';
import { isHarmlessHex, PUBLIC_FORMAT, REACH } from './harmless.js';
import { areHalves, CHANCE_WORD, isGroupedKey, isPassword, isToken, isWord, MIN_LENGTH } from './looks-generated.js';

// Each character is read a fixed number of times, so the time is linear.

/** Printable ASCII. A quotation mark ends it, unless it neither opens nor closes a string. */
const RUN_OF_ANY_LENGTH = /[!#-&(-_a-~]+(?:(?<![([{=:,\\<>])["'`](?![)\]},:;.\\<>/])[!#-&(-_a-~]+){0,8}/;
/** Most words are too short to be looked at. */
const RUN = new RegExp(`(?=[!-~]{${MIN_LENGTH}})${RUN_OF_ANY_LENGTH.source}`, 'g');
const HEX =
  /(?:(?<![A-Za-z\d])|(?<=\\[nrt]))(?:[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}|(?:0x)?[\da-fA-F]{12,})(?![A-Za-z\d])/;
const SET_APART = new RegExp(String.raw`(${PUBLIC_FORMAT.source}|${ANY_MASK.source}|\[MASKED\])|${HEX.source}`, 'g');
/** Letters and digits in a row, or an escape such as `%2F` or `\n`, whose letters belong to no word. */
const PIECE = /[A-Za-z\d]+|%(?:2[0-9A-F]|3[A-F]|40|5[BD])|\\(?:[nrt]|x[\da-fA-F]{2}|u[\da-fA-F]{4})/g;
const TOKEN = new RegExp(String.raw`[\w+/.-]{${MIN_LENGTH},}(?:={1,6}(?![\w=]))?`, 'g');
/** As licence keys and app passwords are written. */
const GROUPED =
  /(?<![A-Za-z\d])(?:[A-Za-z\d]{4}(?:-[A-Za-z\d]{4}){2,15}|[A-Za-z\d]{5}(?:-[A-Za-z\d]{5}){2,15})(?![A-Za-z\d])/g;
/** What may stand beside a token without being part of it, as in `id:…:443`. */
const TRIMMINGS = /^(?:[^A-Za-z!#$%*@^~]*[a-z]){0,3}[^A-Za-z!#$%*@^~]*$/;

export type Span = [start: number, end: number];

/** As `matchAll`, which copies the pattern at each call. That takes longer than searching a short text. */
function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** Where text holds values that look generated, in order. With `evenDigests`, no context excuses a hexadecimal one. */
export function generatedSpans(text: string, evenDigests = false): Span[] {
  const spans: Span[] = [];
  // An excerpt repeats its paths and names. Only a hexadecimal value depends on what stands around it.
  const harmless = new Set<string>();
  for (const { 0: run, index: offset } of allMatches(text, RUN)) {
    if (run.length < MIN_LENGTH || harmless.has(run)) continue;
    const before = spans.length;
    let done = 0;
    let hasHex = false;
    for (const { 0: value, 1: isPublic, index } of allMatches(run, SET_APART)) {
      addGroupsAndValues(spans, run.slice(done, index), offset + done);
      done = index + value.length;
      if (isPublic) continue;
      hasHex = true;
      const span: Span = [offset + index, offset + done];
      if (evenDigests || !isHarmlessHex(value, ...around(text, ...span))) spans.push(span);
    }
    addGroupsAndValues(spans, run.slice(done), offset + done);
    if (!hasHex && spans.length === before) harmless.add(run);
  }
  return spans;
}

export function maskGenerated(text: string, mask: string): string {
  return replaceSpans(text, generatedSpans(text), mask);
}

function replaceSpans(text: string, spans: Span[], mask: string): string {
  let masked = '';
  let done = 0;
  for (const [start, end] of spans) {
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
  if (run.length < MIN_LENGTH) return;
  let done = 0;
  for (const { 0: value, index } of allMatches(run, GROUPED)) {
    if (!isGroupedKey(value)) continue;
    addValues(spans, run.slice(done, Math.max(done, index - 1)), offset + done);
    done = index + value.length;
    spans.push([offset + index, offset + done]);
  }
  addValues(spans, run.slice(done), offset + done);
}

/** A value is all that stands between two words, so that no sign inside it leaves a part in the open. */
function addValues(spans: Span[], run: string, offset: number): void {
  if (run.length < MIN_LENGTH) return;
  const words = allMatches(run, PIECE).filter(({ 0: piece, index }) =>
    isWord(piece, signAt(run, index - 1), signAt(run, index + piece.length)),
  );
  let start = 0;
  let afterWord = 0;
  words.forEach(({ 0: word, index: from }, position) => {
    const to = from + word.length;
    // The sign beside a word joins it to the value, and is no part of either.
    const left = run.slice(afterWord, Math.max(0, from - 1));
    afterWord = to + 1;
    const mayBeChance = word.length <= CHANCE_WORD && left !== '';
    if (mayBeChance && areHalves([left, run.slice(afterWord, words[position + 1]?.index)], run[to] === '=')) return;
    addValuesBetweenWords(spans, run.slice(start, Math.max(0, from - 1)), offset + start);
    start = afterWord;
  });
  addValuesBetweenWords(spans, run.slice(start), offset + start);
}

function signAt(run: string, index: number): string {
  return index >= 0 && index < run.length ? run.charAt(index) : '';
}

function addValuesBetweenWords(spans: Span[], text: string, offset: number): void {
  if (text.length < MIN_LENGTH) return;
  for (const [from, to] of valuesIn(text)) spans.push([offset + from, offset + to]);
}

/** The tokens that text holds, or the whole as a password with signs in it. */
function valuesIn(text: string): Span[] {
  const tokens = allMatches(text, TOKEN).flatMap(({ 0: written, index }): Span[] => {
    const lead = Math.max(0, written.search(/[^.]/));
    const token = written.slice(lead).replace(/\.{1,3}$/, '');
    const isValue = [token, ...(token.match(/[A-Za-z\d]{12,}/g) ?? [])].some(isToken);
    return isValue ? [[index + lead, index + lead + token.length]] : [];
  });
  if (tokens.length > 0 && TRIMMINGS.test(replaceSpans(text, tokens, ''))) return tokens;

  const start = Math.max(0, text.search(/[^([{<>:,=]/));
  let end = text.length;
  while (end > start && ')]}<>:,.;\\'.includes(text.charAt(end - 1))) end--;
  const whole = text.slice(start, end);
  return /[^\w+/.-]/.test(whole.replace(/={1,6}$/, '')) && isPassword(whole) ? [[start, end]] : tokens;
}
