import { hash } from 'node:crypto';
import path from 'node:path';
import { type Environment, readEnvironment } from '../config/environment.js';
import { scoreBreaks } from '../features/replay/decide/score.js';
import { replay as replayBreaks } from '../features/replay/replay.js';
import { UsageError } from '../model/errors.js';
import type { Instant } from '../model/time.js';
import { Progress } from './output/progress.js';
import { replayText } from './output/replay-text.js';
import { jsonLine, print } from './output/terminal.js';
import { withApp } from './with-app.js';

interface ReplayOptions {
  since: Instant;
  callsPerMinute: number;
  json?: boolean;
}

export function replay({ since, callsPerMinute, json }: ReplayOptions): Promise<void> {
  if (since > Date.now()) throw new UsageError('--since: expected a time in the past.');
  const environment = withOwnDatabase(readEnvironment(process.env));
  return withApp({ environment, callsPerMinute }, async ({ context }) => {
    process.stderr.write(`Writing nothing to GitLab. An interrupted run resumes from ${environment.dataDir}\n`);
    const bar = new Progress(true);
    const { projects, breaks } = await replayBreaks(context, since, bar).finally(() => bar.stop());
    const report = { since: new Date(since).toISOString(), projects, ...scoreBreaks(breaks) };
    print(json ? jsonLine(report) : replayText(report));
    if (projects.length === 0) process.exitCode = 1;
  });
}

/** Apart from a running bot's, and from that of other projects, through which a pipeline may lead further. */
function withOwnDatabase(environment: Environment): Environment {
  const { gitlab, project, watch, dataDir } = environment;
  const name = hash('sha1', JSON.stringify([gitlab.url, project, watch.toSorted()])).slice(0, 8);
  return { ...environment, dataDir: path.join(dataDir, 'replay', name), databaseUrl: null };
}
