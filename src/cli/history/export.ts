import { pipeline } from 'node:stream/promises';
import { failureRecords } from '../../evidence/failure-records.js';
import type { Instant } from '../../model/time.js';
import { csvLine } from '../output/csv-line.js';
import { jsonLine } from '../output/terminal.js';
import { type History, withHistory } from './with-history.js';

type Row = Record<string, unknown>;
type Source = (history: History, since: Instant) => AsyncGenerator<Row[]>;

const SOURCES = { failures: failureRecords } satisfies Record<string, Source>;

/** A field that only wraps one text is that text, and other nested fields are JSON. */
function cellOf(value: unknown): unknown {
  if (!(value instanceof Object)) return value;
  return 'primary_error_message' in value ? value.primary_error_message : JSON.stringify(value);
}

async function* lines(chunks: AsyncGenerator<Row[]>, format: 'jsonl' | 'csv'): AsyncGenerator<string> {
  let needsHeader = format === 'csv';
  for await (const rows of chunks) {
    if (needsHeader && rows[0]) yield `${csvLine(Object.keys(rows[0]))}\n`;
    needsHeader &&= rows.length === 0;
    yield rows.map((row) => `${format === 'csv' ? csvLine(Object.values(row).map(cellOf)) : jsonLine(row)}\n`).join('');
  }
}

export function exportRecords(
  subject: keyof typeof SOURCES,
  options: { format: 'jsonl' | 'csv'; since?: Instant },
): Promise<void> {
  return withHistory((history) =>
    pipeline(lines(SOURCES[subject](history, options.since ?? 0), options.format), process.stdout, { end: false }),
  );
}
