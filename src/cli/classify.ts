import { UsageError } from '../model/errors.js';
import { classifySettings } from './classify-settings.js';
import { classifyLogs } from './logs/classify-logs.js';
import { findLogs } from './logs/find-logs.js';
import type { Result } from './logs/log.js';
import { Progress } from './output/progress.js';
import { Tally } from './output/tally.js';
import { jsonLine, print } from './output/terminal.js';

type Format = 'text' | 'json' | 'csv';

export interface ClassifyOptions {
  csv?: string;
  format: Format;
  json?: boolean;
  rules?: string[];
  concurrency: number;
}

interface Formatter {
  header?: string;
  format(result: Result): string;
}

async function formatterFor(format: Format, batch: boolean, count: number): Promise<Formatter> {
  if (format === 'json') return { format: jsonLine };
  if (format === 'csv') {
    const { csvHeader, csvRow } = await import('./output/csv-format.js');
    return { header: csvHeader(batch), format: (result) => csvRow(result, batch) };
  }
  const { briefText, fullText } = await import('./output/text-format.js');
  return { format: batch ? briefText : (result) => fullText(result) + (count > 1 ? '\n' : '') };
}

export async function classify(sources: string[], options: ClassifyOptions): Promise<void> {
  const { csv, concurrency } = options;
  const batch = csv !== undefined;
  if (sources.length === 0 && !batch) {
    throw new UsageError('Give a job or pipeline URL, a file, a folder, - for stdin, or --csv FILE.');
  }
  const settings = await classifySettings(options.rules);
  const found = await findLogs({ sources, csv, concurrency });
  const format = options.json ? 'json' : options.format;
  const formatter = await formatterFor(format, batch, found.logs.length);
  const results = await classifyLogs(found, settings, concurrency);

  const tally = new Tally();
  if (formatter.header) print(formatter.header);
  for await (const result of new Progress(batch).counting(results, found.logs.length)) {
    if ('error' in result) process.exitCode = 1;
    tally.add(result);
    print(formatter.format(result));
  }

  if (format === 'text' && (batch || tally.total > 1)) print((batch ? '\n' : '') + tally.table());
  else if (batch) process.stderr.write(`${tally.table()}\n`);
}
