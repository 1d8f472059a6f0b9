import type { ScannedLog } from '../scan/scanned-log.js';
import { familyAt } from './command-family.js';
import { findLikelyLine } from './likely-line.js';
import type { Candidate } from './matches.js';
import { SCORES } from './points.js';

/** So many lines below a symptom may still be about it. */
const OWN_REPORT_LINES = 30;
const CHECKS_LINKS =
  /(?:check|validate|verify|test|dead|broken)[-_:]?(?:links?|urls?)\b|\b(?:links?|urls?)[-_:]?(?:check|valid)/i;

/**
 * A symptom that is not why the command failed: a test run or a checker went on from it to fail in words that no rule
 * knows, or it is what a link check found at another site.
 */
export function isIncidental(log: ScannedLog, { strength, score, lead, matches, category }: Candidate): boolean {
  const { step } = lead;
  if (strength !== 'symptom' || category.userSupplied || !step || step !== log.focus.step) return false;
  const isAboutASite = category.family === 'network' || category.traits.includes('aboutASite');
  if (isAboutASite && CHECKS_LINKS.test(step.command ?? '')) return true;
  if (score >= SCORES.faded) return false;
  const family = familyAt(log, step, lead.index);
  if ((family !== 'test' && family !== 'lint') || family === category.family) return false;
  return findLikelyLine(log.lines, (matches.at(-1) ?? lead).index + OWN_REPORT_LINES, step.end)?.isExplicit === true;
}
