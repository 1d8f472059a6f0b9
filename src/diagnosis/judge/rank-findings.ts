import { CONFIDENCES } from '../../model/verdict.js';
import type { Finding } from '../analysis.js';

export function passedOnRetry(finding: Finding): boolean {
  return finding.jobs.every((job) => job.retry === 'passed');
}

/** Its break has ended or, where that is unknown, its jobs have passed. */
export function isFixed(finding: Finding): boolean {
  return finding.course
    ? finding.course.fixedBy !== null
    : passedOnRetry(finding) || Boolean(finding.passedLater?.newest);
}

/** What will still fail after a retry comes first, and what a retry has already cured comes last. */
function urgency(finding: Finding): number {
  if (passedOnRetry(finding)) return finding.family === 'unknown' ? 0 : 1;
  if (finding.family === 'unknown') return 2;
  return finding.transient ? 3 : 4;
}

export function rankFindings(findings: Finding[]): Finding[] {
  const firstJob = (finding: Finding): number => Math.min(...finding.jobs.map((job) => job.id));
  return findings.toSorted(
    (a, b) =>
      Number(isFixed(a)) - Number(isFixed(b)) ||
      Number(b.course?.origin === 'own') - Number(a.course?.origin === 'own') ||
      urgency(b) - urgency(a) ||
      CONFIDENCES.indexOf(b.confidence) - CONFIDENCES.indexOf(a.confidence) ||
      (a.course?.began.id ?? 0) - (b.course?.began.id ?? 0) ||
      Number(a.course?.beside ?? 0) - Number(b.course?.beside ?? 0) ||
      b.jobs.length - a.jobs.length ||
      firstJob(a) - firstJob(b),
  );
}
