import type { BranchPipeline } from '../../../breaks/timeline/branch-pipeline.js';
import { isSameUnderAnotherId, type Occurrence, showsAbsent } from '../../../breaks/timeline/shows-absent.js';
import type { ProbeResult } from '../../../diagnosis/bisection.js';
import { type Failure, hasPassed } from '../../../pipelines/record.js';

/** What a probe says of one failure. `passedTests` are those of all the job's shards, if it passed and has a report. */
export function probeResult(probe: BranchPipeline, passedTests: Uint32Array | null, seen: Occurrence): ProbeResult {
  const { test, signature } = seen.failure;
  if (seen.job in probe.passed) {
    const isMissing = test?.inReport && passedTests?.length && !hasPassed({ passedTests }, test.hash);
    return isMissing ? 'test_not_run' : 'passed';
  }
  const standing = probe.failed[seen.job]?.attempts.filter(({ retry }) => retry === null) ?? [];
  const failsAlike = standing.some((attempt) =>
    attempt.failures.some(
      (failure) =>
        (failure.signature === signature || isSameUnderAnotherId({ attempt, failure }, seen)) &&
        hasSameError(failure, seen),
    ),
  );
  if (failsAlike) return 'failed';
  return showsAbsent(probe, seen) === null ? 'unclear' : 'passed';
}

/** A failure that is known only by its category could be any other, such as one for want of a protected variable. */
function hasSameError(failure: Failure, { failure: seen, attempt }: Occurrence): boolean {
  const isVague = !seen.test && seen.error === attempt.verdict.category;
  const wordsOf = ({ line }: Failure): string | undefined => line?.replace(/\S*\d\S*/g, '');
  return failure.error === seen.error && (!isVague || wordsOf(failure) === wordsOf(seen));
}
