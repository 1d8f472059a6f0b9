import { ANY_MASK } from '../../model/redacted.js';
import { isHarmlessHex, PUBLIC_FORMAT, REACH } from './harmless.js';
import { areHalves, CHANCE_WORD, isGroupedKey, isPassword, isToken, isWord, MIN_LENGTH } from './looks-generated.js';

// Each character is read a fixed number of times, so the time is linear.

/** Printable ASCII. A quotation mark ends it, unless it neither opens nor closes a string. */
const RUN = /[!#-&(-_a-~]+(?:(?<![([{=:,\\<>])["'`](?![)\]},:;.\\<>/])[!#-&(-_a-~]+){0,8}/g;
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

/** Where text holds values that look generated, in order. With `evenDigests`, no context excuses a hexadecimal one. */
export function generatedSpans(text: string, evenDigests = false): Span[] {
  const spans: Span[] = [];
  for (const { 0: run, index: offset } of text.matchAll(RUN)) {
    if (run.length < MIN_LENGTH) continue;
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
  let done = 0;
  for (const { 0: value, index } of run.matchAll(GROUPED)) {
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
    if (to - from <= CHANCE_WORD && areHalves(sides, run.charAt(to) === '=')) return;
    close(from - 1);
    start = afterWord;
  });
  close(run.length);
}

/** The tokens that text holds, or the whole as a password with signs in it. */
function valuesIn(text: string): Span[] {
  const tokens = [...text.matchAll(TOKEN)].flatMap(({ 0: written, index }): Span[] => {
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
