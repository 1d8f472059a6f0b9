import pLimit from 'p-limit';
import { describeFileError } from '../../config/file-errors.js';
import { Analyzer } from '../../logs/analyzer.js';
import type { ClassifySettings } from '../classify-settings.js';
import type { FoundLogs } from './find-logs.js';
import type { Log, Result } from './log.js';

/**
 * Loads the rules, which may fail before anything is printed. Then it reads several logs at a time, and gives the
 * results in the logs' order. One that cannot be read does not stop the rest.
 */
export async function classifyLogs(
  { logs, secrets }: FoundLogs,
  { rules, labelOf, masked }: ClassifySettings,
  concurrency: number,
): Promise<AsyncIterable<Result>> {
  const analyzer = await Analyzer.create({ rules, secrets, waitingLogs: Math.min(logs.length, concurrency) });

  async function resultOf({ provenance: { source, ...rest }, read }: Log): Promise<Result> {
    try {
      const { verdict, ...job } = await read(analyzer);
      return { source, ...masked(verdict), label: labelOf(verdict.rootCause), ...rest, ...job };
    } catch (error) {
      return { source, error: describeFileError(error), ...rest };
    }
  }

  async function* results(): AsyncGenerator<Result> {
    const limit = pLimit(concurrency);
    try {
      // Taken off the list one by one, so that a long batch does not keep every result in memory.
      const pending = logs.map((log) => limit(resultOf, log)).reverse();
      for (let next = pending.pop(); next; next = pending.pop()) yield await next;
    } finally {
      limit.clearQueue();
      await analyzer.close();
    }
  }
  return results();
}
