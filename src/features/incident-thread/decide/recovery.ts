import { hasRecovered } from '../../../diagnosis/judge/recovery.js';
import { whoToRemind } from '../../../incidents/mentions.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { DAY } from '../../../model/time.js';
import { WHILE_BROKEN_AGAIN } from './announce.js';
import { silentUntil } from './flapping.js';
import { lastStepReached } from './reminders.js';
import type { RuleDecision, Situation } from './situation.js';
import type { Reply } from './step.js';

/** This is the moment when people close, so it is the moment to ask for the label. */
export function noteRecovery(situation: Situation, record: ThreadRecord): RuleDecision {
  const { issue, conversation, chosen, analysis, config, now } = situation;
  if (issue.closed || chosen || situation.duplicateOf || record.recoveryNoted || !hasRecovered(analysis)) return {};
  if (analysis.staysRed) {
    // After a day the reminders have asked for the label, and the news is not worth polling for.
    const isNews = analysis.breaks.some(({ fixedBy }) => fixedBy && now - fixedBy.at < DAY);
    return isNews ? { lookAgainAt: now + WHILE_BROKEN_AGAIN } : {};
  }
  // A thread that is only now being posted says so itself.
  if (config.quiet || !conversation.thread) return { record: { recoveryNoted: true } };
  const data = roundOf(situation, 0);
  // They have been asked for the label already.
  const mentions = data.round ? [] : whoToRemind(issue, config.triagers);
  return {
    steps: [{ type: 'reply', reply: { kind: 'recovery', mentions, data } }],
    // It stands in for a reminder that is overdue.
    record: { recoveryNoted: true, remindedHours: lastStepReached(situation, record) },
  };
}

/** Having said that all is well, an edit that nobody hears of would not do. */
export function noteRelapse(situation: Situation, record: ThreadRecord): RuleDecision {
  const { issue, analysis, flapping, config } = situation;
  if (issue.closed || flapping || !record.recoveryNoted || analysis.breaks.every(({ fixedBy }) => fixedBy)) return {};
  // While the branch cannot be read the breaks are the thread's own, whose edit may not have followed the reply yet.
  if (!analysis.failing?.length || silentUntil(situation)) return {};
  const reply: Reply = { kind: 'relapse', mentions: whoToRemind(issue, config.triagers), data: roundOf(situation, 1) };
  return { steps: config.quiet ? [] : [{ type: 'reply', reply }], record: { recoveryNoted: undefined } };
}

function roundOf({ conversation }: Situation, more: number): { round?: number } {
  return { round: conversation.markers.filter(({ kind }) => kind === 'relapse').length + more || undefined };
}
