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
  /** The last commit of its source branch. */
  headSha: string | null;
  mergeCommitSha: string | null;
  squashCommitSha: string | null;
}

export interface Commit {
  sha: string;
  title: Redacted;
  parents: string[];
}
