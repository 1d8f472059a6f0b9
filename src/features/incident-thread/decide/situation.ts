import type { Config } from '../../../config/schema.js';
import type { Analysis } from '../../../diagnosis/analysis.js';
import type { ChosenCause } from '../../../diagnosis/judge/chosen-cause.js';
import type { CheckedCommand } from '../../../incidents/commands.js';
import type { Conversation } from '../../../incidents/conversation.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { BotIdentity, Issue, LabelEvent } from '../../../model/incident.js';
import type { LabelScheme } from '../../../model/root-cause.js';
import type { Instant } from '../../../model/time.js';
import type { Prevention } from '../read-prevention.js';
import type { Step } from './step.js';

/** Everything that a decision about one incident depends on. */
export interface Situation {
  issue: Issue;
  conversation: Conversation;
  /** What the thread records, or what a new one starts from. */
  stored: ThreadRecord;
  chosen: ChosenCause | null;
  /** Null where they were not read. */
  labelEvents: LabelEvent[] | null;
  commands: CheckedCommand[];
  analysis: Analysis;
  prevention: Prevention;
  /** So a transient failure may turn out to be an outage. */
  watchesSeveral: boolean;
  identity: BotIdentity;
  config: Config;
  scheme: LabelScheme;
  now: Instant;
}

/** One rule's share of a decision. */
export interface FollowUp {
  steps?: Step[];
  /** Once-only steps to note in the thread's marker. */
  record?: Partial<ThreadRecord>;
  lookAgainAt?: Instant;
  /** It makes the rules after it moot, as a label does a reminder. */
  supersedes?: boolean;
}

export type FollowUpRule = (situation: Situation, record: ThreadRecord) => FollowUp;

/** A thread that is only now being posted counts from now. */
export function threadStart({ conversation, now }: Situation): Instant {
  return conversation.thread?.createdAt ?? now;
}
