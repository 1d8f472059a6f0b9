import { isBareComparison } from '../logs/failures/test-error.js';
import { REASON_ALGORITHM, reasonCluster } from '../logs/reason-cluster.js';
import { ANY_MASK, type Redacted } from '../model/redacted.js';
import type { LogFailure } from '../model/verdict.js';

// A cluster blanks every number, so "expected 503 to be 200" and "expected 500 to be 200" are one cluster.
// That is too coarse for an excuse. Here a value is blanked only where it cannot be the point of the error.

/** In an entry's error, it stands for any characters but spaces. */
const WILDCARD = '<*>';
const BLANK = '\0';
/** A test that has failed with so many different values receives another each time. */
export const VARYING_VALUES = 3;

const GENERATED = [
  ANY_MASK,
  /(?:\/private)?\/(?:tmp|var\/tmp)\/(?:pytest-of-[^/\s]+\/)?[^\s/'"`:)]+|(?<=\\Temp\\)[^\s\\'"`:)]+/g,
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi,
  // Addresses in memory. Eight digits or fewer may be an error's code.
  /\b0x[\da-f]{9,}\b|(?<= at )0x[\da-f]+\b|(?<=\w@)[\da-f]{6,8}\b/gi,
  // Ports that the system hands out, and containers' addresses. Port 5432 is another service than 6379.
  /(?<=(?:localhost|\d\.\d{1,3}|\]|::1):|\bport[ =:]{1,2})[3-6]\d{4}\b/gi,
  /\b(?:10\.\d+|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d+\.\d+(?=:\d)/g,
  /(?<=\bpid[ =:]{1,2})\d+/gi,
];
const CHECKOUT = /\/builds\/(?:[\w-]+\/\d+\/)?/g;

/** These differ from run to run too, but an assertion that compares two of them is about them. */
const MEASURED = [
  /\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?/g,
  /(?<![\w.])(?:\d+(?:\.\d+)? ?(?:[nµum]?s|m|secs?|(?:milli)?seconds?)(?![a-zA-Z]))+/g,
  /(?<![a-z\d])(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,}(?![a-z\d])/g,
  // A clock's reading, or the difference of two.
  /(?<![\w.])\d+\.\d{6,}(?![\w.])/g,
];
const COMPARES =
  /[=!]=|(?<! or )\b(?:(?:to|toStrict|not)?equal|identical)|\bto be (?!less|below|greater|above|at |close|within)['"\d]|\bexpected\b.*\b(?:got|but was|but found|received|actual)\b|\bgot\b.*\bwant\b/i;

const PLACE = /\.[a-z]{1,7}:\d+(?::\d+)?|\bline \d+/g;
/** Longer numbers are ids and times. */
const NUMBER = /(?<![\w.-])-?\d{1,8}(?:\.\d+)?(?!\w)/g;
const CODE = /(?<=(?:status|code|errno|error|HTTP|port)\W{1,3})\d{1,5}\b/gi;

function blanked(error: string, compares: boolean): string {
  const line = error.replace(/\s+/g, ' ').trim().replace(CHECKOUT, '/builds/');
  return [...GENERATED, ...(compares ? [] : MEASURED)].reduce((text, value) => text.replace(value, BLANK), line);
}

/** Whether the word is these parts in their order, with anything between them. */
function fits(word: string, [first = '', ...rest]: string[]): boolean {
  const last = rest.pop();
  if (last === undefined) return word === first;
  let end = first.length;
  for (const part of rest) {
    const start = word.indexOf(part, end);
    if (start < 0) return false;
    end = start + part.length;
  }
  return word.startsWith(first) && word.slice(end).endsWith(last);
}

/** What is known of the error of a pipeline's failure. */
interface FailureError {
  test: { inReport: boolean } | null;
  /** Its cluster, or else its category. */
  error: string;
  line: string | null;
  wordedByLog?: true;
  logged?: LogFailure | undefined;
}

export const isReported = ({ test, wordedByLog }: FailureError): boolean => Boolean(test?.inReport && !wordedByLog);

/** Whether an error is the known one, apart from what differs between any two runs. Without a cluster, its words tell. */
export function isSameError(known: string | FailureError, seen: string | FailureError): boolean {
  const textOf = (each: string | FailureError): string => (typeof each === 'string' ? each : (each.line ?? ''));
  if (typeof known === 'string' || typeof seen === 'string') return fitsText(textOf(known), textOf(seen));
  // One that is known only by its category could be any other, such as one for want of a protected variable.
  if (!known.test && !known.error.startsWith(REASON_ALGORITHM)) {
    const wordsOf = (each: FailureError): string => textOf(each).replace(/\S*\d\S*/g, '0');
    return known.error === seen.error && fitsText(wordsOf(known), wordsOf(seen));
  }
  // A report and a log word one error differently, so each is compared with its like. Where both can be, both must agree.
  const [one, other] = [known.logged?.cluster, seen.logged?.cluster];
  // A log's cluster leaves out the value that a test received, and its message has it.
  const [said, saidToo] = [known, seen].map(({ logged }) => logged?.message && reasonCluster(logged.message)?.id);
  const inLogs = known.test && one && other ? one === other && (!said || !saidToo || said === saidToo) : null;
  const isOneCluster = known.error === seen.error;
  return isReported(known) === isReported(seen) ? isOneCluster && inLogs !== false : (inLogs ?? isOneCluster);
}

function fitsText(listed: string, seen: string): boolean {
  const compares = COMPARES.test(seen);
  const patterns = blanked(listed, compares).split(' ');
  const wordsFit = (text: string, against: string[]): boolean => {
    const words = text.split(' ');
    return words.length === against.length && against.every((each, at) => fits(words[at] ?? '', each.split(WILDCARD)));
  };
  // A wildcard inside a duration, as in "after <*> ms", keeps that from being blanked on one side only.
  return (
    wordsFit(blanked(seen, compares), patterns) ||
    (listed.includes(WILDCARD) && wordsFit(blanked(seen, true), blanked(listed, true).split(' ')))
  );
}

/** What fits all of these errors, if they differ only in numbers. Those that differ become wildcards. */
export function withWildcards(errors: string[]): string | null {
  const [first = [], ...others] = errors.map((error) => error.split(/(\d+(?:\.\d+)?)/));
  const differs = (at: number): boolean => others.some((parts) => parts[at] !== first[at]);
  if (others.some(({ length }) => length !== first.length) || first.some((_, at) => at % 2 === 0 && differs(at)))
    return null;
  const error = first.map((part, at) => (differs(at) ? WILDCARD : part)).join('');
  // Without the expected number, it would fit every such check of the test.
  return saysTooLittle(error) || (COMPARES.test(error) && !/\d/.test(error)) ? null : error;
}

/** The numbers that tell two errors of one cluster apart: those that it compares, or else its statuses and ports. */
export function valuesIn(error: string): string {
  if (!/\d/.test(error)) return '';
  const compares = COMPARES.test(error) || /\b(?:want|expected)\b/i.test(error) || isBareComparison(error);
  const lasting = blanked(error, false).replace(PLACE, '');
  return lasting.match(compares ? NUMBER : CODE)?.join(' ') ?? '';
}

/** An error such as "Test failed" fits every failure of its test. */
export function saysTooLittle(error: string): boolean {
  const words = error.replaceAll(WILDCARD, '');
  return !/\d.*[=<>].*\d/.test(words) && reasonCluster(words as Redacted) === null;
}
