import { groupedBy } from '../../model/grouped.js';
import { newestAttempts } from '../../model/pipeline.js';
import type { Redacted } from '../../model/redacted.js';
import { sum } from '../../model/sum.js';
import { testHashOf } from '../../model/test-identity.js';
import { MINUTE } from '../../model/time.js';
import { variantHash, withoutShard } from '../../model/variant.js';
import { clusteredMessage } from '../../pipelines/failures.js';
import type { Attempt, Failure, LogFacts, PipelineRecord } from '../../pipelines/record.js';
import { hasPassed, passedTestsOf } from '../../pipelines/record.js';
import type { IngestedFailure, VariantRun } from '../types.js';

export interface PipelineResults {
  failures: IngestedFailure[];
  runs: VariantRun[];
}

/** GitLab's own `retry` starts sooner, and the pipeline never turns red. */
const AT_ONCE = MINUTE;

type OwnersOf = (file: string) => string | null;

/** Every failure of a pipeline, each knowing how the same test fared in the other attempts. */
export function recordFailures({ attempts }: PipelineRecord, ownersOf: OwnersOf): PipelineResults {
  const variants = groupedBy(attempts, ({ job }) => withoutShard(job.name));
  const failures = [...variants.values()].flatMap((members) => failuresOfVariant(members, ownersOf));
  const runs = [...variants].map(([name, members]) => runOf(name, members));
  return { failures: failures.sort((a, b) => a.job.id - b.job.id), runs };
}

/** A failure in the words that the history stores. One that is no test counts as a test that is named after its job. */
export function wordingOf(
  { test, line, logged, leading, wordedByLog }: Failure,
  jobName: Redacted,
  verdict: LogFacts | undefined,
): Pick<IngestedFailure, 'origin' | 'testId' | 'reason' | 'log'> {
  const testId = test?.id ?? jobName;
  const isReported = test?.inReport && !wordedByLog;
  return {
    origin: test ? (isReported ? 'report' : 'log') : 'job',
    testId,
    reason: (isReported ? line : (logged?.message ?? line)) ?? (test ? null : verdict?.reason) ?? ('' as Redacted),
    log: verdict
      ? {
          category: verdict.category,
          confidence: verdict.confidence,
          reason: verdict.reason,
          ownReason: logged?.reason,
          testReason: clusteredMessage(logged),
          testName: logged?.test && logged.test !== testId ? logged.test : undefined,
          evidence: leading ? verdict.evidence?.text : undefined,
        }
      : null,
  };
}

function failuresOfVariant(attempts: Attempt[], ownersOf: OwnersOf): IngestedFailure[] {
  const hashes = attempts.map(({ job, failures }) =>
    failures.map(({ test }) => test?.hash ?? testHashOf(`job ${job.name}`)),
  );
  const counts = hashes.map(countEach);

  return attempts.flatMap((attempt, position) => {
    const { id, name, allowFailure, stage, runner, startedAt, finishedAt, seconds, status } = attempt.job;
    const retry = attempts.find(({ job }) => job.name === name && job.id > id)?.job;
    const job = {
      id,
      name,
      failed: status === 'failed',
      allowFailure,
      stage,
      runner,
      startedAt,
      seconds: seconds ?? 0,
      retriedLate: (retry?.createdAt ?? 0) - (finishedAt ?? Number.POSITIVE_INFINITY) >= AT_ONCE || undefined,
    };
    const seen = new Map<number, number>();

    return attempt.failures.map((failure, order): IngestedFailure => {
      const testHash = hashes[position]?.[order] ?? 0;
      const passes = passesOf(testHash, attempt, attempts, counts);
      // A pass of that name in this very attempt was a rerun, or else another test.
      passes[position] = Boolean(failure.passedOnRerun);
      const results = attempts.map((_, each) => (counts[each]?.get(testHash) ?? 0) + Number(passes[each]));
      const index = seen.get(testHash) ?? 0;
      seen.set(testHash, index + 1);
      const { file } = failure;
      return {
        ...wordingOf(failure, name, attempt.failed?.verdict),
        testHash,
        file,
        owners: failure.test && file && ownersOf(file),
        seconds: failure.test ? (failure.test.seconds ?? null) : seconds,
        job,
        inJob: { index, count: results[position] ?? 1, blocked: !passes[position] },
        inPipeline: {
          index: sum(results.slice(0, position)) + index,
          count: sum(results),
          blocked: !passes.includes(true),
        },
      };
    });
  });
}

/** In which attempts the test passed. Where no report says so, another attempt of the same job that succeeded does. */
function passesOf(hash: number, failing: Attempt, attempts: Attempt[], counts: Map<number, number>[]): boolean[] {
  const reported = attempts.map((attempt) => hasPassed(attempt, hash));
  if (reported.includes(true)) return reported;
  return attempts.map(
    ({ job }, each) => job.name === failing.job.name && job.status === 'success' && !counts[each]?.has(hash),
  );
}

function runOf(variant: string, attempts: Attempt[]): VariantRun {
  const finishes = attempts.flatMap(({ job }) => job.finishedAt ?? []);
  return {
    finishedAt: finishes.length > 0 ? Math.max(...finishes) : null,
    variantHash: variantHash(variant),
    passed: newestAttempts(attempts.map(({ job }) => job)).every((job) => job.status === 'success'),
    passedTests: passedTestsOf(attempts),
  };
}

function countEach(hashes: number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return counts;
}
