import { peopleAmong, whoToRemind } from '../../../incidents/mentions.js';
import { isExcused } from '../../../incidents/selection.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { DAY, HOUR, type Instant, MINUTE, SECOND } from '../../../model/time.js';
import { type RuleDecision, type Situation, threadStart } from './situation.js';
import type { Step } from './step.js';
import { nextWorkingTime } from './working-hours.js';

/** An incident that waited this long for its thread was there before the bot. */
const FOUND_LATE = 4 * HOUR;
/** Should the digest's task not wake the incident. */
const DIGEST_WAIT = 10 * MINUTE;

type Timing = Pick<Situation, 'conversation' | 'config' | 'now'>;

export function remindWhileOpen(situation: Situation, record: ThreadRecord): RuleDecision {
  const { issue, chosen, digest, config, now } = situation;
  if (issue.closed || chosen || config.quiet) return {};
  // No event of its own says that the incident which it duplicates has been deleted.
  if (situation.duplicateOf)
    return { lookAgainAt: nextReminderAt(situation, lastStepReached(situation, record)) ?? undefined };

  const dueAt = nextReminderAt(situation, record.remindedHours);
  if (dueAt === null) return {};
  if (digest.listed) return { record: { remindedHours: Math.max(...config.reminders.afterHours) } };
  const hours = lastStepReached(situation, record);
  if (dueAt > now || hours === null) return { lookAgainAt: dueAt };
  if (isBacklog(situation) && (digest.lookedAt ?? 0) < (scheduledAt(situation, null) ?? 0))
    return { asksForDigest: true, lookAgainAt: now + DIGEST_WAIT };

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
  if (!closed || chosen || !enabled || isExcused(issue, exemptLabels) || situation.duplicateOf) return {};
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
  const hours = lastStepReached(situation, record);
  const data = { hours, reopensClosure: reopen ? closed.at : null };
  const reply: Step = { type: 'reply', reply: { kind: 'close-reminder', mentions, data } };
  return {
    steps: reopen ? [reply, { type: 'reopen' }] : [reply],
    record: { closeReminded: true, remindedHours: hours },
    lookAgainAt: (reopen && nextReminderAt(situation, hours)) || undefined,
  };
}

/** Never reminded, and older than its thread or a day overdue. A first start or the end of `quiet` finds many at once. */
export function isBacklog(facts: Timing & Pick<Situation, 'issue'>): boolean {
  const { issue, conversation, now } = facts;
  const dueAt = scheduledAt(facts, null);
  const wasReminded = conversation.thread?.record.remindedHours || conversation.markers.some(({ data }) => data.hours);
  return dueAt !== null && !wasReminded && (threadStart(facts) - issue.createdAt >= FOUND_LATE || now - dueAt >= DAY);
}

/** Overdue steps collapse into the latest of them. A digest has answered later steps too. */
export function lastStepReached(situation: Situation, { remindedHours }: ThreadRecord): number | null {
  const start = threadStart(situation);
  const reached = situation.config.reminders.afterHours.filter((hours) => start + hours * HOUR <= situation.now);
  return Math.max(remindedHours ?? 0, ...reached) || null;
}

function nextReminderAt(situation: Situation, remindedHours: number | null): Instant | null {
  const { config, now } = situation;
  const dueAt = scheduledAt(situation, remindedHours);
  return dueAt && nextWorkingTime(Math.max(now, dueAt), config.reminders.workingHours, config.timezone);
}

/** When the next reminder is due, or fell due. */
function scheduledAt(timing: Timing, remindedHours: number | null): Instant | null {
  const { conversation, config } = timing;
  const { afterHours, postponeHours, workingHours } = config.reminders;
  const pending = afterHours.filter((hours) => hours > (remindedHours ?? 0));
  if (pending.length === 0) return null;

  const scheduled = threadStart(timing) + Math.min(...pending) * HOUR;
  const postponed = conversation.comments.map((comment) => comment.createdAt + postponeHours * HOUR);
  return nextWorkingTime(Math.max(scheduled, ...postponed), workingHours, config.timezone);
}
