import type { Attribution } from '../suspects.js';

/** What people have corrected on one incident. */
export interface Corrections {
  /** Merge requests that are no suspects. */
  cleared: number[];
  /** Who broke it, by a bisection or by a person's word. The latest comes last. */
  attributions: Attribution[];
  /** By a symptom's key. */
  categories: Record<string, string>;
  /** The addresses of known issues, by a symptom's key. */
  tracked: Record<string, string>;
}
