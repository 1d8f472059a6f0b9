import type { Ci } from '../../gitlab/ci.js';
import { GitLabError } from '../../gitlab/errors.js';
import type { Analyzer } from '../../logs/analyzer.js';
import type { Job } from '../../model/pipeline.js';
import type { Verdict } from '../../model/verdict.js';

const FINISHED = new Set(['success', 'failed', 'canceled']);

export interface JobInProject {
  project: string | number;
  job: Job;
  /** A trigger job has none. */
  hasLog: boolean;
}

async function* bytesOf(text: string): AsyncGenerator<Uint8Array> {
  yield Buffer.from(text);
}

/** Null when GitLab has no log for the job. */
async function classifyLog(ci: Ci, analyzer: Analyzer, { project, job }: JobInProject): Promise<Verdict | null> {
  let blank = true;
  async function* log(): AsyncGenerator<Uint8Array> {
    for await (const chunk of ci.log(project, job.id)) {
      blank &&= chunk.every((byte) => byte <= 0x20);
      yield chunk;
    }
  }
  try {
    const verdict = await analyzer.classify(log(), { failureReason: job.failureReason });
    return blank ? null : verdict;
  } catch (error) {
    if (error instanceof GitLabError && error.status === 404) return null;
    throw error;
  }
}

/** Whether the job passed is for GitLab to say, whatever the log's last line claims. */
export async function classifyJob(ci: Ci, analyzer: Analyzer, subject: JobInProject): Promise<Verdict> {
  const { job, hasLog } = subject;
  if (!FINISHED.has(job.status)) throw new Error(`The job has not finished: its status is ${job.status}.`);
  if (job.status === 'success') return analyzer.classify(bytesOf('Job succeeded\n'));

  const fromLog = hasLog && !job.erased ? await classifyLog(ci, analyzer, subject) : null;
  if (fromLog && fromLog.family !== 'passed') return fromLog;
  const fromReason = await analyzer.classify(bytesOf(''), { failureReason: job.failureReason });
  if (fromLog || !hasLog || fromReason.category !== 'unknown') return fromReason;
  throw new Error(job.erased ? "The job's log has been erased." : 'GitLab has no log for the job.');
}
