import type { Category, Expression, Pattern, Strength } from '../../rules/rule.js';
import { type Step, stepAt } from '../dialects/steps.js';
import type { StepRole } from '../scan/focus.js';
import { waitsForCompanions } from '../scan/rule-set.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { familyAt, familyOfJob } from './command-family.js';
import { isEcho, isPassingTest } from './line-kinds.js';

/** A line that a pattern matches with all its conditions met. */
export interface Match {
  pattern: Pattern;
  index: number;
  /** Null for an echoed command. */
  step: Step | null;
  role: StepRole;
}

/** A category that could explain the failure. */
export interface Candidate {
  category: Category;
  score: number;
  /** The strength of its best match. */
  strength: Strength;
  /** The line to quote. */
  lead: Match;
  /** Its matches in the lead's step, in log order. */
  matches: Match[];
}

const FOLLOWING_LINES = 3;

function occursIn(log: ScannedLog, expression: Expression, step: Step | null): boolean {
  const indexes = log.scanner.matches.get(expression) ?? [];
  return indexes.some((index) => step === null || (index >= step.start && index < step.end));
}

function isFollowedBy(log: ScannedLog, expression: Expression, index: number): boolean {
  for (let next = index + 1; next <= index + FOLLOWING_LINES; next++) {
    if (log.scanner.exec(expression, log.lines.text(next))) return true;
  }
  return false;
}

/** The runner's last line is about the command that failed. */
export function fitsCommand(
  log: ScannedLog,
  { command, during, notDuring }: Pattern,
  at: Step | null,
  index: number,
): boolean {
  const step = at?.phase === 'closing' ? log.focus.step : at;
  if (command && !log.scanner.exec(command, step?.command ?? '')) return false;
  if (during.length + notDuring.length === 0) return true;
  const family = (step && familyAt(log, step, Math.min(index, step.end))) ?? familyOfJob(log) ?? 'unknown';
  return (during.length === 0 || during.includes(family)) && !notDuring.includes(family);
}

function matchesOfPattern(log: ScannedLog, category: Category, pattern: Pattern, indexes: number[]): Match[] {
  const matches: Match[] = [];
  const accompanied = new Map<Step | null, boolean>();
  for (const index of indexes) {
    const step = stepAt(log.outline.steps, index);
    const role = (step && log.focus.roles.get(step)) ?? 'after';
    const text = log.lines.text(index);
    if (text === '' || (!category.anywhere && (!step || isEcho(text) || isPassingTest(text)))) continue;
    if (!category.userSupplied && log.outline.foreign.some((lastWords) => lastWords.test(text))) continue;
    const scope = category.anywhere ? null : step;
    if (!accompanied.has(scope)) {
      accompanied.set(
        scope,
        pattern.with.every((expression) => occursIn(log, expression, scope)) && fitsCommand(log, pattern, step, index),
      );
    }
    if (!accompanied.get(scope)) continue;
    if (pattern.unless && log.scanner.exec(pattern.unless, text)) continue;
    if (pattern.followedBy && !isFollowedBy(log, pattern.followedBy, index)) continue;
    matches.push({ pattern, index, step, role });
  }
  return matches;
}

/** Tries a pattern on the output of the steps in which its first companion was found. */
function matchesNearCompanions(log: ScannedLog, { anywhere }: Category, pattern: Pattern): number[] {
  const companions = log.scanner.matches.get(pattern.with[0] as Expression) ?? [];
  const steps = anywhere
    ? [{ start: 0, end: log.lines.length }]
    : new Set(companions.map((index) => stepAt(log.outline.steps, index)));
  return log.scanner.matchLate(
    pattern.match,
    log.lines,
    [...steps].filter((step) => step !== null),
  );
}

/** A category's matches, by pattern and then by line. */
export function matchesOf(log: ScannedLog, category: Category): Match[] {
  const matches: Match[] = [];
  for (const pattern of category.patterns) {
    const isDue = pattern.with.every((expression) => log.scanner.matches.has(expression));
    if (!isDue) continue;
    const indexes = waitsForCompanions(pattern)
      ? matchesNearCompanions(log, category, pattern)
      : log.scanner.matches.get(pattern.match);
    if (indexes) matches.push(...matchesOfPattern(log, category, pattern, indexes));
  }
  return matches;
}
