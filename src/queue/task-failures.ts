import { GitLabError, MissingHomeError } from '../gitlab/errors.js';
import { messageOf } from '../model/errors.js';
import type { Clock } from '../model/time.js';
import { HOUR, type Instant, MINUTE, SECOND } from '../model/time.js';
import type { Problems } from '../store/problems.js';
import type { Logger } from '../telemetry/logger.js';
import type { Lease, Queue } from './queue.js';

const FIRST_BACK_OFF = 2 * SECOND;
const LONGEST_BACK_OFF = MINUTE;
/** About three minutes of trying. */
export const SET_ASIDE_AFTER = 8;
/** A sweep that succeeds cuts this short. */
const SET_ASIDE_FOR = HOUR;
export const EVERY_TASK = '*';

export interface QueueServices {
  store: { queue: Queue; problems: Problems };
  log: Logger;
  now: Clock;
}

/** Says what went wrong, once if it lasts, and returns when to try the task again. */
export async function noteFailure({ store, log, now }: QueueServices, lease: Lease, error: unknown): Promise<Instant> {
  const message = messageOf(error);
  const failures = lease.failures + 1;
  const lasting = failures >= SET_ASIDE_AFTER;
  // The sweep is never set aside: it is what notices that GitLab is back.
  const setAside = lasting && lease.task.kind !== 'sweep';
  const delay = setAside ? SET_ASIDE_FOR : Math.min(FIRST_BACK_OFF * 2 ** lease.failures, LONGEST_BACK_OFF);

  const isNewlyLasting = lasting && (await store.problems.note('task', lease.key, message));
  const common = commonCause(error);
  if (common) {
    if (await store.problems.note(common, EVERY_TASK, message)) log.error(message);
  } else if (!lasting) {
    log.error({ failures, retryInSeconds: delay / SECOND }, message);
  } else if (isNewlyLasting) {
    log.error({ failures }, `${setAside ? 'Set aside until the next sweep' : 'Trying again every minute'}: ${message}`);
  }
  return now() + delay;
}

export async function noteSuccess({ store, log }: QueueServices, lease: Lease): Promise<void> {
  if (lease.failures < SET_ASIDE_AFTER) return;
  await store.problems.clear('task', lease.key);
  log.info(`Succeeded after ${lease.failures} failures.`);
}

/** A cause that fails every task alike deserves one line, not one each. */
function commonCause(error: unknown): 'token' | 'project' | null {
  if (error instanceof MissingHomeError) return 'project';
  return error instanceof GitLabError && error.status === 401 ? 'token' : null;
}
