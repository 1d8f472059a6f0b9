import type { Diagnosis } from '../../../diagnosis/analysis.js';
import type { Change } from '../../../diagnosis/suspects.js';
import type { MergeRequest } from '../../../model/change.js';
import type { Project } from '../../../model/pipeline.js';

/** How a change reached the branch, which decides what there is to revert. */
export interface Landing {
  /** The one commit that is the whole change. Null if there is none. */
  commit: { sha: string; isMerge: boolean } | null;
  /** It arrived in the merge commit of another merge request. */
  insideAnother: boolean;
  /** The merge requests that arrived in its own merge commit. */
  carries: Change[];
}

/** A change of a break's range, and all that it takes to revert it. */
export interface RevertPlan extends Landing {
  diagnosis: Diagnosis;
  project: Project;
  change: Change;
  /** One name for each change, which is how a second try finds the first. */
  branch: string;
  /** A revert that is open or merged already, or one of the bot's that was closed. */
  existing: (MergeRequest & { isOwn: boolean }) | null;
  isRevert: boolean;
}
