import { peopleAmong, whoToRemind } from '../../../incidents/mentions.js';
import { isExcused } from '../../../incidents/selection.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { DAY, HOUR, type Instant, SECOND } from '../../../model/time.js';
import { type RuleDecision, type Situation, threadStart } from './situation.js';
import type { Step } from './step.js';
import { nextWorkingTime } from './working-hours.js';

export function remindWhileOpen(situation: Situation, record: ThreadRecord): RuleDecision {
  const { issue, chosen, config, now } = situation;
  if (issue.closed || chosen || config.quiet) return {};

  const dueAt = nextReminderAt(situation, record.remindedHours);
  if (dueAt === null) return {};
  const hours = lastStepReached(situation);
  if (dueAt > now || hours === null) return { lookAgainAt: dueAt };

  const mentions = whoToRemind(issue, config.triagers);
  return {
    steps: [{ type: 'reply', reply: { kind: 'reminder', mentions, data: { hours } } }],
    record: { remindedHours: hours },
    lookAgainAt: nextReminderAt(situation, hours) ?? undefined,
  };
}

export function remindOnClose(situation: Situation, record: ThreadRecord): RuleDecision {
  const { issue, conversation, chosen, config, now } = situation;
  const { closed } = issue;
  const { enabled, graceSeconds, reopen, exemptLabels } = config.reminders.onClose;
  if (!closed || chosen || !enabled || isExcused(issue, exemptLabels)) return {};
  if (closed.by?.bot || threadStart(situation) - closed.at > DAY) return {};

  if (record.closeReminded) {
    // The reply names the closure that it undoes, so a reopening that failed is finished and a later close stands.
    const unfinished = conversation.markers.some((marker) => marker.data.reopensClosure === closed.at);
    return unfinished && reopen && !config.quiet ? { steps: [{ type: 'reopen' }] } : {};
  }

  const dueAt = closed.at + graceSeconds * SECOND;
  if (dueAt > now) return { lookAgainAt: dueAt };
  // Noted as done, or the end of a trial week would ping everyone who closed something during it.
  if (config.quiet) return { record: { closeReminded: true } };

  const involved = peopleAmong([closed.by, ...issue.assignees]);
  const mentions = involved.length > 0 ? involved : whoToRemind(issue, config.triagers);
  // This reply stands in for the steps that are overdue, should the incident be reopened.
  const hours = lastStepReached(situation) ?? record.remindedHours;
  const data = { hours, reopensClosure: reopen ? closed.at : null };
  const reply: Step = { type: 'reply', reply: { kind: 'close-reminder', mentions, data } };
  return {
    steps: reopen ? [reply, { type: 'reopen' }] : [reply],
    record: { closeReminded: true, remindedHours: hours },
    lookAgainAt: (reopen && nextReminderAt(situation, hours)) || undefined,
  };
}

/** Overdue steps collapse into the latest of them. */
export function lastStepReached(situation: Situation): number | null {
  const start = threadStart(situation);
  const reached = situation.config.reminders.afterHours.filter((hours) => start + hours * HOUR <= situation.now);
  return reached.length > 0 ? Math.max(...reached) : null;
}

function nextReminderAt(situation: Situation, remindedHours: number | null): Instant | null {
  const { conversation, config, now } = situation;
  const { afterHours, postponeHours, workingHours } = config.reminders;
  const pending = afterHours.filter((hours) => hours > (remindedHours ?? 0));
  if (pending.length === 0) return null;

  const scheduled = threadStart(situation) + Math.min(...pending) * HOUR;
  const postponed = conversation.comments.map((comment) => comment.createdAt + postponeHours * HOUR);
  return nextWorkingTime(Math.max(now, scheduled, ...postponed), workingHours, config.timezone);
}
