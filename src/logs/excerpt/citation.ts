import type { Family } from '../../model/verdict.js';
import type { Expression } from '../../rules/rule.js';
import type { Step } from '../dialects/steps.js';
import { entryBelow, findLikelyLine, type LikelyLine } from '../rank/likely-line.js';
import type { Candidate } from '../rank/matches.js';
import type { LineStore } from '../read/line-store.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { chooseExcerpt, MAX_LINES, tailOf } from './excerpt.js';
import { innermostCause } from './innermost-cause.js';
import { nestedError } from './nested-error.js';
import { NO_REASON, type Reason, reasonOf } from './reason.js';

/** The lines that back a verdict, by index. */
export interface Citation {
  evidence: number | null;
  /** The lines that say together what the evidence alone does not. */
  headline?: number[];
  /** The part of the evidence that a pattern matched, which must survive when a long line is shortened. */
  matched: string;
  /** The most telling first. */
  excerpt: number[];
  reason: Reason;
  tests: string[];
  files: string[];
}

export const NO_CITATION: Citation = {
  evidence: null,
  matched: '',
  excerpt: [],
  reason: NO_REASON,
  tests: [],
  files: [],
};

const LINES_ABOVE_A_GUESS = 10;
const CLOSING_CONTEXT_LINES = 6;
const QUOTE_REACH = 40;
const MAX_NAMED_MATCHES = 100;
/** Elsewhere a summary such as "exit code 137" is itself the best evidence. */
const REPORTS_DETAILS: Family[] = ['test', 'build', 'lint', 'dependency', 'deploy', 'unknown'];
const SOURCE_LOCATION =
  /(?:^|[\s("'[])((?:\.{0,2}\/)?(?:[\w@.+-]+\/)*[\w@+-][\w@.+-]*\.[a-z]{1,6})(?::\d+|\(\d+,|", line \d+| line \d+)/;
const LEADING_PATH = /^(?:\.{0,2}\/)?(?:[\w@.+-]+\/)+[\w@.+-]+\.[a-z]{1,6}(?=$|: | (?:is|has|needs|does|contains) )/;
const FOREIGN_PATH =
  /node_modules\/|(?:site|dist)-packages\/|\/gems\/|\/lib\/python\d|\.cargo\/|\/pkg\/mod\/|(?:^|\/)vendor\/|\/\.(?:rvm|rustup|nvm|gradle|m2|julia|pub-cache|travis)\/|\/_temp\/|^\/(?:usr|rustc|opt)\/|\.(?:com|org|net|io|dev)$/;

/** The project's files that lines point at. */
function filesIn(log: ScannedLog, indexes: number[]): string[] {
  return indexes
    .map((index) => withoutRelayPrefix(log.lines.text(index)).slice(0, 400))
    .flatMap((line) => SOURCE_LOCATION.exec(line)?.[1] ?? LEADING_PATH.exec(line)?.[0] ?? [])
    .filter((file) => !FOREIGN_PATH.test(file));
}

/** Cites the line that looks most like its error. */
export function citeByGuess(log: ScannedLog, step: Step, guess: LikelyLine, summary: number | null = null): Citation {
  const excerpt = chooseExcerpt(log.lines, {
    range: step,
    lead: { index: guess.index, linesBefore: guess.looksLikeError ? LINES_ABOVE_A_GUESS : 2 * LINES_ABOVE_A_GUESS },
    others: summary === null ? [] : [summary],
    summary: null,
    // Without a rule to describe the failure, the command is half of the story.
    context: log.lines.text(step.start - 1).startsWith('$ ') ? [step.start - 1] : [],
    unsure: true,
  });
  const evidence = innermostCause(log.lines, entryBelow(log.lines, guess.index, step.end), step);
  const reason = guess.looksLikeError ? { lines: [evidence] } : NO_REASON;
  return {
    evidence,
    matched: '',
    excerpt: including(evidence, excerpt),
    reason,
    tests: [],
    files: filesIn(log, [evidence]),
  };
}

/** A count or a wrapper's message only points at the error, which is somewhere above it. */
function citeSummary(log: ScannedLog, { category, lead }: Candidate): Citation | null {
  const { step, pattern, index } = lead;
  const onlyPoints = pattern.summary || pattern.strength === 'wrapper';
  if (step && innermostCause(log.lines, index, step) !== index) return null;
  if (!onlyPoints || !step || category.userSupplied || !REPORTS_DETAILS.includes(category.family)) return null;
  const guess = findLikelyLine(log.lines, step.start, index);
  if (!guess || (!guess.looksLikeError && !(pattern.summary && pattern.strength === 'wrapper'))) return null;
  // A wrapper that names the failed task prints the cause next to it, so only an error just above it is preferred.
  return pattern.summary || index - guess.index < LINES_ABOVE_A_GUESS ? citeByGuess(log, step, guess, index) : null;
}

/** An installer says which package failed to build, and the compiler or script inside it says why. */
function citeNested(log: ScannedLog, candidate: Candidate): Citation | null {
  const { step, index } = candidate.lead;
  const error = step && candidate.category.traits.includes('wrapsOutput') ? nestedError(log, candidate, step) : null;
  return step && error ? citeByGuess(log, step, error, index) : null;
}

/** A wrapper, or an exception of any kind: the rule knows that the command failed, and not why. */
export function isVague({ category, strength }: Candidate): boolean {
  return !category.userSupplied && (strength === 'wrapper' || (category.familyFromCommand && strength === 'generic'));
}

export function including(index: number, excerpt: number[]): number[] {
  return excerpt.includes(index) ? excerpt : [index, ...excerpt].slice(0, MAX_LINES);
}

/** Looks from the lead's `linesBefore` on, and stops short of the next failure's report. */
function findNearLead(log: ScannedLog, { lead, matches }: Candidate, wanted: Expression | null): number | null {
  const { index, step, pattern } = lead;
  if (!wanted || !step) return null;
  const next = matches.find((match) => match.index > index && match.pattern === pattern)?.index ?? step.end;
  const end = Math.min(next, index + QUOTE_REACH);
  for (let near = Math.max(step.start, index - pattern.linesBefore); near < end; near++) {
    if (log.scanner.exec(wanted, log.lines.text(near))) return near;
  }
  return null;
}

/** Terraform wraps a message over the lines of a box, so one of them alone is only a fragment. */
function boxHeading(lines: LineStore, index: number): number | null {
  for (let above = index; lines.text(above).startsWith('│') && index - above < QUOTE_REACH; above--) {
    if (lines.text(above).startsWith('│ Error: ')) return above === index ? null : above;
  }
  return null;
}

export function linesToQuote(log: ScannedLog, candidate: Candidate): { evidence: number; headline: number[] } {
  const { index, step, pattern } = candidate.lead;
  if (!step) return { evidence: index, headline: [] };
  const quoted = findNearLead(log, candidate, pattern.quote);
  const entry = quoted !== null || pattern.summary ? entryBelow(log.lines, quoted ?? index, step.end) : index;
  const evidence = isVague(candidate) ? innermostCause(log.lines, entry, step) : entry;
  const heading = boxHeading(log.lines, evidence);
  if (heading !== null) return { evidence: heading, headline: [heading, evidence] };
  const title = findNearLead(log, candidate, pattern.title);
  const headline =
    title !== null
      ? [title === index ? entry : index, title]
      : quoted !== null && quoted !== entry
        ? [quoted, entry]
        : [];
  return { evidence, headline };
}

/** Cites the command itself, for want of any output. */
export function citeCommand(index: number): Citation {
  return { ...NO_CITATION, evidence: index, excerpt: [index], reason: { lines: [index] } };
}

export function citeByRule(log: ScannedLog, candidate: Candidate): Citation {
  const { lead, matches } = candidate;
  const groups = matches
    .slice(0, MAX_NAMED_MATCHES)
    .map((match) => log.scanner.exec(match.pattern.match, log.lines.text(match.index))?.groups);
  const captured = (name: string) => groups.flatMap((group) => group?.[name] || []);
  const guessed = citeNested(log, candidate) ?? citeSummary(log, candidate);
  if (guessed) return { ...guessed, tests: captured('test'), files: [...captured('file'), ...guessed.files] };

  const failedStep = lead.step?.phase === 'closing' ? log.focus.step : null;
  const linesBefore = lead.pattern.linesBefore || (lead.pattern.summary ? LINES_ABOVE_A_GUESS : 0);
  const excerpt = chooseExcerpt(log.lines, {
    range: lead.step ?? { start: lead.index, end: lead.index + 1 },
    lead: { index: lead.index, linesBefore },
    others: matches.filter(({ pattern }) => !pattern.summary).map(({ index }) => index),
    summary: matches.findLast(({ pattern, index }) => pattern.summary && index >= lead.index)?.index ?? null,
    context: failedStep ? tailOf(log.lines, failedStep, linesBefore || CLOSING_CONTEXT_LINES) : [],
    unsure: lead.pattern.summary || lead.pattern.strength === 'generic' || lead.pattern.strength === 'wrapper',
  });
  const inOrder = excerpt.toSorted((a, b) => a - b);
  const namesSources = ['test', 'build', 'lint'].includes(candidate.category.family);
  const tests = captured('test');
  const files = [...captured('file'), ...(namesSources ? filesIn(log, inOrder) : [])];
  const matched = log.scanner.exec(lead.pattern.match, log.lines.text(lead.index))?.[0] ?? '';
  const { evidence, headline } = linesToQuote(log, candidate);
  // A banner is the same for every failure behind it.
  const cause = { ...lead, index: evidence };
  const told = isVague(candidate) ? { ...candidate, lead: cause, matches: [cause] } : candidate;
  return {
    evidence,
    headline,
    matched,
    excerpt: including(evidence, excerpt),
    reason: reasonOf(log, told, inOrder, tests[0], files[0]),
    tests,
    files,
  };
}
