import type { Finding } from '../../../diagnosis/analysis.js';
import type { Change } from '../../../diagnosis/suspects.js';
import type { MergeRequest } from '../../../model/change.js';
import type { Project } from '../../../model/pipeline.js';

/** A change of a break's range, and all that it takes to revert it. */
export interface RevertPlan {
  finding: Finding;
  project: Project;
  change: Change;
  /** What GitLab would revert. Null for several fast-forwarded commits. */
  commit: { sha: string; isMerge: boolean } | null;
  /** A revert that is open or merged already, or one of the bot's that was closed. */
  existing: MergeRequest | null;
  isRevert: boolean;
}

/** One name for each change, which is how a second try finds the first. */
export function revertBranch({ iid, reference }: Change): string {
  return `rca-bot/revert-${iid ?? reference}`;
}
