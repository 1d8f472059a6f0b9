import { pipeline } from 'node:stream/promises';
import { failureRecords } from '../../history/export-failures.js';
import type { Instant } from '../../model/time.js';
import { csvLine } from '../output/csv-line.js';
import { jsonLine } from '../output/terminal.js';
import { type History, withHistory } from './with-history.js';

type Row = Record<string, unknown>;
type Source = (history: History, since: Instant) => AsyncGenerator<Row[]>;

const iso = (instant: Instant | null): string | null => (instant === null ? null : new Date(instant).toISOString());

/** Under the column names of the SQL view. */
async function* incidents({ store }: History, since: Instant): AsyncGenerator<Row[]> {
  const paths = new Map((await store.places.projects()).map(({ id, path }) => [id, path]));
  yield (await store.incidents.openedIn({ since })).map((incident) => ({
    iid: incident.iid,
    title: incident.title,
    url: incident.url,
    created_at: iso(incident.createdAt),
    closed_at: iso(incident.closedAt),
    confidential: incident.confidential,
    excused: incident.excused,
    root_cause: incident.cause,
    labelled_at: iso(incident.labelledAt),
    labelled_by_person: incident.labelledByPerson,
    unknown_because: incident.obstacle,
    guess: incident.guess,
    guess_confidence: incident.guessConfidence,
    guess_seen: incident.guessSeen,
    has_write_up: incident.writeUpNoteId !== null,
    category: incident.category,
    project: paths.get(incident.brokenProjectId ?? 0) ?? null,
    branch: incident.branch,
  }));
}

const SOURCES = { failures: failureRecords, incidents } satisfies Record<string, Source>;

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
