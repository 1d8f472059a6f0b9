import type { Classified, Result } from '../logs/log.js';
import { csvLine } from './csv-line.js';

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

/** The results of a batch start with its own two columns, so they can be fed back in. */
export function csvHeader(batch: boolean): string {
  return csvLine([...(batch ? ['CREATED_AT', 'JOB_URL'] : ['SOURCE']), ...Object.keys(VERDICT_COLUMNS), 'ERROR']);
}

export function csvRow(result: Result, batch: boolean): string {
  return csvLine([
    ...(batch ? [result.createdAt] : []),
    result.source,
    ...Object.values(VERDICT_COLUMNS).map((cellOf) => ('error' in result ? '' : cellOf(result))),
    'error' in result ? result.error : '',
  ]);
}
