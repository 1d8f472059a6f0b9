import type { User } from './incident.js';
import type { Redacted } from './redacted.js';
import type { Instant } from './time.js';

export interface MergeRequest {
  iid: number;
  title: Redacted;
  url: string;
  author: User | null;
  targetBranch: string;
  fromFork: boolean;
  /** Null unless it has been merged. */
  mergedAt: Instant | null;
  /** Where its final diff begins and ends. Listings do not say. */
  diff: { base: string; head: string } | null;
  mergeCommitSha: string | null;
  squashCommitSha: string | null;
}

export interface Commit {
  sha: string;
  title: Redacted;
  parents: string[];
}
