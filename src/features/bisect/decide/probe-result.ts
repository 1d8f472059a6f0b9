import type { BranchPipeline } from '../../../breaks/timeline/branch-pipeline.js';
import { isSameUnderAnotherId, type Occurrence, showsAbsent } from '../../../breaks/timeline/shows-absent.js';
import type { ProbeResult } from '../../../diagnosis/bisection.js';
import { hasPassed } from '../../../pipelines/record.js';
import { isSameError } from '../../../quarantine/same-error.js';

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
        isSameError(seen.failure, failure),
    ),
  );
  if (failsAlike) return 'failed';
  return showsAbsent(probe, seen) === null ? 'unclear' : 'passed';
}
