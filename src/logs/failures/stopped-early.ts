import { stepAt } from '../dialects/steps.js';
import type { ScannedLog } from '../scan/scanned-log.js';

const WORDS = /stopping|stopped|fail-?fast|bail|maxfail|exitfirst|stop-on-|max-failures|not run| -[a-z]*x/gi;

/** What a test runner prints when it gives up at a failure, or the option that makes it. */
const GAVE_UP = [
  /\bstopping after \d+ failures?\b/, // pytest
  /\bTesting stopped early after \d+ maximum/, // Playwright
  /\b\d+\/\d+ tests? (?:was|were) not run due to\b/, // nextest
  /\s--?(?:fail-?fast|bail|maxfail|exitfirst|stop-on-(?:failure|error|defect)|max-failures)(?![= ]?(?:false|0)\b)\b/,
  /\b(?:py\.?test|playwright test)\b.*\s-[qvs]*x[qvs]*(?:\s|$)/,
];

/** Whether the failing command left tests unrun, so that its log says nothing of those. */
export function stoppedEarly({ lines, outline }: ScannedLog, evidence: number): boolean {
  const { start, end } = stepAt(outline.steps, evidence) ?? { start: 0, end: lines.length };
  return lines
    .mayHold(WORDS, Math.max(0, start - 1), end)
    .some((index) => GAVE_UP.some((pattern) => pattern.test(lines.text(index))));
}
