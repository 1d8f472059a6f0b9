// Many lines that announce a failure are only its label. The error is beside them.
import type { Redacted } from '../../model/redacted.js';
import { stepAt } from '../dialects/steps.js';
import { findLikelyLine } from '../rank/likely-line.js';
import { isFiller, isStackFrame, pointsElsewhere } from '../rank/line-kinds.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';

export interface ErrorLine {
  index: number;
  /** The lines that say together what went wrong. One of them is `index`. */
  parts: number[];
}

interface Line {
  index: number;
  text: string;
}

/** The error, given the lines below its label. */
type Follow = (below: Line[], label: Line) => Line | undefined;

const REACH = 25;
const MAX_VALUES = 3;
/** One side of a comparison. */
const SIDE = /^(?:E +)?(?:(?:expected|received|actual|got|want(?:ed)?|but was)(?: \w+){0,2}|left|right) *: /i;
const EXCEPTION_CLASS = /^(?:(?:[A-Z]\w*::)+[A-Z]\w*|[A-Z]\w*(?:Error|Exception|Exit|Iteration)):$/;
const DIFF_HEADER = /^diff (?:--git |-\w+ )?\S*[./]\S* \S+$|^--- \S*[./]\w\S*(?:\s+\d{4}-.*)?$/;
const CHANGED_LINE = /^[-+](?![-+]{2}).*\w\w/;
/** These say that two values differ, and leave the values to the lines below. */
const COMPARES =
  /\bexpect\((?:received|locator|page|jest\.fn\(\))\)\.|^assertion (?:failed: )?`.*left .= right.*`|^Assertion with \S+ failed$/;
const HOOK_FAILED = /\.{3}Failed$/;

const says = (pattern: RegExp) => (line: Line) => pattern.test(line.text);
const isSaid = ({ text }: Line) => !isFiller(text) && !isStackFrame(text);

/** RSpec prints the source that failed, on the label's line or in a paragraph below it, and then the message. */
const belowSource: Follow = (below, label) => {
  const end = below.findIndex(
    ({ text }) => isStackFrame(text) || /^(?:\d+\) |Finished in |\d+ examples?, )/.test(text),
  );
  const report = below.slice(0, end < 0 ? undefined : end);
  const sourceEnd = label.text.endsWith(':') ? report.findIndex(({ text }) => text === '') : 0;
  return report.slice(Math.max(0, sourceEnd)).find(isSaid);
};

const firstChange: Follow = (below) => below.find(says(/^\+(?!\+\+).*\w\w/)) ?? below.find(says(CHANGED_LINE));

const hookOutput: Follow = (below) => {
  const end = below.findIndex(says(/\.{3}.*(?:Passed|Failed|Skipped)$|^pre-commit hook\(s\) made|^For full logs/));
  return below
    .slice(0, end < 0 ? undefined : end)
    .find((line) => isSaid(line) && !/^- (?:hook id|exit code|duration|files were modified)/.test(line.text));
};

const npmMessage: Follow = (below) =>
  below.find(says(/^npm (?:ERR!|error) (?!(?:syscall|path|dest|errno|code|signal|file|A complete|Log files) )\S/));

/** Labels, and where each has its error. With `keep`, the label says where or what, and so stays in the headline. */
const LABELS: { label: RegExp; follow: Follow; keep?: true }[] = [
  { label: /^Failure\/Error:/, follow: belowSource },
  {
    label: /^An error occurred while loading \S+(?: - Did you mean\?)?$/,
    follow: (below) => below.find(says(/^(?:Failure\/Error|\w+):/)),
  },
  { label: DIFF_HEADER, follow: firstChange, keep: true },
  { label: /^Diff:$/, follow: firstChange, keep: true },
  { label: /^=+ (?:FAILURES|ERRORS) =+$/, follow: (below) => below.find(says(/^(?:E {3}|- [A-Z])/)) },
  { label: HOOK_FAILED, follow: hookOutput, keep: true },
  { label: /^npm (?:ERR!|error) code E[A-Z\d]+$/, follow: npmMessage },
  { label: /^thread '.*' (?:\(\d+\) )?panicked at \S+:$|^\S+:\d+: Failure$/, follow: (below) => below.find(isSaid) },
  { label: EXCEPTION_CLASS, follow: (below) => below.slice(0, 3).find(isSaid), keep: true },
];

function lineAt({ lines }: ScannedLog, index: number): Line {
  return { index, text: withoutRelayPrefix(lines.text(index)).trim() };
}

function linesBelow(log: ScannedLog, index: number): Line[] {
  const end = Math.min(stepAt(log.outline.steps, index)?.end ?? 0, index + 1 + REACH);
  return Array.from({ length: Math.max(0, end - index - 1) }, (_, offset) => lineAt(log, index + 1 + offset));
}

/** The lines that finish what `line` begins: the values that were compared, or what follows its colon. */
function completion(log: ScannedLog, line: Line): Line[] {
  if (!line.text.endsWith(':') && !SIDE.test(line.text) && !COMPARES.test(line.text)) return [];
  const below = linesBelow(log, line.index);
  const near = below.slice(0, 2 * MAX_VALUES);
  if (/^(?:E +)?(?:Expected|Got|Actual):$/i.test(line.text) || /^Expected equality of these values:$/.test(line.text)) {
    const end = near.findIndex((each) => !isSaid(each) || /^\[|^\S+:\d+: /.test(each.text));
    return near.slice(0, end < 0 ? undefined : end).slice(0, MAX_VALUES + 1);
  }
  if (SIDE.test(line.text)) return near.filter(isSaid).slice(0, 1).filter(says(SIDE));
  if (COMPARES.test(line.text)) {
    const sides = near.filter(says(SIDE));
    return (sides.length > 0 ? sides : below.filter(says(/^[-+] (?!Expected|Received|Snapshot).*\S/))).slice(0, 2);
  }
  if (line.text.startsWith('Diff in ')) return [firstChange(below, line) ?? []].flat();
  return line.text.endsWith(':') ? near.slice(0, 2).filter(isSaid).slice(0, 1) : [];
}

/** A count, or "see above", stands for the error before it. One attempt in a list stands for the error that heads it. */
function errorAbove(log: ScannedLog, index: number): number {
  const step = stepAt(log.outline.steps, index);
  if (step && pointsElsewhere(lineAt(log, index).text))
    return findLikelyLine(log.lines, step.start, index)?.index ?? index;
  let heading = index;
  while (index - heading < REACH && /^[-*] /.test(lineAt(log, heading).text)) heading--;
  return /\b(?:no|not|unable)\b.*\btried(?: the following)?(?: \w+)?:$/i.test(lineAt(log, heading).text)
    ? heading
    : index;
}

/** The error that the line at `start` announces, or the line itself if it is the error. */
export function errorLineFrom(log: ScannedLog, start: number): ErrorLine {
  let line = lineAt(log, errorAbove(log, start));
  const kept = [lineAt(log, line.index - 1)].filter(says(EXCEPTION_CLASS));
  for (;;) {
    const { text } = line;
    const rule = LABELS.find(({ label }) => label.test(text));
    const error = rule?.follow(linesBelow(log, line.index), line);
    if (!error) {
      const parts = [...kept, line, ...completion(log, line)];
      return { index: line.index, parts: parts.map(({ index }) => index) };
    }
    if (rule?.keep) kept.push(line);
    line = error;
  }
}

/** What a tool puts around its message: pytest's margin, a box, a field's name, a diff's header and a row of dots. */
function withoutFrame(line: string): string {
  const text = withoutRelayPrefix(line).trim();
  if (DIFF_HEADER.test(text)) return text.replace(/^diff .* (?:b\/)?|^--- (?:a\/|old\/)?|\s.*/g, '');
  return text
    .replace(/^(?:E {3,}|(?:│|-->) +)| \/\/ (?:Object\.is|deep) equality$/g, '')
    .replace(/\.{3,}Failed$/, ' failed');
}

/** A summary puts the message after the test's name, which the reader is told anyway. */
function withoutName(line: string, test: string | null): string {
  const at = test ? line.indexOf(test) : -1;
  if (at < 0 || !/^(?:FAILED|ERROR|\[ERROR\])? *$/.test(line.slice(0, at))) return line;
  return /^(?: - |(?::\d+\S*)? » |:\d+\S* )(\S.*)/.exec(line.slice(at + (test?.length ?? 0)))?.[1] ?? line;
}

/** The parts of an error as one line: `KeyError: key not found`, or `expected: 1, got: 0`. */
export function headlineOf(parts: Redacted[], test: string | null): Redacted {
  const texts = parts.map((part) => withoutName(withoutFrame(part), test));
  if (texts.length === 1) return texts[0] as Redacted;
  return texts
    .map((text) => text.replace(/^(?:(?:ID|CVE|GHSA|Advisory|Title): +|[-*] (?=\w+:? ))/, '').replace(/(?<=:) +/, ' '))
    .reduce((whole, text, position) => {
      if (whole.endsWith(':')) return `${whole} ${text}`;
      return `${whole}${position === 1 && !SIDE.test(whole) ? ':' : ','} ${text}`;
    }) as Redacted;
}
