import type { Config } from '../../../config/schema.js';
import type { Analysis } from '../../../diagnosis/analysis.js';
import type { ChosenCause } from '../../../diagnosis/judge/chosen-cause.js';
import { awaitsMembers } from '../../../diagnosis/judge/unanswered.js';
import type { FollowUpRecord, IncidentBreak } from '../../../history/incident-record.js';
import type { BisectProgress } from '../../../incidents/bisecting.js';
import type { Command } from '../../../incidents/commands.js';
import type { Conversation } from '../../../incidents/conversation.js';
import type { Correction } from '../../../incidents/corrections.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { BotIdentity, Issue, LabelEvent, Note } from '../../../model/incident.js';
import type { Hidden } from '../../../model/pipeline.js';
import type { LabelScheme } from '../../../model/root-cause.js';
import type { Instant } from '../../../model/time.js';
import type { CheckedRetry } from './retry-plan.js';
import type { RevertPlan } from './revert-plan.js';
import type { Details, Step } from './step.js';

/** A command by a member of the incident's project. */
export interface CheckedCommand extends Command {
  allowed: boolean;
  /** For `retry`: the failed jobs, and whether its author may retry each. */
  retries?: CheckedRetry[];
  /** For `revert`, unless no change fits. */
  plan?: RevertPlan | null;
  /** For the rest, whose answer does not wait for the analysis. */
  answer?: { correction?: Correction; details: Details };
}

/** What is being done so that it does not happen again, and whether it has. */
export interface Prevention {
  /** Where a follow-up can be opened. */
  trackerUrl: string;
  followUps: FollowUpRecord[];
  /** For the thread's marker. */
  repeats: ThreadRecord['repeats'];
  earlier: { iid: number; url: string; broken: IncidentBreak; followUps: FollowUpRecord[] } | null;
}

/** The analysis as each note's readers may see it. */
export interface Shown {
  thread: Analysis;
  /** Null unless it would tell more than the thread. */
  internalNote: Analysis | null;
  /** The projects that not every reader of the thread may read. */
  hidden: { path: string; id: number | null; hidden: Hidden }[];
}

/** A failure that keeps coming back. */
export interface Flapping {
  /** A digest of it, the same in each round. */
  failure: number;
  /** Where this round began. */
  pipeline: number;
  /** An earlier incident has said so. */
  toldElsewhere: boolean;
}

/** What the last look for a backlog of reminders means for one incident. */
export interface DigestStanding {
  lookedAt: Instant | null;
  /** A digest has taken the place of its reminders. */
  listed: boolean;
}

/** Everything that a decision about one incident depends on. */
export interface Situation {
  issue: Issue;
  conversation: Conversation;
  /** The bot's notes, and those of its former tokens. */
  ourNotes: (Note & { discussionId: string })[];
  /** What the thread records, or what a new one starts from. */
  stored: ThreadRecord;
  chosen: ChosenCause | null;
  /** Null where they were not read. */
  labelEvents: LabelEvent[] | null;
  commands: CheckedCommand[];
  /** To decide by. Words come from `shown` alone. */
  analysis: Analysis;
  shown: Shown;
  prevention: Prevention;
  /** An earlier incident that has all these breaks. People are reminded there. */
  duplicateOf: Issue | null;
  /** For the leading break's suspect, while it is accused and its failure lasts. */
  revert: (RevertPlan & { openedToday: number }) | null;
  bisecting: BisectProgress;
  /** When each chat webhook that is set up may next be tried. */
  chatReadyAt: Record<string, Instant>;
  /** The chat webhooks whose branch is red with another break, though this incident's are fixed. */
  brokenAgain: string[];
  flapping: Flapping | null;
  digest: DigestStanding;
  /** So a transient failure may turn out to be an outage. */
  watchesSeveral: boolean;
  owesRetryReply: boolean;
  /** The jobs that are due for `automation.retry`. Null while GitLab fails to say what they would start. */
  retries: CheckedRetry[] | null;
  identity: BotIdentity;
  config: Config;
  scheme: LabelScheme;
  now: Instant;
}

/** One rule's share of a decision. */
export interface RuleDecision {
  steps?: Step[];
  /** Once-only steps to note in the thread's marker. */
  record?: Partial<ThreadRecord>;
  lookAgainAt?: Instant;
  /** Its reminder may be one of many, and waits until those have been counted. */
  asksForDigest?: boolean;
  /** It makes the rules after it moot, as a label does a reminder. */
  supersedes?: boolean;
}

export type ThreadRule = (situation: Situation, record: ThreadRecord) => RuleDecision;

/** A thread that is only now being posted counts from now. */
export function threadStart({ conversation, now }: Pick<Situation, 'conversation' | 'now'>): Instant {
  return conversation.thread?.createdAt ?? now;
}

/** GitLab failed to say who may read what. News that is told only once waits for that, or it would name nobody. */
export function awaitsReaders({ shown }: Situation): boolean {
  return awaitsMembers(shown.thread) || shown.hidden.some(({ hidden }) => hidden === 'unknown');
}
