import { standingAttempts } from '../../../breaks/timeline/streaks.js';
import type { Analysis, JudgedBreak } from '../../../diagnosis/analysis.js';
import { isFixed, passedOnRetry } from '../../../diagnosis/analysis.js';
import { shipsSomething } from '../../../diagnosis/judge/job-outcome.js';
import { hasRecovered, isSettled } from '../../../diagnosis/judge/recovery.js';
import { findReply } from '../../../incidents/conversation.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { isOurs } from '../../../model/incident.js';
import type { Job } from '../../../model/pipeline.js';
import { causeById, causeOfLabel, type RootCause, UNKNOWN_CAUSE } from '../../../model/root-cause.js';
import type { Instant } from '../../../model/time.js';
import { HOUR, MINUTE, SECOND } from '../../../model/time.js';
import { stillFailing } from './commands.js';
import { jobsOf, notesOn } from './retry-plan.js';
import type { RuleDecision, Situation } from './situation.js';
import type { Reply, Step } from './step.js';

const MAX_RETRIED_JOBS = 50;
const MAX_RETRIED_IN_OUTAGE = 200;
const OUTAGE_PATIENCE = 2 * MINUTE;

/** Only on an incident that has never had an RCA label, so it neither overrides nor undoes what a person did. */
export function applyLabel(situation: Situation, record: ThreadRecord): RuleDecision {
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

type RetryFacts = Pick<Situation, 'issue' | 'analysis' | 'config' | 'scheme'>;
type JobInProject = { projectId: number; job: Job };

function hasRetried({ outage }: Analysis, record: ThreadRecord): boolean {
  return Boolean(outage ? record.outageRetried : record.autoRetried);
}

/** The jobs that keep the incident failing. In an outage, those of every project that it has reached. */
function standingJobs(analysis: Analysis): JobInProject[] {
  if (analysis.outage) return [...new Set(analysis.failing?.flatMap((each) => standingAttempts(each.streak)))];
  return stillFailing(analysis).map(({ project, job }) => ({ projectId: project.id, job }));
}

function passesByItself({ symptoms, guess }: JudgedBreak): boolean {
  return symptoms.every(({ transient, history }) => transient || (history?.flaky && guess.cause === 'flaky_test'));
}

/** The jobs that `automation.retry` is for, before anything is known of what they would start. */
function transientJobs({ issue, analysis, config, scheme }: RetryFacts): JobInProject[] {
  const { outage, breaks, guess, failedJobs } = analysis;
  if (!config.automation.retry || config.quiet || issue.closed || !isSettled(analysis)) return [];
  const peopleSayLasting = guess.basis === 'labelled_before' && !causeById(scheme, guess.cause).transient;
  if (peopleSayLasting || !breaks.every(passesByItself)) return [];

  const jobs = standingJobs(analysis);
  const safe = jobs.filter(({ job }) => !shipsSomething(job));
  if (outage) return safe.slice(0, MAX_RETRIED_IN_OUTAGE);
  const untouched = jobs.length === failedJobs.length && !breaks.some(isFixed);
  return untouched && safe.length === jobs.length && jobs.length <= MAX_RETRIED_JOBS ? jobs : [];
}

/** The jobs whose retry must be checked now. A retry that was cut short is checked again before it goes on. */
export function dueForRetry(facts: RetryFacts & Pick<Situation, 'stored' | 'owesRetryReply'>): JobInProject[] {
  const { analysis, stored, owesRetryReply } = facts;
  if (hasRetried(analysis, stored)) return [];
  if (owesRetryReply) return standingJobs(analysis).filter(({ job }) => !shipsSomething(job));
  return analysis.outage?.seemsOver === false ? [] : transientJobs(facts);
}

export function retryTransient(situation: Situation, record: ThreadRecord): RuleDecision {
  const { analysis, conversation, owesRetryReply, retries, now } = situation;
  const { outage } = analysis;
  if (hasRetried(analysis, record)) return {};
  if (!owesRetryReply) {
    if (transientJobs(situation).length === 0) return {};
    // No event of the incident's own tells that a merge request's pipeline has passed.
    if (outage && !outage.seemsOver)
      return { lookAgainAt: now + Math.min(Math.max((now - outage.lastFailedAt) / 10, OUTAGE_PATIENCE), HOUR) };
    const waitUntil = awaitsOtherProjects(situation);
    if (waitUntil) return { lookAgainAt: waitUntil };
  }
  if (!retries) return { lookAgainAt: now + MINUTE };

  const { jobs, held } = jobsOf(retries);
  const details = { retry: notesOn(retries) };
  if (jobs.length > 0 || owesRetryReply) {
    const reply: Reply = { kind: 'auto-retry', mentions: [], data: outage ? { outage: true } : {}, details };
    return {
      steps: [{ type: 'retry', jobs: owesRetryReply ? [] : jobs, held, reply }],
      record: { autoRetried: true, outageRetried: Boolean(outage) || undefined },
    };
  }
  if (held.length === 0 || findReply(conversation, 'retry-held')) return {};
  return { steps: [{ type: 'reply', reply: { kind: 'retry-held', mentions: [], data: {}, details } }] };
}

/** The first project that an outage reaches looks like one with a failure of its own. */
function awaitsOtherProjects({ watchesSeveral, analysis: { breaks, outage }, now }: Situation): Instant | null {
  const until = Math.max(
    0,
    ...breaks.flatMap(({ symptoms: [{ transient }], since }) =>
      transient && since !== null ? [since + OUTAGE_PATIENCE] : [],
    ),
  );
  return watchesSeveral && !outage && until > now ? until : null;
}

/** Once only, so that a person who reopens the incident has the last word. */
export function closeAfterRetry(
  { issue, chosen, analysis, config, identity }: Situation,
  record: ThreadRecord,
): RuleDecision {
  if (!config.automation.close || config.quiet || !record.autoRetried || record.autoClosed || !chosen) return {};
  if (!hasRecovered(analysis) || !(record.outageRetried || analysis.breaks.every(passedOnRetry))) return {};
  if (issue.closed && !isOurs(identity, issue.closed.by)) return { record: { autoClosed: true } };
  const explanation: Step = { type: 'reply', reply: { kind: 'auto-close', mentions: [], data: {} } };
  return { steps: issue.closed ? [explanation] : [{ type: 'close' }, explanation], record: { autoClosed: true } };
}
