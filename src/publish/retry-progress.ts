import { z } from 'zod';
import type { JobRef } from '../model/pipeline.js';
import type { Checkpoints } from '../store/checkpoints.js';

const progressSchema = z.object({
  retried: z.int(),
  refused: z.int(),
  pending: z.array(z.object({ projectId: z.int(), jobId: z.int() })).default([]),
});

export interface RetryCounts {
  retried: number;
  refused: number;
}

/** `inDoubt` means that an earlier try may have retried this job. False if GitLab refuses. */
type RetryJob = (job: JobRef, inDoubt: boolean) => Promise<boolean>;

/**
 * How far a retry of several jobs has got, from before its first write until a note has told of it. GitLab cannot say:
 * a job that the bot has retried looks like one that a person has.
 */
export class RetryProgress {
  constructor(private readonly checkpoints: Checkpoints) {}

  /** Retries the jobs or, if an earlier try has begun, the rest of those that it chose. */
  async finish(subject: string, jobs: JobRef[], held: JobRef[], retry: RetryJob): Promise<RetryCounts> {
    const name = `untold:${subject}`;
    const earlier = await this.checkpoints.get(name, progressSchema);
    const { pending, ...counts } = earlier ?? { pending: jobs, retried: 0, refused: 0 };
    for (const [index, job] of pending.entries()) {
      if (held.some(({ jobId }) => jobId === job.jobId)) continue;
      await this.checkpoints.set(name, { ...counts, pending: pending.slice(index) });
      counts[(await retry(job, earlier !== null && index === 0)) ? 'retried' : 'refused']++;
    }
    await this.checkpoints.set(name, counts);
    return counts;
  }

  async isUntold(subject: string): Promise<boolean> {
    return (await this.checkpoints.get(`untold:${subject}`, z.unknown())) !== null;
  }

  told(subject: string): Promise<void> {
    return this.checkpoints.remove(`untold:${subject}`);
  }
}
