import { errorIn } from '../../logs/failures/test-error.js';
import { reasonCluster } from '../../logs/reason-cluster.js';
import type { IssueRef } from '../../model/incident.js';
import type { Redacted } from '../../model/redacted.js';
import { HOUR } from '../../model/time.js';
import type { Failure } from '../../pipelines/record.js';
import { VARYING_VALUES } from '../../quarantine/same-error.js';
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

const isReported = ({ test, wordedByLog }: Failure): boolean => Boolean(test?.inReport && !wordedByLog);

/** A report and a log word one error differently, so each is compared with its like. Where both can be, both must agree. */
function hasSameError(a: Failure, b: Failure): boolean {
  const [one, other] = [a.logged?.cluster, b.logged?.cluster];
  // A log's cluster leaves out the value that a test received, and its message has it.
  const [said, saidToo] = [a, b].map(({ logged }) => logged?.message && reasonCluster(logged.message)?.id);
  const inLogs = a.test && one && other ? one === other && (!said || !saidToo || said === saidToo) : null;
  return isReported(a) === isReported(b) ? a.error === b.error && inLogs !== false : (inLogs ?? a.error === b.error);
}

/** The target's breaks in which every failure of this one occurs too, in the same job and with the same error. Newest first. */
export function sameOnTarget(own: Streak, target: Streak[]): Streak[] {
  const isSame = (a: Occurrence, b: Occurrence): boolean =>
    a.job === b.job &&
    hasSameError(a.failure, b.failure) &&
    (a.failure.signature === b.failure.signature || isSameUnderAnotherId(a, b));
  const holds = (each: Streak, seen: Occurrence): boolean => {
    const values = new Set(
      each.occurrences.filter((other) => isSame(seen, other)).map(({ failure }) => failure.values),
    );
    return values.has(seen.failure.values) || values.size >= VARYING_VALUES;
  };
  const all = own.occurrences.every((seen) => isSpecific(seen) && target.some((each) => holds(each, seen)));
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

/** A log that is sure of a passing trouble is enough. A less sure one needs the same trouble on a branch at that time. */
export function comesFromEnvironment(own: Streak, elsewhere: Streak[]): boolean {
  const cause = transientCause(own);
  const { verdict, ownServer } = own.first.attempt;
  // The change itself may have used the memory, hung the job, or broken the server that the job started.
  const mayBeOwn = verdict.category === 'process_killed' || verdict.family === 'timeout' || ownServer;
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
