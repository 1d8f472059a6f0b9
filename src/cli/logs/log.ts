import type { Analyzer } from '../../logs/analyzer.js';
import type { Verdict } from '../../model/verdict.js';

/** What a result says about where its log came from. */
export interface Provenance {
  source: string;
  /** The pipeline URL that led to the job. */
  pipeline?: string;
  /** The `CREATED_AT` cell of the job's row in a CSV file. */
  createdAt?: string;
  job?: { id: number; name: string; status: string; failureReason: string | null };
}

/** A log that has been found but not yet read. */
export interface Log {
  provenance: Provenance;
  /** Rejects with an error whose message is for the user. */
  read(analyzer: Analyzer): Promise<Pick<Provenance, 'job'> & { verdict: Verdict }>;
}

export type Classified = Provenance & Verdict & { label: string };
export type Result = Classified | (Provenance & { error: string });

export function unreadable(provenance: Provenance, cause: string): Log {
  return { provenance, read: () => Promise.reject(new Error(cause)) };
}
