import { DAY, HOUR, type Instant } from '../../model/time.js';
import { hasPassed } from '../../pipelines/record.js';
import type { StoredFailure, VariantRun } from '../types.js';

/** How the same test and variant failed in some pipeline of the project. */
export interface FailingVerdict {
  pipelineId: number;
  position: number;
  at: Instant;
  branch: string;
  mergeRequest: number | null;
  blocked: boolean;
  /** Equal for failures in the same reason cluster. */
  reasonKey: number;
}

export interface PastRun extends Pick<VariantRun, 'passed' | 'passedTests'> {
  pipelineId: number;
  at: Instant;
}

type Exoneration = 'NOT_CRITICAL' | 'OCCURS_ON_MAINLINE' | 'OCCURS_ON_OTHER_CLS';

interface VerdictCounts {
  flaky: number;
  unexpected: number;
  total: number;
}

/** What the day around a failure says about it. */
export interface RecentResults {
  exonerations: Exoneration[];
  last24Hours: VerdictCounts;
}

/** The start of the 24 hourly buckets that end with the one that holds `at`. */
export function windowStart(at: Instant): Instant {
  return Math.floor(at / HOUR) * HOUR + HOUR - DAY;
}

/** Worked out when read, so the answer does not depend on the order in which pipelines were ingested. */
export function recentResultsOf(
  { pipeline, position, failure }: StoredFailure,
  verdicts: FailingVerdict[],
  runs: PastRun[],
): RecentResults {
  const from = windowStart(pipeline.createdAt);
  const precedes = ({ at, pipelineId }: { at: Instant; pipelineId: number }): boolean =>
    at >= from && (at < pipeline.createdAt || (at === pipeline.createdAt && pipelineId < pipeline.id));

  const earlier = new Map(
    verdicts.filter((each) => each.branch === pipeline.branch && precedes(each)).map((each) => [each.pipelineId, each]),
  );
  const ranTheTest = ({ passed, passedTests }: PastRun): boolean =>
    failure.origin === 'job' ||
    (passedTests && failure.origin === 'report' ? hasPassed({ passedTests }, failure.testHash) : passed);
  const passes = runs.filter((run) => precedes(run) && !earlier.has(run.pipelineId) && ranTheTest(run)).length;
  const unexpected = [...earlier.values()].filter((each) => each.blocked).length;

  const own = verdicts.find((each) => each.pipelineId === pipeline.id && each.position === position);
  const elsewhere = verdicts.filter(
    (each) =>
      each.at >= from &&
      each.at <= pipeline.finishedAt &&
      each.pipelineId !== pipeline.id &&
      each.reasonKey === own?.reasonKey,
  );
  const iid = pipeline.mergeRequest?.iid;
  const reasons: [Exoneration, boolean][] = [
    ['NOT_CRITICAL', failure.job.allowFailure],
    [
      'OCCURS_ON_MAINLINE',
      iid !== undefined &&
        elsewhere.some((each) => each.mergeRequest === null && each.branch === pipeline.branch && each.blocked),
    ],
    [
      'OCCURS_ON_OTHER_CLS',
      iid !== undefined && elsewhere.some((each) => each.mergeRequest !== null && each.mergeRequest !== iid),
    ],
  ];
  return {
    exonerations: reasons.flatMap(([reason, holds]) => (holds ? [reason] : [])),
    last24Hours: { flaky: earlier.size - unexpected, unexpected, total: earlier.size + passes },
  };
}
