import type { ScannedLog } from '../scan/scanned-log.js';
import { familyAt } from './command-family.js';
import { findLikelyLine } from './likely-line.js';
import type { Candidate } from './rank.js';

/** On the scale of rank.ts: a symptom that some fifty lines of output have followed. */
const FADED_SCORE = 52;
/** So many lines below a symptom may still be about it. */
const OWN_REPORT_LINES = 30;
const CHECKS_LINKS =
  /(?:check|validate|verify|test|dead|broken)[-_:]?(?:links?|urls?)\b|\b(?:links?|urls?)[-_:]?(?:check|valid)/i;

/**
 * A symptom that is not why the command failed: a test run or a checker went on from it to fail in words that no rule
 * knows, or it is what a link check found at another site.
 */
export function isIncidental(log: ScannedLog, { strength, score, lead, hits, category }: Candidate): boolean {
  const { step } = lead;
  if (strength !== 'symptom' || category.userSupplied || !step || step !== log.focus.step) return false;
  const isAboutASite = category.family === 'network' || category.id === 'download_not_found';
  if (isAboutASite && CHECKS_LINKS.test(step.command ?? '')) return true;
  if (score >= FADED_SCORE) return false;
  const family = familyAt(log, step, lead.index);
  if ((family !== 'test' && family !== 'lint') || family === category.family) return false;
  return findLikelyLine(log.lines, (hits.at(-1) ?? lead).index + OWN_REPORT_LINES, step.end)?.isExplicit === true;
}
