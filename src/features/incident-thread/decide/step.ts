import type { CommandVerb } from '../../../incidents/commands.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { JobRef } from '../../../model/pipeline.js';
import type { Instant } from '../../../model/time.js';

/** A reply in the thread. `data` goes into the reply's marker, and says what the reply is for. */
export type Reply = { mentions: string[] } & (
  | { kind: 'reminder'; data: { hours: number } }
  | { kind: 'close-reminder'; data: { hours: number | null; reopensClosure: Instant | null } }
  | { kind: 'obstacle-question' | 'auto-close'; data: Record<string, never> }
  /** `round` counts how often the branch has broken again. */
  | { kind: 'recovery' | 'relapse'; data: { round?: number } }
  | { kind: 'auto-retry'; data: { outage?: true } }
  | { kind: 'auto-label'; data: { cause: string } }
  | { kind: 'command'; data: { note: number; verb: CommandVerb; allowed: boolean } }
);

/** What should happen to an incident, before it is put into words. */
export type Step =
  | { type: 'ensure-thread'; record: ThreadRecord }
  | { type: 'reply'; reply: Reply }
  /** The reply follows, and tells how many of the jobs GitLab agreed to retry. */
  | { type: 'retry'; jobs: JobRef[]; reply: Reply }
  | { type: 'label'; label: string }
  | { type: 'reopen' | 'close' | 'resolve' };

export interface Decision {
  steps: Step[];
  /** What the thread's marker holds once they are carried out. */
  record: ThreadRecord;
  lookAgainAt: Instant | null;
}
