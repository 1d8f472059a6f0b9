import type { BranchPipeline, FailedAttempt } from './branch-pipeline.js';

/** Nothing was found in its log or its report, as when they have been erased. */
export function tellsNothing({ verdict, failures }: FailedAttempt): boolean {
  return verdict.category === 'unknown' && failures.every(({ test, line }) => !test && !line);
}

export function isErased(attempt: FailedAttempt): boolean {
  return attempt.job.erased || tellsNothing(attempt);
}

/** A pipeline is read again after an upgrade. A job whose log has gone since keeps the failures that it had. */
export function withErasedKept(pipeline: BranchPipeline, earlier: BranchPipeline | undefined): BranchPipeline {
  const runs = Object.entries(pipeline.failed).map(([job, run]) => {
    const before = earlier?.failed[job];
    const attempts = run.attempts.map((attempt): FailedAttempt => {
      const known = tellsNothing(attempt) && before?.attempts.find((each) => each.job.id === attempt.job.id);
      if (!known || tellsNothing(known)) return attempt;
      const { hasLog, retry, retrying } = attempt;
      return { ...known, hasLog, retry, retrying, job: { ...attempt.job, erased: true } };
    });
    const isKept = attempts.some((attempt, index) => attempt !== run.attempts[index]);
    return [job, isKept ? { ...run, attempts, tests: run.tests ?? before?.tests ?? null } : run];
  });
  return { ...pipeline, failed: Object.fromEntries(runs) };
}
