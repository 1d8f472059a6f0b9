import { failureId } from '../../../breaks/timeline/breaks.js';
import type { Occurrence } from '../../../breaks/timeline/shows-absent.js';
import type { TimelineStreak } from '../../../breaks/timeline/streaks.js';
import type { Config } from '../../../config/schema.js';
import { type Analysis, isFixed, type JudgedBreak } from '../../../diagnosis/analysis.js';
import type { Bisection } from '../../../diagnosis/bisection.js';
import { hasFailure, isWorthBisecting, leadingFailureOf } from '../../../diagnosis/judge/attribution.js';
import { isPartial, lacksEvidence } from '../../../diagnosis/judge/unanswered.js';
import type { Issue } from '../../../model/incident.js';
import { isAllowed } from './probe-config.js';

/** A failure that lasts, where it first appeared. */
export interface Target extends TimelineStreak {
  failure: string;
  seen: Occurrence;
  diagnosis: JudgedBreak;
}

/** Null once it is fixed, and while its branch cannot be read. */
export function targetOf({ breaks, failing = [] }: Analysis, failure: string): Target | null {
  const diagnosis = breaks.find((each) => hasFailure(each, failure));
  for (const each of failing) {
    const seen = each.streak.occurrences.find((occurrence) => failureId(occurrence) === failure);
    if (seen && diagnosis && !each.origin) return { ...each, failure, seen, diagnosis };
  }
  return null;
}

/** The worst break that has a range. One that is not settled yet comes first, and then one whose job may be run. */
export function askedTarget(analysis: Analysis, config: Config): Target | undefined {
  const rank = (target: Target): number =>
    2 * Number(Boolean(target.diagnosis.regression?.attribution?.failedIn)) + Number(!mayRun(target, config));
  return targetsIn(analysis).sort((a, b) => rank(a) - rank(b))[0];
}

/** For `automation.bisect`: a break without a clear suspect, once. */
export function unaskedTarget(
  analysis: Analysis,
  issue: Issue,
  bisections: Bisection[],
  config: Config,
): Target | undefined {
  // A team's own automation may open an incident for every red pipeline.
  const isReported = analysis.reportedIn !== undefined && analysis.reportedIn < issue.iid;
  const isUnsure = isPartial(analysis) || lacksEvidence(analysis);
  if (!config.automation.bisect || config.quiet || issue.closed || isReported || isUnsure) return undefined;
  return targetsIn(analysis).find(
    (target) =>
      isWorthBisecting(target.diagnosis) &&
      mayRun(target, config) &&
      !bisections.some(({ failure }) => hasFailure(target.diagnosis, failure)),
  );
}

function targetsIn(analysis: Analysis): Target[] {
  return analysis.breaks
    .flatMap((each) => (isFixed(each) ? [] : (targetOf(analysis, leadingFailureOf(each)) ?? [])))
    .filter(({ streak, seen }) => streak.lastPass && streak.lastPass.sha !== seen.pipeline.sha);
}

function mayRun({ seen }: Target, { bisect }: Config): boolean {
  return isAllowed(seen.attempt.job.name, bisect.jobs);
}
