import type { Step } from '../dialects/steps.js';
import { isFiller, isStackFrame } from '../rank/line-kinds.js';
import type { Candidate, Match } from '../rank/matches.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { type CitedFailure, MAX_READ, range, textAt } from './cited-failure.js';

const DETAIL_REACH = 8;
const HEADING_REACH = 300;
const PATH = String.raw`((?:[A-Z]:)?[\w@.+/\\-]*[\w@+-]\.[a-z]{1,7})`;
const LOCATION = new RegExp(String.raw`(?:^|[\s("'[])${PATH}(?::\[?\d|\(\d+[,)]|", line \d| (?:at )?line \d)`);
/** rustc, Ruff, Elixir and Terraform give the place on a line of its own, below the message. */
const LOCATION_BELOW = new RegExp(String.raw`^[\s│]*(?:--> |┌─ |└─ |on |Location: |at )${PATH}(?::\d| line \d)`);
/** ESLint and its kin head a file's findings with its path, and ShellCheck each finding. */
const FILE_HEADING = new RegExp(`^(?:In |FILE: )?${PATH}(?: line \\d+:)?$`);
const UNDER_HEADING = /^\s+(?:\d+:\d+|\d+ \||line \d+|\^)/;
/** A quoted name, a path or an identifier, without which the same words fit any number of errors. */
const NAMES_SOMETHING = /[`'"‘].*[`'"’]|\w[/_.]\w|[a-z][A-Z]/;
const QUOTED_SOURCE = /^[\s│]*\d+ ?[|:│] +(?=\S)/;
const CHANGED_LINE = /^[-+](?![-+]{2})\s*\S/;

function fileOf(log: ScannedLog, { pattern, index }: Match, below: number[], step: Step): string | null {
  const inLines = (indexes: number[], path: RegExp) => {
    const found = indexes.find((near) => path.test(textAt(log, near).slice(0, 400)));
    return found === undefined ? undefined : path.exec(textAt(log, found))?.[1];
  };
  const isListed = UNDER_HEADING.test(textAt(log, index));
  return (
    log.scanner.exec(pattern.match, log.lines.text(index))?.groups?.file ??
    inLines([index], LOCATION) ??
    inLines(below.slice(0, 4), LOCATION_BELOW) ??
    (isListed ? inLines(range(Math.max(step.start, index - HEADING_REACH), index).reverse(), FILE_HEADING) : null) ??
    null
  );
}

/** The line that says which error this is, where its own words do not. */
function detailOf(log: ScannedLog, index: number, below: number[]): number | undefined {
  const text = textAt(log, index);
  const first = (pattern: RegExp) => below.find((near) => pattern.test(textAt(log, near)));
  if (/^Diff in /.test(text)) return first(CHANGED_LINE);
  if (text.endsWith(':')) return below.find((near) => !isFiller(textAt(log, near)) && !isStackFrame(textAt(log, near)));
  return NAMES_SOMETHING.test(text) ? undefined : first(QUOTED_SOURCE);
}

const openingOf = (line: string) => /\p{L}+/u.exec(line)?.[0];

/**
 * The errors among a category's matches. A rule also matches what a tool says before and after an error, so beside the
 * lead only those count that have a place in the source, or that are worded as the lead is.
 */
export function errorsOf(log: ScannedLog, { lead, matches, category }: Candidate, step: Step): CitedFailure[] {
  const listsErrors = category.family === 'build' || category.family === 'lint';
  const details = matches.filter(({ pattern }) => !pattern.summary && pattern.strength !== 'wrapper');
  const starts = new Set(details.map(({ index }) => index));
  return [lead, ...details.filter(({ index }) => index !== lead.index).slice(0, MAX_READ)].flatMap((match) => {
    const { index, pattern } = match;
    const near = range(index + 1, Math.min(step.end, index + 1 + DETAIL_REACH));
    const below = near.filter((_, at) => !near.slice(0, at + 1).some((each) => starts.has(each)));
    const file = fileOf(log, match, below, step);
    const isLikeLead = pattern === lead.pattern && openingOf(textAt(log, index)) === openingOf(textAt(log, lead.index));
    if (!isLikeLead && !(listsErrors && file)) return [];
    const detail = detailOf(log, index, below);
    const reason = {
      lines: detail === undefined ? [index] : [index, detail],
      narrow: (line: string) => line.replace(QUOTED_SOURCE, ''),
      subject: listsErrors ? file?.replace(/.*[\\/]/, '') : undefined,
    };
    return [{ test: null, file, line: index, reason }];
  });
}
