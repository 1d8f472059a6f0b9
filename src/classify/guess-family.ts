import type { Family } from '../model/verdict.js';
import type { Step } from '../trace/outline.js';
import { withoutRelayPrefix } from '../trace/relay-prefix.js';
import { familyAt, familyOfWords } from './command-family.js';
import { tailOf } from './excerpt.js';
import { isEcho } from './line-kinds.js';
import type { Candidate } from './rank.js';
import type { ScannedLog } from './scanned-log.js';
import { FINDING, familySuggestedBy, familyToldBy, remarksOnFile } from './wording-family.js';

const LAST_LINES = 8;
const SHORT_OUTPUT = 60;
const CHECKS_SOMETHING = /(?<![a-z-])(?:checks?|verify|sanity)(?![a-z])|--(?:check|dry-run|diff)(?![\w-])/i;
/** By convention, Rake's default task runs the tests. */
const RUNS_DEFAULT_TASK = /\brake$/;

/**
 * The family of a failure that no rule names: from its wording where that is plain, else from the command that ran at
 * `commandAt`, else from whatever else hints at one.
 */
export function guessFamily(log: ScannedLog, step: Step, evidence: number | null, commandAt: number): Family | null {
  const text = (index: number) => withoutRelayPrefix(log.lines.text(index));
  const line = evidence === null ? '' : text(evidence);
  const ofCommand = familyAt(log, step, commandAt);
  // A checker may complain in any words, those of a compiler or a test included.
  if (ofCommand === 'lint') return ofCommand;
  const tail = tailOf(log.lines, step, LAST_LINES);
  const lastWords = tail.map(text);
  // Far up in a long run, "duplicate entries" is more likely the title of a test than a finding.
  const mayBeTitle = step.end - step.start > SHORT_OUTPUT && !tail.includes(evidence ?? -1) && FINDING.test(line);
  return (
    (mayBeTitle ? null : familyToldBy(line)) ??
    ofCommand ??
    (CHECKS_SOMETHING.test(step.command ?? '') ? 'lint' : null) ??
    (step.prepares ? 'dependency' : null) ??
    familySuggestedBy([line]) ??
    familyOfWords(line) ??
    familySuggestedBy(lastWords.filter((other) => !isEcho(other))) ??
    (step.phase === 'script' && remarksOnFile(line) ? 'lint' : null) ??
    (RUNS_DEFAULT_TASK.test(step.command ?? '') ? 'test' : null)
  );
}

/** A category's own family, unless it is a wrapper, an uncaught exception or a format that any kind of work may print. */
export function familyOf(log: ScannedLog, { category, strength, lead }: Candidate, evidence: number | null): Family {
  const { step, index } = lead;
  const { id, family } = category;
  if (category.userSupplied || !step) return family;
  if (strength === 'wrapper' && (category.familyFromCommand || family === 'build' || family === 'unknown')) {
    return guessFamily(log, step, evidence, index) ?? family;
  }
  if (category.familyFromCommand) return familyAt(log, step, evidence ?? index) ?? family;
  // Linters print `file:line: error` as compilers do, and tox runs them as it runs tests.
  if (id === 'source_error' || (strength === 'wrapper' && family === 'test')) {
    return guessFamily(log, step, evidence, index) === 'lint' ? 'lint' : family;
  }
  return family;
}
