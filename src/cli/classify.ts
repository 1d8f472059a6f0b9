import { createReadStream } from 'node:fs';
import pLimit from 'p-limit';
import { Analyzer } from '../analyzer/analyzer.js';
import { messageOf } from '../model/errors.js';
import type { Verdict } from '../model/verdict.js';

const LABEL_PREFIX = 'master_broken::rca::';
/** Enough to keep every scanning thread busy while other files are being opened. */
const CONCURRENT_LOGS = 8;
const READ_BYTES = 512 * 1024;

type Result = { source: string } & ((Verdict & { label: string }) | { error: string });

async function classifyFile(analyzer: Analyzer, source: string): Promise<Result> {
  try {
    const verdict = await analyzer.classify(createReadStream(source, { highWaterMark: READ_BYTES }));
    return { source, ...verdict, label: LABEL_PREFIX + verdict.rootCause };
  } catch (error) {
    return { source, error: messageOf(error) };
  }
}

function describe(result: Result): string {
  if ('error' in result) return `${result.source}: ${result.error}`;
  const heading = `${result.source}: ${result.category} (${result.confidence} confidence). ${result.description}`;
  return [heading, ...result.excerpt.map((line) => `  ${line}`)].join('\n');
}

export async function classify(inputs: string[], options: { json?: boolean }): Promise<void> {
  const analyzer = await Analyzer.create();
  const limit = pLimit(CONCURRENT_LOGS);
  try {
    for (const pending of inputs.map((source) => limit(() => classifyFile(analyzer, source)))) {
      const result = await pending;
      if ('error' in result) process.exitCode = 1;
      process.stdout.write(`${options.json ? JSON.stringify(result) : describe(result)}\n`);
    }
  } finally {
    await analyzer.close();
  }
}
