import type { BisectionReport } from '../../../diagnosis/bisection.js';
import type { Attribution, Change } from '../../../diagnosis/suspects.js';
import type { Correction } from '../../../incidents/corrections.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { News, Told } from '../../../model/announced.js';
import type { JobRef } from '../../../model/pipeline.js';
import type { Instant } from '../../../model/time.js';
import type { RetryNotes } from './retry-plan.js';
import type { RevertPlan } from './revert-plan.js';

/** What a reply's words depend on, beyond its kind. */
export interface Details {
  outcome?: string;
  /** What was typed, and what was probably meant. */
  name?: string;
  meant?: string | null;
  link?: Pick<Change, 'reference' | 'url'> | null;
  change?: Change;
  candidates?: Change[];
  /** The command that reverts it by hand. */
  byHand?: string;
  /** The revert's branch, what else it undoes, and GitLab's reason for refusing it. */
  branch?: string;
  carries?: Change[];
  refusal?: string | null;
  retry?: RetryNotes;
  minutes?: number;
  bisection?: BisectionReport;
}

/** A reply in the thread. `data` goes into the reply's marker, and says what the reply is for. */
export type Reply = { mentions: string[]; details?: Details } & (
  | { kind: 'reminder'; data: { hours: number } }
  | { kind: 'close-reminder'; data: { hours: number | null; reopensClosure: Instant | null } }
  | { kind: 'obstacle-question' | 'auto-close' | 'retry-held'; data: Record<string, never> }
  /** `round` counts how often the branch has broken again. */
  | { kind: 'recovery' | 'relapse'; data: { round?: number } }
  | { kind: 'flapping'; data: { failure: number; pipeline: number } }
  | { kind: 'auto-retry'; data: { outage?: true } }
  | { kind: 'auto-label'; data: { cause: string } }
  | { kind: 'command'; data: { note: number; verb: 'reanalyze' | 'retry'; allowed: boolean } }
  | { kind: 'answer'; data: { note: number } & Correction }
  /** Without a note, nobody asked for it. */
  | { kind: 'revert'; data: { note?: number; change?: string } }
  | { kind: 'bisect'; data: { note?: number; failure?: string; round?: number; attribution?: Attribution } }
  | { kind: 'escalation'; data: { minutes: number } }
  | { kind: 'misspelt-label'; data: { label: string } }
);

/** What should happen to an incident, before it is put into words. */
export type Step =
  | { type: 'ensure-thread'; record: ThreadRecord }
  | { type: 'reply'; reply: Reply }
  /** The reply follows, and tells how many of the jobs GitLab agreed to retry. */
  | { type: 'retry'; jobs: JobRef[]; held: JobRef[]; reply: Reply }
  | { type: 'revert'; plan: RevertPlan; reply: Reply }
  /**
   * Comes after the thread, which a slow webhook must not hold up. `told` is where each channel stood before.
   * `updates` is what the message should read as in the Slack channels that are owed no news.
   */
  | { type: 'announce'; news: Record<string, News>; updates: Record<string, News>; told: Record<string, Told> }
  | { type: 'label'; label: string }
  | { type: 'reopen' | 'close' | 'resolve' };

export interface Decision {
  steps: Step[];
  /** What the thread's marker holds once they are carried out. */
  record: ThreadRecord;
  lookAgainAt: Instant | null;
  asksForDigest: boolean;
}
