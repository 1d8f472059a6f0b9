import { readConnection } from '../config/environment.js';
import type { Analysis } from '../diagnosis/analysis.js';
import type { Context } from '../features/context.js';
import { addressOfCheckout, projectAt, RanInFork, wrongAddress } from '../features/explain/address.js';
import { analyseAddress, explainResult, renderAnalysis } from '../features/explain/explain.js';
import { plainText } from '../markdown/plain-text.js';
import { UsageError } from '../model/errors.js';
import { findCheckout } from './checkout.js';
import { jsonLine, print, printLines, warn } from './output/terminal.js';
import { withReader } from './with-reader.js';

/** Analyses what is at the address or, without one, the latest pipeline of the branch that is checked out. */
export async function withAnalysis<Result>(
  address: string | undefined,
  use: (context: Context, analysis: Analysis, address: string) => Promise<Result>,
): Promise<Result> {
  const { url } = readConnection(process.env);
  const run = (project: string | undefined, locate: (context: Context) => Promise<string>): Promise<Result> => {
    const read = async (context: Context): Promise<Result> => {
      const located = await locate(context);
      return use(context, await analyseAddress(context, located), located);
    };
    return withReader(project, read).catch((error) => {
      if (!(error instanceof RanInFork)) throw error;
      return withReader(project, read, error.fork);
    });
  };
  if (address !== undefined) {
    const project = projectAt(address, [url]);
    // With a project to ask, the address may yet be another name of this GitLab.
    if (!project && !process.env.RCA_PROJECT) throw wrongAddress(address, url);
    return run(project, async () => address);
  }
  const checkout = findCheckout(url);
  if (!checkout) throw new UsageError(`Give an address, or run this in a checkout that has a remote on ${url}.`);
  return run(checkout.projectPath, (context) => addressOfCheckout(context, checkout));
}

export function explain(given: string | undefined, { json }: { json?: boolean }): Promise<void> {
  return withAnalysis(given, async (context, analysis, address) => {
    if (given === undefined) warn(`explaining ${address}`);
    const markdown = renderAnalysis(context, analysis);
    if (json) print(jsonLine(await explainResult(context, analysis)));
    else printLines(process.stdout.isTTY ? plainText(markdown) : markdown);
    const isUnread = analysis.gaps.some(({ kind }) => kind === 'forbidden' || kind === 'unavailable');
    if (analysis.breaks.length === 0 && isUnread) process.exitCode = 1;
  });
}
