import path from 'node:path';
import { checkRules } from '../features/rules-check/check-rules.js';
import type { RuleFault } from '../features/rules-check/fault.js';
import { createWatchdog } from '../logs/threads/watchdog.js';
import type { WrittenCategory } from '../rules/written-category.js';
import { readWrittenRules } from '../rules/written-rules.js';
import { type ClassifySettings, configuredSettings } from './classify-settings.js';
import { classifyLogs } from './logs/classify-logs.js';
import { findLogs } from './logs/find-logs.js';
import { Progress } from './output/progress.js';
import { Tally } from './output/tally.js';
import { counted, jsonLine, paint, percent, print, printable, warn } from './output/terminal.js';
import type { RulesOptions } from './rules-list.js';

const CONCURRENT_LOGS = 8;

/** How the rules did on real logs. Those of jobs that passed do not count. */
interface Coverage {
  failed: number;
  unreadable: number;
  unknown: number;
  unknownShare: number;
  neverWon: string[];
}

async function coverageOf(sources: string[], settings: ClassifySettings, ids: string[]): Promise<Coverage> {
  const found = await findLogs({ sources, concurrency: CONCURRENT_LOGS });
  const results = await classifyLogs(found, settings, CONCURRENT_LOGS);
  const tally = new Tally();
  for await (const result of new Progress(false).counting(results, found.logs.length)) {
    tally.add(result);
    if ('error' in result) warn(`${result.source}: ${result.error}`);
  }
  const { categories, total, unreadable } = tally;
  const failed = total - unreadable - (categories.get('passed') ?? 0);
  const unknown = categories.get('unknown') ?? 0;
  const neverWon = ids.filter((id) => !categories.has(id));
  return { failed, unreadable, unknown, unknownShare: failed && unknown / failed, neverWon };
}

/** Paths below the working folder are shown from there, as a compiler's are. */
function withShortPath(category: WrittenCategory): WrittenCategory {
  const relative = path.relative('.', category.origin.file);
  return relative.startsWith('..') ? category : { ...category, origin: { ...category.origin, file: relative } };
}

function describeFault({ file, line, kind, category, message }: RuleFault): string {
  return `${printable(file)}:${line}: ${paint('red', kind)}: ${paint('bold', category)}: ${printable(message)}`;
}

function describeCoverage({ failed, unknown, neverWon }: Coverage): string {
  return [
    `${unknown} of ${counted(failed, 'failed log')} left unknown (${percent(unknown, failed)}).`,
    `${counted(neverWon.length, 'category', 'categories')} never won${neverWon.length > 0 ? ':' : '.'}`,
    ...neverWon.map((id) => `  ${id}`),
  ].join('\n');
}

export async function rulesCheck(logs: string[], options: RulesOptions): Promise<void> {
  const settings = await configuredSettings(options.rules);
  const categories = readWrittenRules(settings.rules).map(withShortPath);
  const ids = [...new Set(categories.map(({ id }) => id))];
  const coverage = logs.length > 0 ? await coverageOf(logs, settings, ids) : null;
  const problems = checkRules(categories, { watchdog: createWatchdog(), rootCauses: settings.rootCauses });
  if (problems.length > 0 || coverage?.unreadable) process.exitCode = 1;

  const patterns = categories.flatMap(({ origin }) => origin.patterns).length;
  const examples = categories.flatMap(({ origin }) => [...origin.match, ...origin.noMatch]).length;
  if (options.json) return print(jsonLine({ categories: ids.length, patterns, examples, problems, logs: coverage }));

  if (coverage) print(`${describeCoverage(coverage)}\n`);
  for (const problem of problems) print(describeFault(problem));
  const checked = `${counted(ids.length, 'category', 'categories')}, ${counted(patterns, 'pattern')} and ${counted(examples, 'example')}`;
  print(`Checked ${checked}: ${problems.length > 0 ? counted(problems.length, 'problem') : 'no problems'}.`);
}
