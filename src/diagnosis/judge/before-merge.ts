import type { Job } from '../../model/pipeline.js';
import { newestAttempts } from '../../model/pipeline.js';
import type { Instant } from '../../model/time.js';

/** The statuses of a job that is about to run, or is running. One that is `created` may wait behind a manual gate. */
const UNDER_WAY = ['waiting_for_resource', 'preparing', 'pending', 'running'];

/** Each job's newest attempt at the time of the merge. */
export function attemptsAt(mergedAt: Instant, jobs: Job[]): Job[] {
  return newestAttempts(jobs.filter(({ createdAt }) => (createdAt ?? 0) <= mergedAt));
}

export function wasUnfinished(mergedAt: Instant, { status, finishedAt }: Job): boolean {
  return UNDER_WAY.includes(status) || (status !== 'skipped' && (finishedAt ?? 0) > mergedAt);
}

/**
 * How a pipeline stood when its merge request was merged, going by its jobs. Its own status and times do not say:
 * `manual` hides failed jobs, and stopping a review app runs it again, with a job that starts after the merge.
 */
export function statusAt(mergedAt: Instant, status: string, jobs: Job[]): string {
  const blocking = attemptsAt(mergedAt, jobs).filter(({ allowFailure }) => !allowFailure);
  if (blocking.some((job) => job.status === 'failed' && !wasUnfinished(mergedAt, job))) return 'failed';
  if (status === 'skipped' || status === 'canceled') return status;
  // Without a failed job, it is a trigger job or the configuration that failed.
  if (status === 'failed' && !jobs.some((job) => job.status === 'failed' && !job.allowFailure)) return status;
  if (status === 'created' || blocking.some((job) => wasUnfinished(mergedAt, job) && (job.startedAt ?? 0) <= mergedAt))
    return 'running';
  return 'success';
}
