import type { Instant } from '../model/time.js';
import type { Attribution, Change, PipelineLink } from './suspects.js';

/** `failed` is with the same test and the same error. Any other failure is `unclear`, unless the test itself passed. */
export const PROBE_RESULTS = ['passed', 'failed', 'test_not_run', 'unclear'] as const;
export type ProbeResult = (typeof PROBE_RESULTS)[number];

/** Why a probe cannot run. Each has its sentence in the template `bisect-obstacle`. */
export interface ProbeObstacle {
  kind:
    | 'not_listed'
    | 'no_such_job'
    | 'keyword'
    | 'other_pipeline'
    | 'ships'
    | 'command'
    | 'prerequisite'
    | 'did_not_run'
    | 'downstream'
    | 'config_elsewhere'
    | 'config_unreadable'
    | 'protected'
    | 'protection_unknown'
    | 'extra_job'
    | 'branch_taken'
    | 'forbidden'
    | 'refused';
  job?: string;
  /** The keyword, the command, the branch or GitLab's own words. */
  detail?: string;
}

/** The search for the change that brought one failure. A thread's marker holds it. */
export interface Bisection {
  /** The id of the failure where it first appeared. */
  failure: string;
  projectId: number;
  /** The pipeline of the last pass. */
  lastPassId: number;
  /** For each change, oldest first: how many commits after the last pass it ends, and its odds of being the culprit. */
  changes: [commits: number, odds: number][];
  /** Step 0 is the last pass, and step N is after the Nth change. A commit that lacks the job gets no pipeline. */
  runs: { step: number; result: ProbeResult; pipelineId: number | null }[];
  /** The first so many runs are those of earlier rounds, and count only towards the limit. */
  discarded: number;
  /** How often it has been started. */
  round: number;
  /** The comment that asked for this round. */
  askedIn?: number;
  /** The run that is due or under way, and the number of changes that are still in question. Null once it has ended. */
  current: { step: number; left: number; since: Instant } | null;
  /** It ended before it had an answer, so a further round goes on from its runs. */
  interrupted?: boolean;
}

/** How a bisection ended, or why none began. Each outcome has its sentence in the template `bisect`. */
export interface BisectionReport {
  outcome:
    | 'confirmed'
    | 'no_change'
    | 'good_fails'
    | 'new_test'
    | 'undone'
    | 'narrowed'
    | 'not_reproduced'
    | 'bad_untestable'
    | 'good_untestable'
    | 'break_limit'
    | 'day_limit'
    | 'canceled'
    | 'stuck'
    | 'start_moved'
    | 'obstacle'
    | 'running'
    | 'not_allowed'
    | 'nothing_fails'
    | 'no_range';
  askedIn?: number;
  failure?: string;
  round?: number;
  runs?: number;
  /** The run that the sentence is about, and a pass on the commit before it. */
  run?: PipelineLink;
  parentRun?: PipelineLink;
  change?: Change;
  /** The changes that are still in question. */
  left?: { changes: number; url: string };
  attribution?: Attribution;
  /** Earlier jobs that the probes were without, and that may have shipped what the job tests. */
  leftOut?: string[];
  obstacle?: ProbeObstacle;
  /** The commands that do the same on one's own machine. */
  byHand?: string;
}
