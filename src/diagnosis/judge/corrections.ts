/** What people have corrected on one incident. */
export interface Corrections {
  /** Merge requests that are no suspects. */
  cleared: number[];
  /** By a symptom's key. */
  categories: Record<string, string>;
  /** The addresses of known issues, by a symptom's key. */
  tracked: Record<string, string>;
}
