// A runner prints much the same text for a failed test in its log and in its JUnit file. Both are read here.
import { anyOf } from '../../model/any-of.js';
import type { Redacted } from '../../model/redacted.js';
import { isFiller, isStackFrame } from '../rank/line-kinds.js';
import { reasonCluster } from '../reason-cluster.js';

const MOST_LINES = 6;
const MOST_CHARACTERS = 1024;
const WHOLE = { lines: 100, characters: 4096 };
const MOCHA_DIFF = '+ expected - actual';

export const EXCEPTION =
  /^(?:E|\[\w+\])?\s*(?:\*\* \(|panic: )?[\w.:\\$]*(?:Error|Exception|Failure)\b(?: \[\w+\])?(?:[:)]| at |$)/;
export const COMPARES = /\b(?:expect(?:ed|ing)?|assert\w*|want|got|should|mismatch|not equal)\b/i;
const PYTEST_ERROR = /^E(?: {2}|$)/;
const TRACEBACK = /^\s*Traceback \(most recent call last\):/;
const FAILED_COMMAND = /^`.*' failed(?: with status \d+)?$/;
const CAUSE = /^\s*Caused by: \S/;
/** What runners put before a line: pytest's margin, TAP's comment sign, Node's wrapper, Go's position and testify's label. */
const MARGIN =
  /^E(?= {2}|$)|^#(?= (?!\S+:\d))|^\s*cause: |^\s*\w+\.go:\d+:(?= |$)|^\s*Error: *\t|^Minitest::Assertion: /;

/** Lines that say which test failed or where, or that frame a diff. */
const LABEL = anyOf([
  /^(?:=== (?:RUN|PAUSE|CONT|NAME)|--- (?:FAIL|PASS|SKIP):|not ok \d+)\s|^FAIL(?:\s+\S+\s+[\d.]+s)?$/,
  /^(?:Failure|Failed|Error|Error Message|Stack Trace|Traceback|collection failure|unknown file):?(?: Failure)?$/i,
  /^'?(?:\d+ (?:sub)?tests?(?: steps?)? failed|test failed)\.?'?$|^\[Error: test failed\]/i,
  /^thread '.*' (?:\(\d+\) )?panicked at \S+$|^(?:Error Trace|Test): *\t|^\S+:\d+: Failure$/,
  /^(?:\[.+\] › )?\S+:\d+:\d+ › |^[\w\\]+::\w+(?: with data set .*)?$|^test\S*\([\w:]+\)(?: \[.*\])?:$/,
  /^\(?(?:from function `|in test file )/,
  FAILED_COMMAND,
  /^--- Expected$|^\+\+\+ Actual$|^@@ .*@@$|^\+ actual - expected$|^[-+] (?:Expected|Received)(?: +[-+] \d+)?$/,
  /^\(compared using \S+\)$|^\^+$|^std(?:out|err) ─+$/,
  // Gradle's log leaves the message out.
  /^(?:Caused by: )?[\w.$]+(?:Error|Exception) at \S+:-?\d+$/,
]);
/** Frames, places and quoted source, with which a message ends. */
const TRACE = anyOf([
  /^File ".*", line \d|^❯ .*:\d+|^(?:[A-Z]:)?[\w./\\@-]+\.\w+:\d+(?::\d+)?(?::? in .*|: \w+|:)?$|^>? *\d* ?\|(?: |$)/,
  /^note: run with |^stack backtrace:|^goroutine \d+ \[|^\+ expected - actual$|^Require stack:|^Call log:/,
  /^\[ +(?:FAILED|OK|RUN) +\] |^Start +\d+: |^\d+% tests passed|^Skipped:$|^Looks like you |^Ran \d+ tests? in |^[⎯─]{3}/,
]);
const SOURCE = /^\s*(?:(?:async )?def \w+\(|@pytest\.|self = <)/;
const COMPARISON_WORDS = new Set(
  `actual and are assert asserting assertion be but deeply equal equals expected failed false got identical is left length
  matches nil none not null received right should strictly that to true truthy undefined value values want was`.split(
    /\s+/,
  ),
);

interface Line {
  index: number;
  text: string;
}

const bare = (line: string): string => line.replace(MARGIN, '').trim();
const isTrace = ({ text }: Line): boolean => isStackFrame(text) || isStackFrame(bare(text)) || TRACE.test(bare(text));
const isSaid = (line: Line): boolean => !isFiller(bare(line.text)) && !LABEL.test(bare(line.text)) && !isTrace(line);
const isError = ({ text }: Line): boolean => EXCEPTION.test(bare(text)) || COMPARES.test(text);
const says = (pattern: RegExp) => (line: Line) => pattern.test(line.text);

/** The last error that pytest marks. Below a whole `assert` it only repeats the values as a diff. */
function pytestError(lines: Line[]): Line[] {
  const end = lines.findLastIndex(says(PYTEST_ERROR)) + 1;
  const block = lines.slice(lines.slice(0, end).findLastIndex(({ text }) => !PYTEST_ERROR.test(text)) + 1, end);
  const error = block.slice(Math.max(0, block.findIndex(says(EXCEPTION))));
  return /\bassert (?!.*\.\.\.)/.test(error[0]?.text ?? '') ? error.slice(0, 1) : error;
}

/** In TAP, Node's runner gives the error as a YAML field, among others that only look like errors. */
export function tapError(lines: Line[]): Line[] {
  const at = lines.findIndex(
    ({ text }, index) => /^ +error: /.test(text) && /^ +failureType: '\w+'$/.test(lines[index - 1]?.text ?? ''),
  );
  const field = lines[at];
  if (!field) return [];
  if (!/^ +error: \|[-+]?$/.test(field.text)) return [field];
  const below = lines.slice(at + 1);
  const end = below.findIndex(({ text }) => text.trim() !== '' && text.search(/\S/) <= field.text.search(/\S/));
  return below.slice(0, end < 0 ? undefined : end).filter(({ text }) => text.trim() !== '');
}

/** The lines from the error on, for the runners that print source code before it. */
function afterSource(lines: Line[]): Line[] {
  if (lines.some(says(PYTEST_ERROR))) return pytestError(lines);
  const inTap = tapError(lines);
  if (inTap.length > 0) return inTap;
  const from = (index: number) => (index < 0 ? [] : lines.slice(index));
  const after = (start: number, isWanted: (text: string) => boolean) =>
    from(lines.findIndex(({ text }, index) => index > start && isWanted(text)));

  const traceback = lines.findLastIndex(says(TRACEBACK));
  const margin = lines[traceback]?.text.indexOf('Traceback') ?? 0;
  if (traceback >= 0) return after(traceback, (text) => text.search(/\S/) === margin);
  const rspec = lines.findIndex(says(/^\s*Failure\/Error:/));
  if (rspec >= 0) return after(rspec, (text) => !lines[rspec]?.text.endsWith('Error:') || text.trim() === '');
  if (lines.some(says(/\[ERR_TEST_FAILURE\]/)) && lines.some(says(/^\s*cause: \w/)))
    return after(0, (text) => /^\s*cause: /.test(text));
  return lines.some(says(SOURCE)) ? after(-1, (text) => EXCEPTION.test(text)) : lines;
}

/** The unchanged lines of a long diff would crowd out what differs. */
function withoutContext(said: Line[]): Line[] {
  if (said.length <= MOST_LINES || !said.some(({ text }) => bare(text).startsWith('+'))) return said;
  const error = said.findIndex(isError);
  return said.filter((line, index) => index <= Math.max(0, error) || isError(line) || /^[-+]/.test(bare(line.text)));
}

/**
 * Which of a failed test's lines are its error. None, if they are only source code, frames and labels.
 * The `whole` error is not cut to the few lines that are worth showing.
 */
export function errorLinesIn(texts: string[], whole = false): number[] {
  const lines = afterSource(texts.map((text, index) => ({ index, text: text.trimEnd() })));
  const start = lines.findIndex(isSaid);
  // Of a test that prints nothing, Bats has only the command that failed.
  if (start < 0) return lines.flatMap(({ index, text }) => (FAILED_COMMAND.test(bare(text)) ? index : []));
  const end = lines.findIndex(
    (line, index) => index > start && isTrace(line) && !(whole && bare(line.text) === MOCHA_DIFF),
  );
  const said = withoutContext(lines.slice(start, end < 0 ? undefined : end).filter(isSaid));
  // What a test logged may come before its error.
  const error = said.findIndex(isError);
  const first = error < 0 ? said.length - MOST_LINES : error;
  const shown = said.length > MOST_LINES ? said.slice(first, first + (whole ? WHOLE.lines : MOST_LINES)) : said;
  // One wrapper, such as "Failed to load ApplicationContext", fits any number of causes.
  const cause = lines.filter(says(CAUSE)).findLast(isSaid);
  return [...new Set([...shown, ...(cause ? [cause] : [])])].map(({ index }) => index);
}

/** Those lines as one. Give it redacted text, so that no cut splits a secret. */
export function errorText<Text extends string>(lines: Text[]): Text {
  return lines
    .map(bare)
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(?:error: |AssertionError: )?(?=expect\()/, 'Error: ')
    .slice(0, MOST_CHARACTERS) as Text;
}

/** The error in a failed test's output, or '' if it has none. */
export function errorIn<Text extends string>(output: Text): Text {
  const lines = output.split('\n') as Text[];
  return errorText(errorLinesIn(lines).map((index) => lines[index] as Text));
}

/** The lines of a whole error, if `errorText` of the `shown` ones leaves something out. */
export function wholeErrorText<Text extends string>(lines: Text[], shown: number): Text | undefined {
  const text = lines.map(bare).join('\n');
  return lines.length > shown || text.length > MOST_CHARACTERS ? (text.slice(0, WHOLE.characters) as Text) : undefined;
}

export function wholeErrorIn<Text extends string>(output: Text): Text | undefined {
  const lines = output.split('\n') as Text[];
  const whole = errorLinesIn(lines, true).map((index) => lines[index] as Text);
  return wholeErrorText(whole, errorLinesIn(lines).length);
}

/** Such as `assert 1 == 2`. */
export function isBareComparison(error: string): boolean {
  const values = error.replace(/^\S*(?:Error|Exception)\b(?: \[\w+\])?:?|\bexpect\(\S*|\/\/ \S+ equality/g, '');
  return (values.toLowerCase().match(/\p{L}{2,}/gu) ?? []).every((word) => COMPARISON_WORDS.has(word));
}

/** A comparison of numbers fits any test, and so does a timeout. */
export function fitsAnyTest(error: string): boolean {
  return isBareComparison(error) || /^\S*Timeout|\b(?:test|exceeded) time(?:d )?out/i.test(error);
}

/** What a reported error is clustered by. Two tests that each compare two numbers have nothing in common. */
export function reasonOfTest(testId: Redacted, error: Redacted): Redacted {
  return isBareComparison(error) && reasonCluster(error) ? (`${testId}: ${error}` as Redacted) : error;
}
