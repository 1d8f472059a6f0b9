import { CONFIDENCES } from '../../model/verdict.js';
import type { Finding } from '../analysis.js';

export function passedOnRetry(finding: Finding): boolean {
  return finding.jobs.every((job) => job.retry === 'passed');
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
      urgency(b) - urgency(a) ||
      CONFIDENCES.indexOf(b.confidence) - CONFIDENCES.indexOf(a.confidence) ||
      b.jobs.length - a.jobs.length ||
      firstJob(a) - firstJob(b),
  );
}
