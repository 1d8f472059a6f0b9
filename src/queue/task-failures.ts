import type { Context } from '../features/context.js';
import { GitLabError, MissingHomeError } from '../gitlab/errors.js';
import { messageOf } from '../model/errors.js';
import { DAY, HOUR, type Instant, MINUTE, SECOND } from '../model/time.js';
import type { Lease } from './queue.js';

const FIRST_BACK_OFF = 2 * SECOND;
const LONGEST_BACK_OFF = MINUTE;
/** About three minutes of trying. */
export const SET_ASIDE_AFTER = 8;
/** A sweep that succeeds cuts this short. */
const SET_ASIDE_FOR = HOUR;
const DELETED_INCIDENT_MEMORY = 7 * DAY;
const EVERY_TASK = '*';

/** Says what went wrong, once if it lasts, and returns when to try the task again. */
export async function noteFailure({ store, log, now }: Context, lease: Lease, error: unknown): Promise<Instant> {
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

export async function noteSuccess({ store, log }: Context, lease: Lease): Promise<void> {
  if (lease.failures < SET_ASIDE_AFTER) return;
  await store.problems.clear('task', lease.key);
  log.info(`Succeeded after ${lease.failures} failures.`);
}

/** For a sweep that has reached GitLab: notes the projects that have moved or gone, and forgets what is over. */
export async function reviewProblems({ store, scope, log, now }: Context): Promise<void> {
  const home = { entry: scope.homeEntry, kind: 'project', project: await scope.home() } as const;
  const astray = new Map<string, string>();
  for (const watched of [...(await scope.watched()), home]) {
    const { entry } = watched;
    const variable = watched === home ? 'RCA_PROJECT' : 'RCA_WATCH';
    if (watched.kind === 'missing') {
      astray.set(entry, `${variable}: GitLab has no project or group ${entry} that GITLAB_TOKEN can see.`);
      continue;
    }
    const path = watched.kind === 'project' ? watched.project.path : watched.path;
    if (!/^\d+$/.test(entry) && path.toLowerCase() !== entry.toLowerCase()) {
      astray.set(entry, `${variable}: ${entry} has moved to ${path}. The bot follows it while GitLab redirects.`);
    }
  }
  for (const [entry, message] of astray) {
    if (await store.problems.note('project', entry, message)) log.warn(message);
  }
  await store.problems.forget('project', (entry) => !astray.has(entry));
  await store.problems.forget('incident', (_incident, since) => since < now() - DELETED_INCIDENT_MEMORY);
  await store.problems.clear('token', EVERY_TASK);
}

/** A cause that fails every task alike deserves one line, not one each. */
function commonCause(error: unknown): 'token' | 'project' | null {
  if (error instanceof MissingHomeError) return 'project';
  return error instanceof GitLabError && error.status === 401 ? 'token' : null;
}
