import { shipsSomething } from '../../../diagnosis/judge/job-outcome.js';
import { passedOnRetry } from '../../../diagnosis/judge/rank-findings.js';
import { isSettled } from '../../../diagnosis/judge/recovery.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { isOurs } from '../../../model/incident.js';
import { causeOfLabel, UNKNOWN_CAUSE } from '../../../model/root-cause.js';
import { SECOND } from '../../../model/time.js';
import { jobRefOf, stillFailing } from './commands.js';
import type { FollowUp, Situation } from './situation.js';
import type { Step } from './step.js';

const MAX_RETRIED_JOBS = 50;

/** Only on an incident that has never had an RCA label, so it neither overrides nor undoes what a person did. */
export function applyLabel(
  { chosen, labelEvents, analysis, config, scheme, now }: Situation,
  record: ThreadRecord,
): FollowUp {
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

  // Explained already and yet never applied: the first attempt failed.
  const explanation: Step[] = record.autoLabelled
    ? []
    : [{ type: 'reply', reply: { kind: 'auto-label', mentions: [], data: { cause: cause.id } } }];
  return {
    steps: [...explanation, { type: 'label', label: cause.label }],
    record: { autoLabelled: true },
    lookAgainAt: record.autoLabelled ? undefined : now + 5 * SECOND,
    supersedes: true,
  };
}

export function retryTransient({ issue, analysis, config }: Situation, record: ThreadRecord): FollowUp {
  if (!config.automation.retry || config.quiet || issue.closed || record.autoRetried || !isSettled(analysis)) return {};
  const failing = stillFailing(analysis);
  const untouched =
    failing.length === analysis.failedJobs.length && !analysis.findings.some(({ passedLater }) => passedLater);
  const safe = failing.length <= MAX_RETRIED_JOBS && !failing.some(({ job }) => shipsSomething(job));
  if (failing.length === 0 || !untouched || !safe || !analysis.findings.every(({ transient }) => transient)) return {};
  return {
    steps: [{ type: 'retry', jobs: failing.map(jobRefOf), reply: { kind: 'auto-retry', mentions: [], data: {} } }],
    record: { autoRetried: true },
  };
}

/** Once only, so that a person who reopens the incident has the last word. */
export function closeAfterRetry(
  { issue, chosen, analysis, config, identity }: Situation,
  record: ThreadRecord,
): FollowUp {
  if (!config.automation.close || config.quiet || !record.autoRetried || record.autoClosed || !chosen) return {};
  if (!isSettled(analysis) || !analysis.findings.every(passedOnRetry)) return {};
  if (issue.closed && !isOurs(identity, issue.closed.by)) return { record: { autoClosed: true } };
  const explanation: Step = { type: 'reply', reply: { kind: 'auto-close', mentions: [], data: {} } };
  return { steps: issue.closed ? [explanation] : [{ type: 'close' }, explanation], record: { autoClosed: true } };
}
