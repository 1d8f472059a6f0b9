import { hasRecovered } from '../../../diagnosis/judge/recovery.js';
import { whoToRemind } from '../../../incidents/mentions.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { lastStepReached } from './reminders.js';
import type { FollowUp, Situation } from './situation.js';

/** This is the moment when people close, so it is the moment to ask for the label. */
export function noteRecovery(situation: Situation, record: ThreadRecord): FollowUp {
  const { issue, conversation, chosen, analysis, config } = situation;
  if (issue.closed || chosen || record.recoveryNoted || !hasRecovered(analysis)) return {};
  // A thread that is only now being posted says so itself.
  if (config.quiet || !conversation.thread) return { record: { recoveryNoted: true } };
  return {
    steps: [{ type: 'reply', reply: { kind: 'recovery', mentions: whoToRemind(issue, config.triagers), data: {} } }],
    // It stands in for a reminder that is overdue.
    record: { recoveryNoted: true, remindedHours: lastStepReached(situation) ?? record.remindedHours },
  };
}
