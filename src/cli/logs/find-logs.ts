import pLimit from 'p-limit';
import { UsageError } from '../../model/errors.js';
import type { GitLabLogs } from './gitlab-logs.js';
import { localLogs, STDIN } from './local-logs.js';
import { type Log, unreadable } from './log.js';

export interface Inputs {
  /** Files, folders, `-` and URLs. */
  sources: string[];
  csv?: string | undefined;
  concurrency: number;
}

export interface FoundLogs {
  logs: Log[];
  /** To be masked in what is quoted. */
  secrets: string[];
}

function isUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

async function connect(): Promise<{ gitlab: GitLabLogs; token: string }> {
  const { readConnection } = await import('../../config/environment.js');
  const connection = readConnection(process.env);
  const { GitLabLogs } = await import('./gitlab-logs.js');
  return { gitlab: new GitLabLogs(connection), token: connection.token };
}

/** The logs that the inputs stand for, in their order. GitLab's code is loaded only if one of them is there. */
export async function findLogs({ sources, csv, concurrency }: Inputs): Promise<FoundLogs> {
  if ([...sources, csv].filter((source) => source === STDIN).length > 1) {
    throw new UsageError('stdin can be read only once, and - is given twice.');
  }
  if (csv === undefined && !sources.some(isUrl)) return { logs: sources.flatMap(localLogs), secrets: [] };

  const rows = csv === undefined ? [] : await (await import('./csv-jobs.js')).readCsvJobs(csv);
  const { gitlab, token } = await connect();
  const limit = pLimit(concurrency);
  const found = await Promise.all([
    ...sources.map((source) => (isUrl(source) ? limit(() => gitlab.find({ source })) : localLogs(source))),
    ...rows.map(({ url: source, createdAt, line }) =>
      isUrl(source)
        ? limit(() => gitlab.find({ source, createdAt }))
        : [unreadable({ source, createdAt }, `Line ${line} of ${csv} has no URL in its JOB_URL column.`)],
    ),
  ]);
  return { logs: found.flat(), secrets: [token] };
}
