import type { Category } from '../../rules/rule.js';
import type { BranchPipeline, FailedAttempt } from './branch-pipeline.js';

/** The category that people gave a failed job, or its cluster. */
export type CorrectionOf = (attempt: FailedAttempt) => Category | undefined;

/** A person's word on the category stands in for the log's, with all that follows from it. */
export function withCorrections(pipeline: BranchPipeline, correctionOf: CorrectionOf): BranchPipeline {
  const runs = Object.entries(pipeline.failed);
  if (!runs.some(([, { attempts }]) => attempts.some(correctionOf))) return pipeline;
  const corrected = (attempt: FailedAttempt): FailedAttempt => {
    const category = correctionOf(attempt);
    if (!category) return attempt;
    const { id, family, transient } = category;
    const verdict = { ...attempt.verdict, category: id, family, transient, confidence: 'high' as const };
    return { ...attempt, verdict, corrected: true };
  };
  const failed = runs.map(([job, run]) => [job, { ...run, attempts: run.attempts.map(corrected) }]);
  return { ...pipeline, failed: Object.fromEntries(failed) };
}
