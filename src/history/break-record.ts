import type { Instant } from '../model/time.js';

/** What the reports know of a break, whether from its branch's timeline or from an incident's thread. */
export interface BreakFacts {
  projectPath: string;
  since: Instant;
  fixedAt: Instant | null;
  fixPipelineId: number | null;
  /** Only a thread tells a `revert` from another `change`. */
  fixedBy: 'retry' | 'same_commit' | 'revert' | 'change' | null;
  /** Null for a failure that a retry will not cure. */
  transientCause: string | null;
  /** Without its shard. */
  job: string | null;
  test: string | null;
}

/** The failures of a branch that began in one pipeline and ended in one, with or without an incident. */
export interface BreakRecord extends BreakFacts {
  projectId: number;
  branch: string;
  pipelineId: number;
  pipelineUrl: string;
  /** Among the breaks that began in the pipeline. */
  position: number;
  /** Its fix or, without one, when its job will be taken to have been removed. */
  endsAt: Instant;
  category: string;
  line: string | null;
  /** How many more tests or jobs fail with it. */
  more: number;
}
