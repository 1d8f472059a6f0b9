import { readConnection } from '../config/environment.js';
import type { Analysis } from '../diagnosis/analysis.js';
import type { Context } from '../features/context.js';
import { addressOfCheckout, NotWatched, projectAt, wrongAddress } from '../features/explain/address.js';
import { analyseAddress, explainResult, renderAnalysis } from '../features/explain/explain.js';
import { plainText } from '../markdown/plain-text.js';
import { UsageError } from '../model/errors.js';
import { findCheckout } from './checkout.js';
import { jsonLine, print, printLines, warn } from './output/terminal.js';
import { withReader } from './with-reader.js';

/** Analyses what is at the address or, without one, the latest pipeline of the branch that is checked out. */
export async function withAnalysis<Result>(
  given: string | undefined,
  use: (context: Context, analysis: Analysis, address: string) => Promise<Result>,
): Promise<Result> {
  const { url } = readConnection(process.env);
  const hasHome = Boolean(process.env.RCA_PROJECT?.trim());
  const run = (project: string | undefined, locate: (context: Context) => Promise<string>): Promise<Result> =>
    withReader(project, async (context) => {
      const address = await locate(context);
      const analysis = await analyseAddress(context, address);
      // Without the bot's settings there is no list of watched projects to keep to.
      for (const gap of hasHome ? [] : analysis.gaps) if (gap.kind === 'not_watched') throw new NotWatched(gap.project);
      return use(context, analysis, address);
    });
  const [, iid] = /^\s*\\?!(\d+)\s*$/.exec(given ?? '') ?? [];
  if (given !== undefined && !iid) {
    const project = projectAt(given, [url]);
    // With a project to ask, the address may yet be another name of this GitLab.
    if (!project && !hasHome) throw wrongAddress(given, url);
    return run(project, async () => given);
  }
  const checkout = findCheckout(url);
  if (!checkout) throw new UsageError(`Give an address, or run this in a checkout that has a remote on ${url}.`);
  const { projectPath } = checkout;
  return run(projectPath, async (context) => (iid ? `${projectPath}!${iid}` : addressOfCheckout(context, checkout)));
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
