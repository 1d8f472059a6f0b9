import type { Step } from '../dialects/steps.js';
import { linesToQuote } from '../excerpt/citation.js';
import { isFiller, isStackFrame } from '../rank/line-kinds.js';
import { type Candidate, type Match, matchesOf } from '../rank/matches.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import {
  type CitedFailure,
  indentOf,
  MAX_READ,
  namesSomething,
  range,
  textAt,
  withoutThread,
} from './cited-failure.js';

const DETAIL_REACH = 8;
const HEADING_REACH = 300;
/** Matches of two patterns that are this close describe one error. */
const SAME_ERROR_LINES = 3;
const PATH = String.raw`((?:[A-Z]:)?[\w@.+/\\-]*[\w@+-]\.[a-z][a-z\d]{0,6})`;
const LOCATION = new RegExp(String.raw`(?:^|[\s("'[])${PATH}(?::[ []?\d|\(\d+[,)]|", line \d| (?:at )?line \d)`);
/** rustc, Ruff, Elixir and Terraform give the place on a line of its own, below the message. */
const LOCATION_BELOW = new RegExp(String.raw`^[\s│]*(?:--> |┌─ |└─ |on |Location: )${PATH}(?::\d| line \d)`);
/** ESLint and similar tools head a file's findings with its path, and ShellCheck each finding. */
const FILE_HEADING = new RegExp(String.raw`^(?:In |FILE: )?${PATH}(?: line \d+:)?$`);
const UNDER_HEADING = /^\s+(?:\d+:\d+|\d+ \||line \d+)|^\s*\^-/;
const QUOTED_SOURCE = /^[\s│]*\d+ ?[|:│] +(?=\S)/;
const CHANGED_LINE = /^[-+](?![-+]{2})\s*\S/;

function pathIn(log: ScannedLog, indexes: number[], pattern: RegExp): string | undefined {
  for (const index of indexes) {
    const path = pattern.exec(textAt(log, index).slice(0, 400))?.[1];
    if (path) return path;
  }
  return undefined;
}

function fileOf(log: ScannedLog, { pattern, index }: Match, below: number[], step: Step): string | undefined {
  const above = () => range(Math.max(step.start, index - HEADING_REACH), index).reverse();
  return (
    log.scanner.exec(pattern.match, log.lines.text(index))?.groups?.file ??
    pathIn(log, [index], LOCATION) ??
    pathIn(log, below.slice(0, 4), LOCATION_BELOW) ??
    (UNDER_HEADING.test(textAt(log, index)) ? pathIn(log, above(), FILE_HEADING) : undefined)
  );
}

/** The line that says which error this is, where its own words do not. */
function detailOf(log: ScannedLog, index: number, below: number[]): number | undefined {
  const text = textAt(log, index);
  const first = (pattern: RegExp) => below.find((near) => pattern.test(textAt(log, near)));
  const next = below.find((near) => !isFiller(textAt(log, near)) && !isStackFrame(textAt(log, near)));
  if (text.startsWith('Diff in ')) return first(CHANGED_LINE);
  if (text.endsWith(':')) return next;
  // javac says "cannot find symbol", and which below.
  if (text.endsWith(' symbol')) return first(/ symbol: /);
  if (namesSomething(text)) return undefined;
  const continues = next !== undefined && indentOf(textAt(log, next)) > indentOf(text);
  return first(QUOTED_SOURCE) ?? (continues ? next : undefined);
}

/** A crash ends in a banner, and the error that it is about may be a whole stack trace further up. */
function behindBanner(log: ScannedLog, { lead, category }: Candidate): Match {
  if (category.patterns[0] === lead.pattern || namesSomething(textAt(log, lead.index))) return lead;
  const best = matchesOf(log, category).find(({ step }) => step === lead.step) ?? lead;
  return best.index < lead.index && lead.index - best.index < HEADING_REACH ? best : lead;
}

const openingOf = (line: string) => /\p{L}+/u.exec(line)?.[0];

/**
 * The errors among a category's matches. A rule also matches what a tool says before and after an error, so beside the
 * lead only those count that have a place in the source, or that are worded as the lead is.
 */
export function errorsOf(log: ScannedLog, candidate: Candidate, step: Step): CitedFailure[] {
  const listsErrors = ['build', 'lint'].includes(candidate.category.family);
  const onlyLocates = ({ index }: Match) => pathIn(log, [index], LOCATION_BELOW) ?? pathIn(log, [index], FILE_HEADING);
  const details = candidate.matches
    .slice(0, MAX_READ)
    .filter((match) => !match.pattern.summary && match.pattern.strength !== 'wrapper' && !onlyLocates(match));
  const lead = onlyLocates(candidate.lead) ? (details[0] ?? candidate.lead) : behindBanner(log, candidate);
  const starts = details.map(({ index }) => index);
  const leading = details.filter(({ pattern }) => pattern === lead.pattern).map(({ index }) => index);
  const isOwnError = ({ index, pattern }: Match, file: string | undefined) =>
    pattern === lead.pattern
      ? (listsErrors && file) || openingOf(textAt(log, index)) === openingOf(textAt(log, lead.index))
      : listsErrors &&
        file &&
        leading.every((other) => Math.abs(other - index) > SAME_ERROR_LINES || pathIn(log, [other], LOCATION));

  return [lead, ...details.filter(({ index }) => index !== lead.index)].flatMap((match) => {
    const next = starts.find((index) => index > match.index) ?? step.end;
    const below = range(match.index + 1, Math.min(next, match.index + 1 + DETAIL_REACH));
    const file = fileOf(log, match, below, step);
    if (!isOwnError(match, file)) return [];
    const line = match.pattern.quote ? linesToQuote(log, { ...candidate, lead: match }).evidence : match.index;
    const detail = line === match.index ? detailOf(log, line, below) : line;
    const reason = {
      lines: detail === undefined ? [match.index] : [match.index, detail],
      narrow: (text: string) => withoutThread(text).replace(QUOTED_SOURCE, ''),
      subject: listsErrors ? file?.replace(/.*[\\/]/, '') : undefined,
    };
    return [{ test: null, file: file ?? null, line, reason }];
  });
}
