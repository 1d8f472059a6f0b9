import type { Category } from '../../rules/rule.js';
import type { Finding } from '../analysis.js';

/** What people have corrected on one incident. */
export interface Corrections {
  /** Merge requests that are no suspects. */
  cleared: number[];
  /** By a finding's key. */
  categories: Record<string, string>;
  /** The addresses of known issues, by a finding's key. */
  tracked: Record<string, string>;
}

export const NO_CORRECTIONS: Corrections = { cleared: [], categories: {}, tracked: {} };

/** A person's word on the category stands in for the log's, with all that follows from it. */
export function withCategory(finding: Finding, category: Category | undefined): Finding {
  if (!category) return finding;
  const { id, family, transient, rootCause, description, advice } = category;
  const detail = finding.detail && { ...finding.detail, description, advice, sole: false };
  return { ...finding, category: id, family, transient, rootCause, confidence: 'high', detail };
}
