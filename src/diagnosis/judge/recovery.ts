import { lastStepReached } from '../../features/incident-thread/decide/reminders.js';
import type { FollowUp, Situation } from '../../features/incident-thread/decide/situation.js';
import { whoToRemind } from '../../incidents/mentions.js';
import type { ThreadRecord } from '../../incidents/thread-record.js';
import type { Analysis } from '../analysis.js';
import { hidesFailures } from './guess.js';
import { passedOnRetry } from './rank-findings.js';

/** Nothing is unread, and nothing is still running. */
export function isSettled({ findings, gaps }: Analysis): boolean {
  return findings.length > 0 && !hidesFailures(gaps) && !gaps.some(({ kind }) => kind === 'still_running');
}

/** Every failed job has passed again, on a retry or in a later pipeline of the branch. */
export function hasRecovered(analysis: Analysis): boolean {
  return (
    isSettled(analysis) && analysis.findings.every((finding) => passedOnRetry(finding) || finding.passedLater?.newest)
  );
}

/** This is the moment when people close, so it is the moment to ask for the label. */
export function noteRecovery(situation: Situation, record: ThreadRecord): FollowUp {
  const { issue, conversation, chosen, analysis, config } = situation;
  if (issue.closed || chosen || record.recoveryNoted || !hasRecovered(analysis)) return {};
  // A thread that is only now being posted says so itself.
  if (config.quiet || !conversation.thread) return { record: { recoveryNoted: true } };
  return {
    actions: [{ type: 'reply', reply: { kind: 'recovery', mentions: whoToRemind(issue, config.triagers), data: {} } }],
    // It stands in for a reminder that is overdue.
    record: { recoveryNoted: true, remindedHours: lastStepReached(situation) ?? record.remindedHours },
  };
}
