import { standingAttempts } from '../../../breaks/timeline/streaks.js';
import { shipsSomething } from '../../../diagnosis/judge/job-outcome.js';
import { isFixed, passedOnRetry } from '../../../diagnosis/judge/rank-findings.js';
import { hasRecovered, isSettled } from '../../../diagnosis/judge/recovery.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { isOurs } from '../../../model/incident.js';
import type { JobRef } from '../../../model/pipeline.js';
import { causeById, causeOfLabel, type RootCause, UNKNOWN_CAUSE } from '../../../model/root-cause.js';
import type { Instant } from '../../../model/time.js';
import { HOUR, MINUTE, SECOND } from '../../../model/time.js';
import { stillFailing } from './commands.js';
import type { FollowUp, Situation } from './situation.js';
import type { Step } from './step.js';

const MAX_RETRIED_JOBS = 50;
const MAX_RETRIED_IN_OUTAGE = 200;
const OUTAGE_PATIENCE = 2 * MINUTE;

/** Only on an incident that has never had an RCA label, so it neither overrides nor undoes what a person did. */
export function applyLabel(situation: Situation, record: ThreadRecord): FollowUp {
  const { chosen, labelEvents, analysis, config, scheme, identity, now } = situation;
  const explain = ({ id }: RootCause): Step => ({
    type: 'reply',
    reply: { kind: 'auto-label', mentions: [], data: { cause: id } },
  });
  // The label does not wait for the note budget, so its explanation may still be owed.
  const isOwn = chosen?.by?.id === identity.id && chosen.cause.id === analysis.guess.cause;
  if (config.automation.label && !config.quiet && isOwn && !record.autoLabelled)
    return { steps: [explain(chosen.cause)], record: { autoLabelled: true } };

  const { guess } = analysis;
  const cause = scheme.causes.find(({ id }) => id === guess.cause && id !== UNKNOWN_CAUSE);
  if (
    !config.automation.label ||
    config.quiet ||
    chosen ||
    !cause ||
    guess.confidence !== 'high' ||
    !isSettled(analysis)
  )
    return {};
  if (labelEvents === null || labelEvents.some(({ label }) => causeOfLabel(scheme, label))) return {};

  // A label ends the reminders, and an outage needs somebody until it is over.
  if (analysis.outage && !hasRecovered(analysis)) return {};
  const waitUntil = awaitsOtherProjects(situation);
  if (waitUntil) return { lookAgainAt: waitUntil };
  // Explained already and yet never applied: the first attempt failed.
  const explanation: Step[] = record.autoLabelled ? [] : [explain(cause)];
  return {
    steps: [...explanation, { type: 'label', label: cause.label }],
    record: { autoLabelled: true },
    lookAgainAt: record.autoLabelled ? undefined : now + 5 * SECOND,
    supersedes: true,
  };
}

export function retryTransient(situation: Situation, record: ThreadRecord): FollowUp {
  const { issue, analysis, config, now } = situation;
  const { outage, findings } = analysis;
  const done = outage ? record.outageRetried : record.autoRetried;
  const retry = (jobs: JobRef[]): FollowUp => ({
    steps: [{ type: 'retry', jobs, reply: { kind: 'auto-retry', mentions: [], data: outage ? { outage: true } : {} } }],
    record: { autoRetried: true, outageRetried: Boolean(outage) || undefined },
  });
  if (situation.owesRetryReply && !done) return retry([]);
  if (!config.automation.retry || config.quiet || issue.closed || done || !isSettled(analysis)) return {};
  const peopleSayLasting =
    analysis.guess.basis === 'labelled_before' && !causeById(situation.scheme, analysis.guess.cause).transient;
  if (peopleSayLasting || !findings.every(({ transient }) => transient)) return {};

  const failing = stillFailing(analysis);
  const untouched = failing.length === analysis.failedJobs.length && !findings.some(isFixed);
  const jobs = outage
    ? [...new Set(analysis.failing?.flatMap((each) => standingAttempts(each.streak)))]
    : untouched
      ? failing.map(({ project, job }) => ({ projectId: project.id, job }))
      : [];
  const safe = jobs.filter(({ job }) => !shipsSomething(job));
  if (safe.length === 0 || (!outage && (safe.length < jobs.length || jobs.length > MAX_RETRIED_JOBS))) return {};

  // No event of the incident's own tells that a merge request's pipeline has passed.
  if (outage && !outage.seemsOver)
    return { lookAgainAt: now + Math.min(Math.max((now - outage.lastFailedAt) / 10, OUTAGE_PATIENCE), HOUR) };
  const waitUntil = awaitsOtherProjects(situation);
  if (waitUntil) return { lookAgainAt: waitUntil };
  return retry(safe.slice(0, MAX_RETRIED_IN_OUTAGE).map(({ projectId, job }) => ({ projectId, jobId: job.id })));
}

/** The first project that an outage reaches looks like one with a failure of its own. */
function awaitsOtherProjects({ watchesSeveral, analysis: { findings, outage }, now }: Situation): Instant | null {
  const until = Math.max(
    0,
    ...findings.flatMap(({ transient, course }) => (transient && course ? [course.since + OUTAGE_PATIENCE] : [])),
  );
  return watchesSeveral && !outage && until > now ? until : null;
}

/** Once only, so that a person who reopens the incident has the last word. */
export function closeAfterRetry(
  { issue, chosen, analysis, config, identity }: Situation,
  record: ThreadRecord,
): FollowUp {
  if (!config.automation.close || config.quiet || !record.autoRetried || record.autoClosed || !chosen) return {};
  if (!hasRecovered(analysis) || !(record.outageRetried || analysis.findings.every(passedOnRetry))) return {};
  if (issue.closed && !isOurs(identity, issue.closed.by)) return { record: { autoClosed: true } };
  const explanation: Step = { type: 'reply', reply: { kind: 'auto-close', mentions: [], data: {} } };
  return { steps: issue.closed ? [explanation] : [{ type: 'close' }, explanation], record: { autoClosed: true } };
}
