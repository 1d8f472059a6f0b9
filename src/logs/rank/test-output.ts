import type { ScannedLog } from '../scan/scanned-log.js';
import { isPassingTest } from './line-kinds.js';
import { SUCCESS_REACH } from './match-scorer.js';
import type { Candidate, Match } from './matches.js';
import { POINTS } from './points.js';

export const firstIndex = ({ matches }: Candidate) => (matches[0] as Match).index;
export const lastIndex = ({ matches }: Candidate) => (matches.at(-1) as Match).index;

function isTestRun({ category, strength, matches }: Candidate): boolean {
  if (category.family !== 'test' || category.familyFromCommand || strength === 'wrapper') return false;
  return strength === 'specific' || matches.some(({ pattern }) => pattern.summary);
}

function testsPassAfter(log: ScannedLog, index: number, end: number): boolean {
  for (let next = index + 1; next < Math.min(end, index + SUCCESS_REACH); next++) {
    if (isPassingTest(log.lines.text(next))) return true;
  }
  return false;
}

/** What a candidate loses because a test run went on to report failures after it: the tests printed it. */
function pointsAsTestOutput(log: ScannedLog, candidate: Candidate, run: Candidate): number {
  const { category, strength } = candidate;
  if (strength === 'wrapper') return 0;
  if (strength === 'symptom' || strength === 'generic') return POINTS.printedByTests;
  if (
    strength === 'specific' &&
    category.family !== 'database' &&
    testsPassAfter(log, lastIndex(candidate), lastIndex(run))
  )
    return POINTS.outlivedByTests;
  if (run.strength !== 'specific' || run.lead.pattern.summary) return 0;
  if (strength === 'decisive') {
    // A full disk that fails a test shows in that test's report.
    const isOutsideReports = lastIndex(candidate) < firstIndex(run) - run.lead.pattern.linesBefore;
    return category.family === 'resources' && isOutsideReports ? POINTS.survived : 0;
  }
  const isInsideReports = firstIndex(run) < firstIndex(candidate);
  return category.transient || (isInsideReports && category.family !== 'database') ? POINTS.printedByTests : 0;
}

export function discountTestOutput(log: ScannedLog, candidates: Candidate[]): void {
  const runs = candidates.filter(isTestRun);
  for (const candidate of candidates.filter((other) => !runs.includes(other))) {
    const later = runs.filter((run) => run.lead.step === candidate.lead.step && lastIndex(run) > lastIndex(candidate));
    candidate.score += Math.min(0, ...later.map((run) => pointsAsTestOutput(log, candidate, run)));
  }
}
