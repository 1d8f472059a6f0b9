import type { BranchPipeline, FailedAttempt } from './branch-pipeline.js';

/** Nothing was found in its log or its report, as when they have been erased. */
export function tellsNothing({ verdict, failures }: FailedAttempt): boolean {
  return verdict.category === 'unknown' && failures.every(({ test, line }) => !test && !line);
}

export function isErased(attempt: FailedAttempt): boolean {
  return attempt.job.erased || tellsNothing(attempt);
}

const hasReport = ({ failures }: FailedAttempt): boolean => failures.some(({ test }) => test?.inReport);

/** When a pipeline is read again, a job keeps the failures that GitLab has erased since, with its log or its report. */
export function withErasedKept(pipeline: BranchPipeline, earlier: BranchPipeline | undefined): BranchPipeline {
  const runs = Object.entries(pipeline.failed).map(([job, run]) => {
    const before = earlier?.failed[job];
    const attempts = run.attempts.map((attempt): FailedAttempt => {
      const known = before?.attempts.find((each) => each.job.id === attempt.job.id);
      if (!known || tellsNothing(known)) return attempt;
      const { hasLog, retry, retrying } = attempt;
      if (tellsNothing(attempt)) return { ...known, hasLog, retry, retrying, job: { ...attempt.job, erased: true } };
      // A retry takes the job out of the pipeline's report as it starts. Under its log's names it would be a new break.
      return retrying && hasReport(known) && !hasReport(attempt) ? { ...known, retrying } : attempt;
    });
    const isKept = attempts.some((attempt, index) => attempt !== run.attempts[index]);
    return [job, isKept ? { ...run, attempts, tests: run.tests ?? before?.tests ?? null } : run];
  });
  return { ...pipeline, failed: Object.fromEntries(runs) };
}
