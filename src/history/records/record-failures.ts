import { type FailedTest, testHashesOf, testHashOf } from '../../model/test-identity.js';
import { variantHash, withoutShard } from '../../model/variant.js';
import type { Verdict } from '../../model/verdict.js';
import type { IngestedFailure, ResultPosition, VariantRun } from '../types.js';
import { type Attempt, newestAttempts } from './attempt-results.js';

/** An attempt with its failed tests settled, whether they come from a report or from its log. */
export interface TestedAttempt extends Attempt {
  origin: 'report' | 'log';
  failedTests: FailedTest[];
}

export interface PipelineResults {
  failures: IngestedFailure[];
  runs: VariantRun[];
}

/** Every failure of a pipeline, each knowing how the same test fared in the other attempts. */
export function recordFailures(attempts: TestedAttempt[], ownersOf: (file: string) => string | null): PipelineResults {
  const variants = new Map<string, TestedAttempt[]>();
  for (const attempt of attempts.toSorted((a, b) => a.job.id - b.job.id)) {
    const variant = withoutShard(attempt.job.name);
    variants.set(variant, [...(variants.get(variant) ?? []), attempt]);
  }
  const failures = [...variants.values()].flatMap((members) => [...failuresOfVariant(members, ownersOf)]);
  const runs = [...variants].map(([name, members]) => runOf(name, members));
  return { failures: failures.sort((a, b) => a.job.id - b.job.id), runs };
}

/** A job that failed without a failing test counts as one test, named after it, with a result for each distinct error. */
function failedIn({ job, verdict, failedTests }: TestedAttempt): FailedTest[] {
  if (failedTests.length > 0 || !verdict) return failedTests;
  const asTest = { key: `job ${job.name}`, id: job.name, passedOnRerun: false, file: null, seconds: job.seconds };
  const { evidence, reason, failures = [] } = verdict;
  if (failures.length <= 1) return [{ ...asTest, message: evidence?.text ?? reason, logged: failures[0] }];
  return failures.map((logged) => ({ ...asTest, message: logged.line, logged }));
}

function* failuresOfVariant(
  attempts: TestedAttempt[],
  ownersOf: (file: string) => string | null,
): Generator<IngestedFailure> {
  const failed = attempts.map(failedIn);
  const failedKeys = failed.map((tests) => countBy(tests.map(({ key }) => key)));

  for (const [position, attempt] of attempts.entries()) {
    const { job, verdict } = attempt;
    const { id, name, allowFailure, stage, runner, startedAt, seconds } = job;
    const jobFacts = {
      id,
      name,
      failed: job.status === 'failed',
      allowFailure,
      stage,
      runner,
      startedAt,
      seconds: seconds ?? 0,
    };
    const seen = new Map<string, number>();

    for (const [order, test] of (failed[position] ?? []).entries()) {
      const passes = passesOf(test.key, attempt, attempts, failedKeys);
      const results = attempts.map((_, each) => (failedKeys[each]?.get(test.key) ?? 0) + Number(passes[each]));
      const index = seen.get(test.key) ?? 0;
      seen.set(test.key, index + 1);
      const inJob: ResultPosition = { index, count: results[position] ?? 1, blocked: !passes[position] };
      yield {
        origin: attempt.failedTests.length > 0 ? attempt.origin : 'job',
        testId: test.id,
        testHash: testHashOf(test.key),
        file: test.file,
        owners: test.file && ownersOf(test.file),
        seconds: test.seconds,
        reason: test.message,
        job: jobFacts,
        log: verdict && logFactsOf(verdict, test, order === 0),
        inJob,
        inPipeline: {
          index: sum(results.slice(0, position)) + index,
          count: sum(results),
          blocked: !passes.includes(true),
        },
      };
    }
  }
}

export function logFactsOf(
  { category, confidence, reason, evidence }: Verdict,
  { id, logged }: Pick<FailedTest, 'id' | 'logged'>,
  isFirst: boolean,
): IngestedFailure['log'] {
  return {
    category,
    confidence,
    reason,
    ownReason: logged?.reason,
    testReason: logged?.message,
    testName: logged?.test && logged.test !== id ? logged.test : undefined,
    evidence: isFirst ? evidence?.text : undefined,
  };
}

/** In which attempts the test passed. Where no report says so, another attempt of the same job that succeeded does. */
function passesOf(key: string, failing: Attempt, attempts: Attempt[], failedKeys: Map<string, number>[]): boolean[] {
  const reported = attempts.map(({ results }) => results?.passed.has(key) ?? false);
  if (reported.includes(true)) return reported;
  return attempts.map(
    ({ job }, each) => job.name === failing.job.name && job.status === 'success' && !failedKeys[each]?.has(key),
  );
}

function runOf(variant: string, attempts: Attempt[]): VariantRun {
  const reported = attempts.flatMap(({ results }) => (results ? [results.passed] : []));
  const finishes = attempts.flatMap(({ job }) => job.finishedAt ?? []);
  return {
    finishedAt: finishes.length > 0 ? Math.max(...finishes) : null,
    variantHash: variantHash(variant),
    passed: newestAttempts(attempts.map(({ job }) => job)).every((job) => job.status === 'success'),
    passedTests: reported.length > 0 ? testHashesOf(reported) : null,
  };
}

function countBy(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
