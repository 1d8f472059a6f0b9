import type { Analyzer } from '../logs/analyzer.js';
import type { InputReader } from '../logs/inputs/input-reader.js';
import { UnreadableLogError } from '../model/errors.js';
import type { JobInput } from '../model/job-input.js';
import type { Job, LogState } from '../model/pipeline.js';
import type { Redacted } from '../model/redacted.js';
import type { Verdict } from '../model/verdict.js';
import type { Ci } from './ci.js';
import { GitLabError, isUnavailable } from './errors.js';
import { wasNeverPickedUp } from './stuck-jobs.js';

/** What the runner prints for CI_DEBUG_TRACE and CI_DEBUG_SERVICES. GitLab's API does not tell that either was on. */
const DEBUG_MODE = /\+ export '?CI_(?:DEBUG_TRACE|JOB_TOKEN)=|\[service:[^\]\n]{1,200}\] /;
/** Either shows before the job's own script starts. */
const DEBUG_MODE_WITHIN = 256 * 1024;

const STAND_INS = {
  configuration: {
    failureReason: 'downstream_pipeline_creation_failed',
    description: 'GitLab rejected the CI configuration, so no job ran.',
  },
  refusal: {
    failureReason: null,
    category: 'pipeline_refused',
    description: 'GitLab failed the pipeline before any job ran.',
    advice:
      'Open the pipeline to see why: its size, a limit on active jobs, an unverified user or external validation.',
  },
  status: {
    failureReason: null,
    category: 'commit_status_failed',
    description: 'A commit status failed. It is no CI job, and has no log.',
    advice: 'Follow the link of the status to the tool that posted it.',
  },
};

export interface JobWithLog {
  project: string | number;
  job: Job;
  /** A trigger job has none. */
  hasLog: boolean;
  /** Also read what the failure names. */
  mentions?: boolean;
  /** Also read what the job ran on. */
  inputs?: InputReader;
  /** Asked about the log of a job in debug mode. Without it, that is read like any other. */
  mayQuoteDebugLog?: () => Promise<boolean>;
}

export interface LogReading {
  log: LogState;
  verdict: Verdict;
  /** Apart from the verdict, which is printed. The first release stored none. */
  mentions?: Verdict['mentions'];
  /** Only of a log that was read, and may be quoted. */
  inputs?: JobInput[];
  /** Why the log could not be read. */
  error?: Error;
}

/** Classifies a failed job. Without a log, GitLab's `failure_reason` is the evidence. */
export async function readJobLog(
  ci: Ci,
  analyzer: Analyzer,
  { project, job, hasLog, mentions, inputs, mayQuoteDebugLog }: JobWithLog,
): Promise<LogReading> {
  const hints = { failureReason: job.failureReason, jobName: job.name, stage: job.stage, mentions };
  const withoutLog = async (log: LogState, error?: Error): Promise<LogReading> => ({
    log,
    error,
    verdict: await analyzer.classify(nothing(), hints),
  });
  // GitLab's own words stand in for the log.
  const stated = async (text: Redacted | null, failureReason: string | null, more = {}): Promise<LogReading> => {
    const verdict = await analyzer.classify(nothing(), { failureReason });
    return { log: 'none', verdict: { ...verdict, ...more, evidence: text ? { line: 1, text } : null } };
  };
  if (job.standIn) {
    const { failureReason, ...wording } = STAND_INS[job.standIn.kind];
    return stated(job.standIn.message, failureReason, wording);
  }
  const withEmptyLog = (): Promise<LogReading> => {
    if (!wasNeverPickedUp(job)) return withoutLog('empty');
    const tags = job.tags ? ` It asks for the tag${job.tags.length > 1 ? 's' : ''} ${job.tags.join(', ')}.` : '';
    return stated(`No runner picked it up.${tags}` as Redacted, 'no_matching_runner');
  };
  if (!hasLog || job.erased) return withoutLog(hasLog ? 'erased' : 'none');

  let blank = true;
  let start = '';
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of ci.log(project, job.id)) {
      blank &&= chunk.every((byte) => byte <= 0x20);
      if (start.length < DEBUG_MODE_WITHIN) start += Buffer.from(chunk).toString('latin1');
      inputs?.push(chunk);
      yield chunk;
    }
  }
  try {
    const verdict = await analyzer.classify(chunks(), hints);
    if (mayQuoteDebugLog && DEBUG_MODE.test(start) && !(await mayQuoteDebugLog()))
      return withCategoryOf(verdict, await withoutLog('debug'));
    if (blank) return await withEmptyLog();
    // GitLab says that the job failed, whatever its log's last line claims.
    const reading: LogReading = verdict.family === 'passed' ? await withoutLog('read') : { log: 'read', verdict };
    return { ...reading, inputs: inputs?.end() };
  } catch (error) {
    if (error instanceof UnreadableLogError) return withoutLog('unreadable', error);
    if (!(error instanceof GitLabError) || error.status === 401) throw error;
    return error.status === 404
      ? withEmptyLog()
      : withoutLog(isUnavailable(error) ? 'unavailable' : 'forbidden', error);
  }
}

function withCategoryOf(verdict: Verdict, bare: LogReading): LogReading {
  const { category, family, description, advice, transient, confidence, rootCause } = verdict;
  const named = { category, family, description, advice, transient, confidence, rootCause };
  return family === 'passed' ? bare : { ...bare, verdict: { ...bare.verdict, ...named } };
}

async function* nothing(): AsyncGenerator<Uint8Array> {}
