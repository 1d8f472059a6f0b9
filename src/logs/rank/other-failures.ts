import { type Step, stepAt } from '../dialects/steps.js';
import { type Citation, citeByGuess, citeByRule } from '../excerpt/citation.js';
import { MAX_LINES } from '../excerpt/excerpt.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { findLikelyLine } from './likely-line.js';
import type { Candidate } from './matches.js';

/** The verdict's own failure gives up no more than its least telling lines. */
const OWN_LINES = 20;
const MAX_OTHER_STEPS = 2;

function excerptOf(log: ScannedLog, step: Step, candidates: Candidate[]): number[] {
  const candidate = candidates.find(({ lead }) => lead.step === step);
  if (candidate) return citeByRule(log, candidate).excerpt;
  const guess = findLikelyLine(log.lines, step.start, step.end);
  return guess?.looksLikeError ? citeByGuess(log, step, guess).excerpt : [];
}

/** Where a job goes on after a command has failed, each failed command needs mending, so the excerpt shows them too. */
export function withOtherFailures<T extends Citation>(log: ScannedLog, cited: T, candidates: Candidate[]): T {
  const { steps, keepsGoing } = log.outline;
  if (!keepsGoing || cited.evidence === null) return cited;
  const own = stepAt(steps, cited.evidence);
  const failed = steps.filter((step) => step.failed && step !== own);
  // The first may have caused the rest, and the last is what a reader sees at the end of the log.
  const shown = failed.length > MAX_OTHER_STEPS ? ([failed[0], failed.at(-1)] as Step[]) : failed;
  const room = Math.floor((MAX_LINES - Math.min(OWN_LINES, cited.excerpt.length)) / Math.max(1, shown.length));
  const others = shown.flatMap((step) => excerptOf(log, step, candidates).slice(0, room));
  return { ...cited, excerpt: [...new Set([...cited.excerpt.slice(0, MAX_LINES - others.length), ...others])] };
}
