import { anyOf } from '../../model/any-of.js';
import type { Step } from '../dialects/steps.js';
import { isPassingTest, isStackFrame } from '../rank/line-kinds.js';
import type { Candidate, Match } from '../rank/matches.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { indentOf, MAX_READ, namesSomething, range, textAt } from './cited-failure.js';

/** A failing test, and the lines in which the runner says why. */
export interface TestReport {
  /** Null where no rule knows how the runner names its tests. */
  test: string | null;
  file: string | null;
  /** The line that names the test. */
  named: number;
  lines: number[];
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
const ENDS_REPORT =
  /^-+ Captured \w+ \w+ -+$|^={5,}|^(?:failures|Failed examples|Failure|Error):$|^Finished in \d|^(?:FAIL|PASS)(?:\s|$)/;

const wordsOf = (text: string) => ` ${text.match(/[\p{L}\p{N}_]+/gu)?.join(' ') ?? ''} `;
const mayName = ({ pattern }: Pick<Match, 'pattern'>) => pattern.match.source.includes('(?<test>');

/** A test may be named in several forms, so the names are those of the best pattern that has any. */
function namedTests(log: ScannedLog, { category, matches }: Candidate) {
  for (const pattern of category.patterns.filter((each) => mayName({ pattern: each }))) {
    const named = matches
      .filter((match) => match.pattern === pattern)
      .slice(0, MAX_READ)
      .flatMap(({ index }) => {
        const { test, file = null } = log.scanner.exec(pattern.match, log.lines.text(index))?.groups ?? {};
        return test?.trim() ? [{ test: test.trim(), file, named: index }] : [];
      });
    // Go reports a test as failed when one of its subtests has.
    if (named.length > 0) return named.filter(({ test }) => !named.some((other) => other.test.startsWith(`${test}/`)));
  }
  return [];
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
  const tests = namedTests(log, candidate);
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
    return [{ test: null, file: null, named: lead.index, ...report }];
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

  const reports = new Map<string, TestReport>();
  for (const each of tests) {
    // Several runners name a test as it fails, and again above its report or in their summary.
    if (reports.get(each.test)?.lines.some((index) => textAt(log, index) !== '')) continue;
    const lines = underHeading(each.test, each.named) ?? below(each.named);
    reports.set(each.test, { ...each, lines, detail: detailIn(lines) });
  }
  return [...reports.values()];
}
