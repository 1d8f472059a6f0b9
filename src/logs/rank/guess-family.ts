import type { Family } from '../../model/verdict.js';
import type { Step } from '../dialects/steps.js';
import { tailOf } from '../excerpt/excerpt.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { familyAt, familyOfJob, familyOfWords } from './command-family.js';
import { isEcho } from './line-kinds.js';
import type { Candidate } from './matches.js';
import { FINDING, familySuggestedBy, familyToldBy, remarksOnFile } from './wording-family.js';

const LAST_LINES = 8;
const SHORT_OUTPUT = 60;
const CHECKS_SOMETHING = /(?<![a-z-])(?:checks?|verify|sanity)(?![a-z])|--(?:check|dry-run|diff)(?![\w-])/i;
/** By convention, Rake's default task runs the tests. */
const RUNS_DEFAULT_TASK = /\brake$/;

function innerText(log: ScannedLog, index: number | null): string {
  return index === null ? '' : withoutRelayPrefix(log.lines.text(index));
}

/** The family that the wording states plainly, else that of the command which ran at `commandAt`. */
function evidentFamily(log: ScannedLog, step: Step, evidence: number | null, commandAt: number): Family | null {
  const line = innerText(log, evidence);
  const ofCommand = familyAt(log, step, commandAt);
  // A checker may complain in any words, those of a compiler or a test included.
  if (ofCommand === 'lint') return ofCommand;
  // Far up in a long run, "duplicate entries" is more likely the title of a test than a finding.
  const isFarUp = step.end - step.start > SHORT_OUTPUT && !tailOf(log.lines, step, LAST_LINES).includes(evidence ?? -1);
  return (isFarUp && FINDING.test(line) ? null : familyToldBy(line)) ?? ofCommand;
}

/** The family of a failure that no rule names, from the firmest hint that there is. */
export function guessFamily(log: ScannedLog, step: Step, evidence: number | null, commandAt: number): Family | null {
  const line = innerText(log, evidence);
  const lastWords = tailOf(log.lines, step, LAST_LINES).map((index) => innerText(log, index));
  return (
    evidentFamily(log, step, evidence, commandAt) ??
    (CHECKS_SOMETHING.test(step.command ?? '') ? 'lint' : null) ??
    (step.prepares ? 'dependency' : null) ??
    (step.phase === 'setup' ? 'runner' : null) ??
    (step.phase === 'upload' ? 'artifacts' : null) ??
    familyOfJob(log) ??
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
  const { family } = category;
  if (category.userSupplied || !step) return family;
  if (strength === 'wrapper' && (category.familyFromCommand || family === 'build' || family === 'unknown')) {
    // A build tool is itself a better hint than loose wording.
    return (family === 'build' ? evidentFamily : guessFamily)(log, step, evidence, index) ?? family;
  }
  if (category.familyFromCommand) return familyAt(log, step, evidence ?? index) ?? familyOfJob(log) ?? family;
  // Linters print `file:line: error` as compilers do, and tox runs them as it runs tests.
  if (category.traits.includes('printedByLinters') || (strength === 'wrapper' && family === 'test')) {
    return evidentFamily(log, step, evidence, index) === 'lint' ? 'lint' : family;
  }
  return family;
}
