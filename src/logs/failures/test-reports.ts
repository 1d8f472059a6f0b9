import { anyOf } from '../../model/any-of.js';
import { wordsOf } from '../../model/test-identity.js';
import type { Step } from '../dialects/steps.js';
import { isPassingTest, isStackFrame } from '../rank/line-kinds.js';
import type { Candidate, Match } from '../rank/matches.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { indentOf, MAX_READ, namesSomething, range, textAt } from './cited-failure.js';
import { passedOnRerun } from './passed-on-rerun.js';

/** A failing test, and the lines in which the runner says why. */
export interface TestReport {
  /** Null where no rule knows how the runner names its tests. */
  test: string | null;
  file: string | null;
  /** The line that names the test. */
  named: number;
  /** A line that gives the name that the test has in a JUnit report, where `test` is only a place or a method. */
  title?: number | undefined;
  lines: number[];
  /** What the runner also writes to its JUnit report. These are `lines`, unless the name is in a summary. */
  output: number[];
  /** The first of them that a rule knows to be an error. */
  detail: number | undefined;
}

interface Heading {
  index: number;
  words: string;
}

const REPORT_LINES = 300;
/** Headings are looked for from so far above the first match, and in no more than the last lines of a long run. */
const HEADINGS_REACH = { above: 500, lines: 20_000 };
const NUMBERED = /^ {0,4}\d+\) (.+)/;
const PANIC = /^\s*thread '(.+?)' (?:\(\d+\) )?panicked at /;
/** How runners that list the failed tests apart from their reports head each report. */
const HEADINGS = [
  /^_+ (?:ERROR at \w+ of |\[doctest\] )?(?!_ )(.+?) _+$/, // pytest
  NUMBERED, // RSpec and Cucumber
  /^---- (.+) stdout ----$/, // Cargo
  PANIC, // nextest, and Cargo with --nocapture
  /^=== (?:RUN|NAME|CONT) +(\S+)/, // Go
  /^(?:\d+: )?\[ RUN +\] (\S+)/, // GoogleTest
];
const ANY_HEADING = anyOf(HEADINGS);
/** A first look, before a relay's prefix is taken off. */
const MAY_BE_HEADING = /_ |\) |---- |panicked at |=== |\[ RUN /g;
const MINITEST_SKIP = /^(?: +\d+\) )?Skipped:$/;
const BUN_RESULT = /^\((?:pass|fail|skip|todo)\) |^\S+\.[cm]?[jt]sx?:$/;
const ENDS_REPORT =
  /^-+ Captured \w+ \w+ -+$|^={5,}|^(?:failures|Failed examples|Failure|Error):$|^Finished in \d|^(?:FAIL|PASS)(?:\s|$)/;

const mayName = ({ pattern }: Pick<Match, 'pattern'>) => pattern.match.source.includes('(?<test>');

/** Mocha gives each level of a name a line of its own, and ends the last with a colon. */
function nestedName(log: ScannedLog, test: string, index: number): { test: string; named: number } {
  const isHeading = (line: number, level: number) => indentOf(textAt(log, line)) === 5 + 2 * level;
  const parts = [test];
  if (!/^ {2}\d+\) .*[^:]$/.test(textAt(log, index))) return { test, named: index };
  for (let level = 1; isHeading(index + level, level); level++) {
    parts.push(textAt(log, index + level).trim());
    if (parts.at(-1)?.endsWith(':')) return { test: parts.join(' ').slice(0, -1), named: index + level };
  }
  return { test, named: index };
}

/** Node's runner marks each parent of a failed test as failed too, and ends with a list of those that really did. */
function lastListOf(log: ScannedLog, matches: Match[]): Match[] {
  const heading = matches.findIndex(({ index }) => textAt(log, index) === '✖ failing tests:');
  return heading < matches.length - 1 ? matches.slice(heading + 1) : matches;
}

/** A test may be named in several forms, so the names are those of the best pattern that has any. */
function namedTests(log: ScannedLog, { category, matches }: Candidate, step: Step) {
  for (const pattern of category.patterns.filter((each) => mayName({ pattern: each }))) {
    const named = lastListOf(log, matches)
      .filter((match) => match.pattern === pattern && !MINITEST_SKIP.test(textAt(log, match.index - 1)))
      .slice(0, MAX_READ)
      .flatMap(({ index }) => {
        const { test, file = null } = log.scanner.exec(pattern.match, log.lines.text(index))?.groups ?? {};
        return test?.trim() ? [{ ...nestedName(log, test.trim(), index), file }] : [];
      });
    if (named.length === 0) continue;
    const hasPassed = passedOnRerun(log, step);
    // Go reports a test as failed when one of its subtests has.
    const isParent = (test: string) => named.some((other) => other.test.startsWith(`${test}/`));
    return named.filter(({ test }) => !isParent(test) && !hasPassed(test));
  }
  return [];
}

/** Bun prints a test's output before its result. */
function linesAbove(log: ScannedLog, bottom: number, step: Step): number[] {
  const lines = range(Math.max(step.start, bottom - REPORT_LINES), bottom);
  return lines.slice(lines.findLastIndex((index) => BUN_RESULT.test(textAt(log, index))) + 1);
}

function headingsNear(log: ScannedLog, matches: Match[], step: Step): Heading[] {
  const end = Math.min(step.end, (matches.at(-1)?.index ?? 0) + REPORT_LINES);
  const start = Math.max(step.start, (matches[0]?.index ?? 0) - HEADINGS_REACH.above, end - HEADINGS_REACH.lines);
  const headings: Heading[] = [];
  for (const index of log.lines.mayHold(MAY_BE_HEADING, start, end)) {
    const title = ANY_HEADING.exec(textAt(log, index))?.slice(1).find(Boolean);
    if (title) headings.push({ index, words: wordsOf(title) });
  }
  return headings;
}

function linesBelow(log: ScannedLog, top: number, step: Step, ends: Set<number>): number[] {
  let end = top + 1;
  for (; end < Math.min(step.end, top + REPORT_LINES) && !ends.has(end); end++) {
    const text = textAt(log, end);
    if (ENDS_REPORT.test(text) || isPassingTest(text) || (ANY_HEADING.test(text) && !PANIC.test(text))) break;
  }
  return range(top + 1, end);
}

/** Pairs each test that the matches name with its report, which is under a heading of its own or under the name. */
export function testReports(log: ScannedLog, candidate: Candidate, step: Step): TestReport[] {
  const { category, lead, matches } = candidate;
  const tests = namedTests(log, candidate, step);
  if (tests.length === 0 && (category.family !== 'test' || lead.pattern.summary)) return [];
  const names = (match: Match) =>
    mayName(match) && log.scanner.exec(match.pattern.match, log.lines.text(match.index))?.groups?.test;
  const ends = new Set(matches.filter((match) => match.pattern.summary || names(match)).map(({ index }) => index));
  const details = new Set(matches.map(({ index }) => index).filter((index) => !ends.has(index)));
  const detailIn = (lines: number[]) => lines.find((index) => details.has(index));
  const below = (top: number) => linesBelow(log, top, step, ends);
  if (tests.length === 0) {
    const lines = below(lead.index);
    const [text, next = ''] = [lead.index, ...lines.slice(0, 3)].map((index) => textAt(log, index)).filter(Boolean) as [
      string,
      string?,
    ];
    // Such as Jest's "Test suite failed to run".
    const isBanner = !namesSomething(text) && indentOf(next) > indentOf(text) && !isStackFrame(next);
    const report = isBanner ? { lines, detail: undefined } : { lines: [lead.index, ...lines], detail: lead.index };
    return [{ test: null, file: null, named: lead.index, output: [], ...report }];
  }

  const unclaimed = new Set(headingsNear(log, matches, step).filter(({ index }) => !ends.has(index)));
  const underHeading = (test: string, named: number) => {
    // RSpec's name is a place, and the description follows it on the line.
    const forms = [wordsOf(test), wordsOf(textAt(log, named))];
    const fitting = [...unclaimed].filter(({ words }) => forms.some((form) => form.endsWith(words)));
    const longest = Math.max(...fitting.map(({ words }) => words.length));
    const blocks = fitting.filter(({ words }) => words.length === longest).map(({ index }) => [index, ...below(index)]);
    const block =
      blocks.find((lines) => detailIn(lines) !== undefined) ??
      blocks.findLast(([top, first]) => first !== undefined && !NUMBERED.test(textAt(log, top as number)));
    for (const heading of fitting) if (block?.includes(heading.index)) unclaimed.delete(heading);
    return block?.filter((index, position) => position > 0 || details.has(index));
  };

  const surefireHeading = (test: string) =>
    matches.find(({ index }) => / <<< /.test(textAt(log, index)) && wordsOf(textAt(log, index)).includes(wordsOf(test)))
      ?.index;

  const reports = new Map<string, TestReport>();
  for (const each of tests) {
    // Several runners name a test as it fails, and again above its report or in their summary.
    const text = textAt(log, each.named);
    const earlier = reports.get(each.test);
    const isFirstHeading = earlier && text.endsWith(':') && !textAt(log, earlier.named).endsWith(':');
    if (!isFirstHeading && earlier?.lines.some((index) => textAt(log, index) !== '')) continue;
    const lines = BUN_RESULT.test(text)
      ? linesAbove(log, each.named, step)
      : (underHeading(each.test, each.named) ?? below(each.named));
    // Surefire's summary shortens both the name and the error.
    const inFull = text.startsWith('[ERROR]  ') ? surefireHeading(each.test) : undefined;
    const title = inFull ?? (text.startsWith('rspec ') ? each.named : undefined);
    const output = inFull === undefined ? lines : below(inFull);
    reports.set(each.test, { ...each, title, lines, output, detail: detailIn(lines) });
  }
  return [...reports.values()];
}
