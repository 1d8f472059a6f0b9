import type { Analyzer } from '../logs/analyzer.js';
import { UnreadableLogError } from '../model/errors.js';
import type { Job, LogState } from '../model/pipeline.js';
import type { Verdict } from '../model/verdict.js';
import type { Ci } from './ci.js';
import { GitLabError, isUnavailable } from './errors.js';

export interface JobWithLog {
  project: string | number;
  job: Job;
  /** A trigger job has none. */
  hasLog: boolean;
  /** Also read what the failure names. */
  mentions?: boolean;
}

export interface LogReading {
  log: LogState;
  verdict: Verdict;
  /** Apart from the verdict, which is printed. The first release stored none. */
  mentions?: Verdict['mentions'];
  /** Why the log could not be read. */
  error?: Error;
}

/** Classifies a failed job. Without a log, GitLab's `failure_reason` is the evidence. `pace` follows each chunk. */
export async function readJobLog(
  ci: Ci,
  analyzer: Analyzer,
  { project, job, hasLog, mentions }: JobWithLog,
  pace?: (bytes: number) => Promise<void>,
): Promise<LogReading> {
  const hints = { failureReason: job.failureReason, jobName: job.name, stage: job.stage, mentions };
  const withoutLog = async (log: LogState, error?: Error): Promise<LogReading> => ({
    log,
    error,
    verdict: await analyzer.classify(nothing(), hints),
  });
  if (!hasLog || job.erased) return withoutLog(hasLog ? 'erased' : 'none');

  let blank = true;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of ci.log(project, job.id)) {
      blank &&= chunk.every((byte) => byte <= 0x20);
      yield chunk;
      await pace?.(chunk.length);
    }
  }
  try {
    const verdict = await analyzer.classify(chunks(), hints);
    // GitLab says that the job failed, whatever its log's last line claims.
    return verdict.family === 'passed' ? await withoutLog('read') : { log: blank ? 'empty' : 'read', verdict };
  } catch (error) {
    if (error instanceof UnreadableLogError) return withoutLog('unreadable', error);
    if (!(error instanceof GitLabError) || error.status === 401) throw error;
    return error.status === 404
      ? withoutLog('empty')
      : withoutLog(isUnavailable(error) ? 'unavailable' : 'forbidden', error);
  }
}

async function* nothing(): AsyncGenerator<Uint8Array> {}
