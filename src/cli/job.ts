import { randomBytes } from 'node:crypto';
import { type Connection, readConnection } from '../config/environment.js';
import { GitLabError } from '../gitlab/errors.js';
import { connectGitLab } from '../gitlab/gitlab.js';
import { Analyzer } from '../logs/analyzer.js';
import { messageOf, UsageError } from '../model/errors.js';
import { SECOND } from '../model/time.js';
import type { Verdict } from '../model/verdict.js';
import { classifySettings } from './classify-settings.js';
import { classifyRunningJob } from './logs/running-job.js';
import { jsonLine, print, warn } from './output/terminal.js';
import { fullText } from './output/text-format.js';

/** What a request may take beyond the wait. The runner gives all of after_script five minutes. */
const GRACE = 20 * SECOND;
const LOG_TOKENS = ['GITLAB_TOKEN', 'PROJECT_TOKEN_FOR_CI_SCRIPTS_API_USAGE'];
const EVENT_TOKENS = ['CI_INTERNAL_EVENTS_TOKEN', ...LOG_TOKENS];

export interface JobOptions {
  json?: boolean;
  rules?: string[];
  wait: number;
  track?: boolean;
}

function idIn(variable: string): number {
  const value = process.env[variable]?.trim() ?? '';
  if (/^\d{1,15}$/.test(value)) return Number(value);
  throw new UsageError(`${variable}: expected the id that GitLab sets in a job.`);
}

/** With the token in the first of these variables that is set. */
function connectionWith(variables: string[]): Connection {
  const token = variables.map((name) => process.env[name]?.trim()).find(Boolean);
  if (token) return readConnection({ ...process.env, GITLAB_TOKEN: token });
  throw new UsageError(`Set ${variables.join(' or ')} to an access token. CI_JOB_TOKEN cannot read logs.`);
}

/** The transport blames GITLAB_TOKEN for a refused token, and here it may have come from another variable. */
function explain(error: unknown, variables: string[]): string {
  if (!(error instanceof GitLabError)) return messageOf(error);
  return error.message.replace('GITLAB_TOKEN', variables.find((name) => process.env[name]?.trim()) ?? '$&');
}

async function track({ category }: Verdict): Promise<void> {
  try {
    const { usageEvents } = connectGitLab(connectionWith(EVENT_TOKENS), { signal: AbortSignal.timeout(GRACE) });
    const [namespaceId, projectId] = [idIn('CI_PROJECT_NAMESPACE_ID'), idIn('CI_PROJECT_ID')];
    await usageEvents.jobFailed({ namespaceId, projectId, jobId: idIn('CI_JOB_ID'), category });
    warn(`pushed the event glci_job_failed with the category ${category}.`);
  } catch (error) {
    warn(`no event was pushed. ${explain(error, EVENT_TOKENS)}`);
  }
}

async function report(options: JobOptions): Promise<void> {
  const connection = connectionWith(LOG_TOKENS);
  const [projectId, jobId] = [idIn('CI_PROJECT_ID'), idIn('CI_JOB_ID')];
  const { rules, labelOf } = await classifySettings(options.rules);
  const analyzer = await Analyzer.create({ rules, secrets: [connection.token] });

  // Random, so that neither an echoed command nor an earlier run in this job can pass for it.
  const marker = randomBytes(6).toString('hex');
  warn(`waiting for this line to reach GitLab (${marker})`);
  const waitMs = options.wait * SECOND;
  const signal = AbortSignal.timeout(waitMs + GRACE);
  const { ci } = connectGitLab(connection, { signal });
  const hints = { jobName: process.env.CI_JOB_NAME, stage: process.env.CI_JOB_STAGE };
  const log = { download: () => ci.log(projectId, jobId), marker, waitMs, hints };
  const reading = await classifyRunningJob(analyzer, log)
    .catch((error: unknown) => {
      throw signal.aborted ? new Error(`${connection.url} did not send the log in time.`) : error;
    })
    .finally(() => analyzer.close());

  if (!reading.complete) warn(`GitLab's copy of the log did not catch up in ${options.wait} s, so its end is missing.`);
  const verdict: Verdict = reading.complete ? reading.verdict : { ...reading.verdict, confidence: 'low' };
  const result = { source: process.env.CI_JOB_URL || `job ${jobId}`, ...verdict, label: labelOf(verdict.rootCause) };
  print(options.json ? jsonLine(result) : fullText(result));
  if (options.track) await track(verdict);
}

/** Whatever goes wrong here is only reported: it must not look like a second failure of the job. */
export async function job(options: JobOptions): Promise<void> {
  await report(options).catch((error) => warn(`the job was not classified. ${explain(error, LOG_TOKENS)}`));
}
