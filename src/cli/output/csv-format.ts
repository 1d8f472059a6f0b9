import { stringify } from 'csv-stringify/sync';
import type { Classified, Result } from '../logs/log.js';
import { printable } from './terminal.js';

const VERDICT_COLUMNS: Record<string, (result: Classified) => string | number | boolean | null | undefined> = {
  CATEGORY: ({ category }) => category,
  FAMILY: ({ family }) => family,
  CONFIDENCE: ({ confidence }) => confidence,
  TRANSIENT: ({ transient }) => transient,
  ROOT_CAUSE: ({ rootCause }) => rootCause,
  LABEL: ({ label }) => label,
  PATTERN: ({ pattern }) => pattern,
  LINE: ({ evidence }) => evidence?.line,
  EVIDENCE: ({ evidence }) => evidence?.text,
  CLUSTER: ({ cluster }) => cluster,
};

function row(values: unknown[]): string {
  // Trimmed first, since some spreadsheets would find a formula behind the spaces. Others split at a semicolon or tab.
  const cells = values.map((value) => printable(String(value ?? '')).trim());
  return stringify([cells], { escape_formulas: true, quoted_match: /[;\t]/, eof: false });
}

/** The results of a batch start with its own two columns, so they can be fed back in. */
export function csvHeader(batch: boolean): string {
  return row([...(batch ? ['CREATED_AT', 'JOB_URL'] : ['SOURCE']), ...Object.keys(VERDICT_COLUMNS), 'ERROR']);
}

export function csvRow(result: Result, batch: boolean): string {
  return row([
    ...(batch ? [result.createdAt] : []),
    result.source,
    ...Object.values(VERDICT_COLUMNS).map((cellOf) => ('error' in result ? '' : cellOf(result))),
    'error' in result ? result.error : '',
  ]);
}
