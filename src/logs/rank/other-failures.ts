import type { Step } from '../dialects/outline.js';
import { MAX_LINES } from '../excerpt/excerpt.js';
import { type Explanation, explainByGuess, explainByRule } from '../excerpt/explanation.js';
import { stepAt } from '../scan/focus.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { findLikelyLine } from './likely-line.js';
import type { Candidate } from './rank.js';

/** The verdict's own failure gives up no more than its least telling lines. */
const OWN_LINES = 20;
const MAX_OTHER_STEPS = 2;

function excerptOf(log: ScannedLog, step: Step, candidates: Candidate[]): number[] {
  const candidate = candidates.find(({ lead }) => lead.step === step);
  if (candidate) return explainByRule(log, candidate).excerpt;
  const guess = findLikelyLine(log.lines, step.start, step.end);
  return guess?.looksLikeError ? explainByGuess(log, step, guess).excerpt : [];
}

/** Where a job goes on after a command has failed, each failed command needs mending, so the excerpt shows them too. */
export function withOtherFailures<T extends Explanation>(log: ScannedLog, explained: T, candidates: Candidate[]): T {
  const { steps, keepsGoing } = log.outline;
  if (!keepsGoing || explained.evidence === null) return explained;
  const own = stepAt(steps, explained.evidence);
  const failed = steps.filter((step) => step.failed && step !== own);
  // The first may have caused the rest, and the last is what a reader sees at the end of the log.
  const shown = failed.length > MAX_OTHER_STEPS ? ([failed[0], failed.at(-1)] as Step[]) : failed;
  const room = Math.floor((MAX_LINES - Math.min(OWN_LINES, explained.excerpt.length)) / Math.max(1, shown.length));
  const others = shown.flatMap((step) => excerptOf(log, step, candidates).slice(0, room));
  return { ...explained, excerpt: [...new Set([...explained.excerpt.slice(0, MAX_LINES - others.length), ...others])] };
}
