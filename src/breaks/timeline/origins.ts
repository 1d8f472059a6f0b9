import { errorIn } from '../../logs/failures/test-error.js';
import { reasonCluster } from '../../logs/reason-cluster.js';
import type { IssueRef } from '../../model/incident.js';
import type { Redacted } from '../../model/redacted.js';
import { HOUR } from '../../model/time.js';
import type { Failure } from '../../pipelines/record.js';
import { isReported, isSameError, saysTooLittle, VARYING_VALUES } from '../../quarantine/same-error.js';
import type { FailedAttempt } from './branch-pipeline.js';
import type { BranchWatch } from './break-links.js';
import { incidentsByStreak } from './break-links.js';
import { transientCause } from './outages.js';
import type { Occurrence } from './shows-absent.js';
import { isSameUnderAnotherId } from './shows-absent.js';
import type { Streak } from './streaks.js';
import { lastFailedAt } from './streaks.js';

/** A reason that tells this failure from others has a cluster. "Exit code 1" has only its category. */
export function isSpecific({ failure, attempt }: Occurrence): boolean {
  return failure.error !== attempt.verdict.category && !isOnlyNamed(failure);
}

/** Its log says that the test failed, or with which class of exception, and no report says more. */
function isOnlyNamed(failure: Failure): boolean {
  const { logged } = failure;
  if (isReported(failure) || !logged?.test || logged.message) return false;
  return !reasonCluster(errorIn(logged.line).replace(logged.test, '').replace(/ sec$/, '') as Redacted);
}

const isStatus = ({ attempt }: Occurrence): boolean => attempt.job.standIn?.kind === 'status';

/** It has no log, and its description says no more than that it failed. */
export function isBareStatus(seen: Occurrence): boolean {
  return isStatus(seen) && saysTooLittle(seen.failure.line ?? '');
}

/** What an error's cluster leaves out, in the form in which the other failure has it too. */
function detailsOf(seen: Occurrence, other: Occurrence): string {
  const { values, line, wholeInReport, wholeInLog } = seen.failure;
  if (isStatus(seen)) return line?.match(/(?<![\w#.])\d+(?:\.\d+)?(?:%|(?= [a-z]{4}))/g)?.join() ?? '';
  const both = [seen.failure, other.failure];
  const inLogs = both.every(({ logged }) => logged?.message) ? wholeInLog : null;
  return [values, both.every(isReported) ? wholeInReport : inLogs].join();
}

/** The target's breaks in which every failure of this one occurs too, in the same job and with the same error. Newest first. */
export function sameOnTarget(own: Streak, target: Streak[]): Streak[] {
  const isSame = (a: Occurrence, b: Occurrence): boolean =>
    a.job === b.job &&
    isSameError(a.failure, b.failure) &&
    (a.failure.signature === b.failure.signature || isSameUnderAnotherId(a, b));
  const holds = (each: Streak, seen: Occurrence): boolean => {
    const alike = each.occurrences.filter((other) => isSame(seen, other));
    const fits = (other: Occurrence): boolean => detailsOf(other, seen) === detailsOf(seen, other);
    return alike.some(fits) || new Set(alike.map((other) => detailsOf(other, seen))).size >= VARYING_VALUES;
  };
  const all = own.occurrences.every(
    (seen) => (isSpecific(seen) || isStatus(seen)) && target.some((each) => holds(each, seen)),
  );
  return all
    ? target.filter((each) => holds(each, own.first) && each.first.pipeline.createdAt <= own.since).reverse()
    : [];
}

/** The attempt's log has an error, such as a test file that does not load, that none of these streaks' logs has. */
export function hasErrorBeyond({ job, attempt }: Occurrence, target: Streak[]): boolean {
  const isOnTarget = (error: string): boolean =>
    target.some(({ occurrences }) =>
      occurrences.some((other) => other.job === job && other.attempt.otherErrors?.includes(error)),
    );
  return attempt.retry === null && !(attempt.otherErrors ?? []).every(isOnTarget);
}

/** Its log ends with a line that no run on the target has, so a further command may have failed. */
export function endsOtherwise({ ending = [], verdict }: FailedAttempt, onTarget: FailedAttempt[]): boolean {
  const known = onTarget.filter((other) => other.ending && other.verdict.family === verdict.family);
  return known.length > 0 && !ending.every((line) => known.some((other) => other.ending?.includes(line)));
}

/** A log that is sure of a passing trouble is enough. A less sure one needs the same trouble on a branch at that time. */
export function comesFromEnvironment(own: Streak, elsewhere: Streak[], mayAddHost: boolean): boolean {
  const cause = transientCause(own);
  const { verdict, ownServer } = own.first.attempt;
  // The change itself may have used the memory, hung the job, or broken the server that the job started.
  const mayBeOwn = verdict.category === 'process_killed' || verdict.family === 'timeout' || ownServer || mayAddHost;
  const isAround = (each: Streak): boolean => each.since - HOUR <= own.since && own.since <= lastFailedAt(each) + HOUR;
  return (
    cause !== null &&
    ((verdict.confidence === 'high' && !mayBeOwn) ||
      elsewhere.some((each) => transientCause(each) === cause && isAround(each)))
  );
}

/** Changes whenever a note would: when the target's breaks with these failures begin, end or get an incident. */
export function stateFor(
  signatures: string[],
  streaks: Streak[],
  watches: (BranchWatch & { incident: IssueRef })[],
): string {
  const related = streaks.filter(({ occurrences }) =>
    occurrences.some(({ failure }) => signatures.includes(failure.signature)),
  );
  const incidents = incidentsByStreak(streaks, watches);
  const states = related.map((each) =>
    [each.first.pipeline.id, each.fix?.pipeline.id, incidents.get(each)?.[0]?.iid].join(),
  );
  return [...new Set(states)].join(' ');
}
