import { HOUR } from '../../model/time.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import { type BranchPipeline, WHOLE_PIPELINE } from './branch-pipeline.js';
import { isOn } from './break-links.js';
import { type BranchStreak, LONGEST_REACH, transientCauseOf } from './outages.js';
import type { Occurrence } from './shows-absent.js';
import { lastFailedAt, type Streak } from './streaks.js';

/** So many different jobs of a pipeline that fail with one cause are an outage, though they are of one project. */
const MANY_JOBS = 3;

/**
 * The one rule for when history refutes a log that blames the environment. A failure is lasting if a change is tied to
 * it, or if it came back while other jobs passed and no other branch shared it. A pass on the same commit undoes both.
 */
export function lastingAmong(all: readonly BranchStreak[], isTied: (streak: Streak) => boolean): Map<Streak, Lasting> {
  const open = all.filter(({ streak }) => mayBeLasting(streak));
  const lasting = new Map<Streak, Lasting>(open.flatMap(({ streak }) => (isTied(streak) ? [[streak, 'tied']] : [])));
  for (const { branch, streak } of open.sort((a, b) => a.streak.since - b.streak.since)) {
    const isShared = (other: BranchStreak): boolean =>
      !isOn(branch)(other.branch) && !lasting.has(other.streak) && isSameTrouble(streak, other.streak);
    if (hasSurvived(streak) && !all.some(isShared)) lasting.set(streak, 'survived');
  }
  return lasting;
}

type Lasting = NonNullable<Streak['lasting']>;

/** A person's word on the category stands. */
export function mayBeLasting({ first: { attempt }, fix, occurrences }: Streak): boolean {
  const passedUnchanged = occurrences.some(({ pipeline }) => pipeline.sha === fix?.pipeline.sha);
  return transientCauseOf(attempt.verdict) !== null && !attempt.corrected && !passedUnchanged;
}

/** No change is to blame, as far as its log and its history tell. */
export function isEnvironmental({ first, lasting }: Streak): boolean {
  return !lasting && blamesEnvironment(first.attempt.verdict);
}

/** It failed on a retry or in the next pipelines, and either nearly alone or for longer than an outage reaches. */
export function hasSurvived(streak: Streak): boolean {
  const { first, occurrences, since } = streak;
  const pipelines = new Set(occurrences.map(({ pipeline }) => pipeline));
  const isLong = pipelines.size > 2 && lastFailedAt(streak) > since + LONGEST_REACH;
  if (isLong && first.attempt.verdict.family !== 'runner') return true;
  const again = occurrences.filter(({ pipeline, attempt: { job } }) =>
    pipeline === first.pipeline
      ? job.name === first.attempt.job.name && job.id !== first.attempt.job.id
      : // Two pipelines that run side by side can meet the same short fault.
        pipelines.size > 2 || (job.startedAt ?? job.createdAt ?? since) >= since,
  );
  return again.some(({ pipeline }) => othersPassed(streak, pipeline) && !failsManyJobs(streak, pipeline));
}

/** A job that passed before the runners went down says nothing of them, and a trigger job says nothing at all. */
function othersPassed({ first, since }: Streak, { passed, triggerJobs = [] }: BranchPipeline): boolean {
  const from = first.attempt.verdict.family === 'runner' ? since : 0;
  return Object.entries(passed).some(
    ([job, at]) => ![WHOLE_PIPELINE, first.job, ...triggerJobs].includes(job) && at >= from,
  );
}

function failsManyJobs(streak: Streak, { failed }: BranchPipeline): boolean {
  const alike = Object.values(failed).filter(({ attempts }) =>
    attempts.some(({ verdict }) => transientCauseOf(verdict) === causeOf(streak)),
  );
  return alike.length >= MANY_JOBS;
}

function causeOf({ first }: Streak): string | null {
  return transientCauseOf(first.attempt.verdict);
}

/** The other failed at the same time, and has not recovered while this one went on failing. */
function isSameTrouble(own: Streak, other: Streak): boolean {
  if (causeOf(own) !== causeOf(other) || own.since > lastFailedAt(other) + LONGEST_REACH) return false;
  const { family, cluster } = own.first.attempt.verdict;
  const isOneFault = family === 'runner' || (cluster !== null && cluster === other.first.attempt.verdict.cluster);
  const fixedAt = other.fix?.at ?? Number.POSITIVE_INFINITY;
  return isOneFault
    ? other.since <= lastFailedAt(own) + LONGEST_REACH && lastFailedAt(own) <= fixedAt + HOUR
    : other.since <= own.since + LONGEST_REACH && lastFailedAt(own) <= fixedAt;
}

/** The same jobs could not reach the same thing. Such a failure is the whole job's, and has no error to compare. */
export function failsAlike(own: Streak, other: Streak): boolean {
  const keyOf = ({ job, attempt: { verdict, unreachable } }: Occurrence): string =>
    JSON.stringify([job, verdict.category, unreachable ?? verdict.cluster]);
  const { unreachable, verdict } = own.first.attempt;
  const keys = new Set(other.occurrences.map(keyOf));
  return Boolean(unreachable ?? verdict.cluster) && own.occurrences.every((each) => keys.has(keyOf(each)));
}
