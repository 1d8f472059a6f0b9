import { isActive, type Job } from '../model/pipeline.js';
import { type Instant, MINUTE, SECOND } from '../model/time.js';

/** GitLab itself gives up only after an hour, or after a day if a runner matches. */
const STUCK_AFTER = 30 * MINUTE;
const GAVE_UP = 'stuck_or_timeout_failure';
const NO_RUNNER = ['no_matching_runner', 'stuck_pending_no_matching_runners', 'stuck_pending_with_matching_runners'];

/** Older releases of GitLab have one reason for a job that hung and for one that never started. */
export function wasNeverPickedUp({ failureReason, startedAt }: Job): boolean {
  return NO_RUNNER.includes(failureReason ?? '') || (failureReason === GAVE_UP && startedAt === null);
}

/** A job that has waited too long for a runner counts as failed, for as long as it waits. */
export function withStuckAsFailed(jobs: Job[], now: Instant): Job[] {
  const lastActivity = jobs.some(({ status }) => status !== 'pending' && isActive(status))
    ? now
    : Math.max(...jobs.map(({ createdAt, finishedAt }) => finishedAt ?? createdAt ?? now));
  return jobs.map((job) => {
    if (job.status !== 'pending') return job;
    // A job is created with its pipeline, and is queued only when its turn comes.
    const queuedAt = job.queuedSeconds === undefined ? lastActivity : now - job.queuedSeconds * SECOND;
    // Whole minutes, so that the time does not move from one reading to the next.
    const finishedAt = Math.floor(queuedAt / MINUTE) * MINUTE + STUCK_AFTER;
    if (now < queuedAt + STUCK_AFTER) return job;
    return { ...job, status: 'failed', failureReason: GAVE_UP, startedAt: null, finishedAt };
  });
}
