import type { Category, Pattern } from '../../rules/rule.js';
import { stepAt } from '../dialects/steps.js';
import { tailOf } from '../excerpt/excerpt.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { isEcho, isProgress, isStackFrame, isWarning } from './line-kinds.js';
import { fitsCommand } from './matches.js';
import { isListed } from './survived-outages.js';

/** A message may go on below its first line. */
const FOLLOWING_LINES = 2;
const LAST_LINES = 2;

export interface Wording {
  category: Category;
  pattern: Pattern;
  index: number;
}

/** The first category whose `wording` fits the error line, else its continuation, the wrapper's line or the last words. */
export function readWording(log: ScannedLog, evidence: number | null, wrapper: number | null): Wording | null {
  const step = evidence === null ? null : stepAt(log.outline.steps, evidence);
  if (evidence === null || !step) return null;
  const following = Array.from({ length: FOLLOWING_LINES }, (_, offset) => evidence + 1 + offset);
  const others = [
    ...following.filter((index) => index < step.end),
    wrapper ?? evidence,
    ...tailOf(log.lines, step, LAST_LINES),
  ];
  const categories = log.categories.filter(({ wording }) => wording.length > 0);
  for (const index of new Set([evidence, ...others])) {
    const text = log.lines.text(index);
    if ([isEcho, isProgress, isStackFrame, isWarning].some((is) => is(text)) || isListed(log, index)) continue;
    const fits = (pattern: Pattern) =>
      log.scanner.exec(pattern.match, text) &&
      !(pattern.unless && log.scanner.exec(pattern.unless, text)) &&
      fitsCommand(log, pattern, step, index);
    for (const category of categories) {
      const pattern = category.wording.find(fits);
      if (pattern) return { category, pattern, index };
    }
  }
  return null;
}
