import type { Step } from '../dialects/steps.js';
import { isPassingTest } from '../rank/line-kinds.js';
import type { Match } from '../rank/matches.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { MAX_READ, range, textAt } from './cited-failure.js';

/** A failing test, and the lines in which the runner says why. */
export interface TestReport {
  test: string;
  file: string | null;
  /** The line that names the test. */
  named: number;
  lines: number[];
}

const REPORT_LINES = 300;
const HEADING_REACH = 2000;
/** How runners that list the failed tests apart from their reports head each report. */
const HEADINGS = [
  /^_+ (?:ERROR at \w+ of |\[doctest\] )?(?!_ )(.+?) _+$/, // pytest
  /^ {0,4}\d+\) (.+)/, // RSpec, Cucumber
  /^---- (.+) stdout ----$|^\s*thread '(.+?)' (?:\(\d+\) )?panicked at /, // Cargo, nextest
  /^=== (?:RUN|NAME|CONT) +(\S+)|^(?:\d+: )?\[ RUN +\] (\S+)/, // Go, GoogleTest
];
/** A word or two is enough to tell, since every match of the rule ends a report too. */
const ENDS_REPORT =
  /^-+ Captured \w+ \w+ -+$|^={5,}|^(?:failures|Failed examples):$|^Finished in \d|^(?:FAIL|PASS)(?:\s|$)/;

const wordsOf = (text: string) => ` ${text.match(/[\p{L}\p{N}_]+/gu)?.join(' ') ?? ''} `;

function titleOf(line: string): string | undefined {
  for (const heading of HEADINGS) {
    const match = heading.exec(line);
    if (match) return match[1] ?? match[2];
  }
  return undefined;
}

/** A test may be named in several forms, so the names are those of the best pattern that has any. */
function namedTests(log: ScannedLog, matches: Match[], patterns: Match['pattern'][]) {
  for (const pattern of patterns.filter(({ match }) => match.source.includes('(?<test>'))) {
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

function headingsIn(log: ScannedLog, matches: Match[], step: Step): { index: number; words: string }[] {
  const start = Math.max(step.start, (matches[0]?.index ?? 0) - HEADING_REACH);
  const end = Math.min(step.end, (matches.at(-1)?.index ?? 0) + 1);
  const headings = [];
  for (let index = start; index < end; index++) {
    const title = titleOf(textAt(log, index));
    if (title) headings.push({ index, words: wordsOf(title) });
  }
  return headings;
}

/** Pairs each test that the matches name with its report, which is under a heading of its own or under the name. */
export function testReports(log: ScannedLog, matches: Match[], patterns: Match['pattern'][], step: Step): TestReport[] {
  const tests = namedTests(log, matches, patterns);
  if (tests.length === 0) return [];
  const headings = headingsIn(log, matches, step);
  const titled = new Map(headings.map(({ index, words }) => [index, words]));
  const closing = matches.filter(({ pattern }) => pattern.summary || pattern.match.source.includes('(?<test>'));
  const ends = new Set([
    ...tests.map(({ named }) => named),
    ...closing.filter(({ pattern }) => pattern.summary).map(({ index }) => index),
  ]);
  const linesBelow = (top: number) => {
    const lines = range(top + 1, Math.min(step.end, top + REPORT_LINES));
    const end = lines.findIndex((index) => {
      const text = textAt(log, index);
      const startsAnother = titled.has(index) && !/thread '/.test(text);
      return ends.has(index) || startsAnother || ENDS_REPORT.test(text) || isPassingTest(text);
    });
    return end < 0 ? lines : lines.slice(0, end);
  };

  const details = new Set(matches.filter((match) => !ends.has(match.index)).map(({ index }) => index));
  const taken = new Set<number>();
  const reports = new Map<string, TestReport>();
  for (const each of tests) {
    if (reports.get(each.test)?.lines.some((index) => textAt(log, index) !== '')) continue;
    const [name, line] = [wordsOf(each.test), wordsOf(textAt(log, each.named))];
    // RSpec's name is a place, and the description follows it on the line.
    const fitting = (whole: string) =>
      headings.filter(({ index, words }) => !taken.has(index) && !ends.has(index) && whole.endsWith(words));
    const blocks = [...fitting(name), ...fitting(line)]
      .sort((a, b) => b.words.length - a.words.length)
      .slice(0, 4)
      .map(({ index }) => [index, ...linesBelow(index)]);
    const below = linesBelow(each.named);
    const block =
      blocks.find((lines) => lines.some((index) => details.has(index))) ??
      // A verbose run prints the report between the test's start and its result.
      blocks.findLast(
        (lines) =>
          lines.length > 1 && (lines[0] as number) < each.named && /=== |\[ RUN/.test(textAt(log, lines[0] as number)),
      );
    for (const index of block ?? []) taken.add(index);
    reports.set(each.test, { ...each, lines: block?.filter((index, at) => at > 0 || details.has(index)) ?? below });
  }
  return [...reports.values()];
}
