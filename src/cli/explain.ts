import { existsSync } from 'node:fs';
import { readConnection, readEnvironment } from '../config/environment.js';
import { analyseAddress, explainResult, renderAnalysis } from '../features/explain/explain.js';
import { findCiLinks, findIssueLink } from '../gitlab/ci-links.js';
import { UsageError } from '../model/errors.js';
import { jsonLine, print, printable } from './output/terminal.js';
import { withApp } from './with-app.js';

export function explain(address: string, { json }: { json?: boolean }): Promise<void> {
  const { env } = process;
  const bases = [readConnection(env).url];
  const named = (findCiLinks(address, bases)[0] ?? findIssueLink(address, bases))?.projectPath;
  if (!named && !env.RCA_PROJECT)
    throw new UsageError(`Expected the address of a pipeline, job or incident on ${bases[0]}, not ${address}`);
  // Whoever runs the command may read the project that they name, watched or not.
  const environment = readEnvironment({
    ...env,
    RCA_PROJECT: env.RCA_PROJECT || named,
    RCA_WATCH: `${env.RCA_WATCH ?? ''},${named ?? ''}`,
  });

  return withApp(
    { environment, inMemory: !env.DATABASE_URL && !existsSync(environment.dataDir) },
    async ({ context }) => {
      const analysis = await analyseAddress(context, address);
      const explanation = await explainResult(context, analysis);
      const text = renderAnalysis(context, analysis);
      print(json ? jsonLine(explanation) : text.trimEnd().split('\n').map(printable).join('\n'));
      if (
        analysis.breaks.length === 0 &&
        analysis.gaps.some(({ kind }) => kind === 'forbidden' || kind === 'unavailable')
      )
        process.exitCode = 1;
    },
  );
}
