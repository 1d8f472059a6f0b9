import { z } from 'zod';
import { isDenied } from '../gitlab/errors.js';
import type { IssueQuery } from '../gitlab/issues.js';
import type { Issue } from '../model/incident.js';
import type { Task } from '../model/task.js';
import { DAY, type Instant, MINUTE } from '../model/time.js';
import { hasRcaLabel, isMasterBroken } from '../triage/selection.js';
import type { Context, Outcome } from './context.js';
import { incidentsToWake } from './wake-incidents.js';

const CURSOR = 'sweep';
const cursorSchema = z.object({ fingerprint: z.string(), at: z.number() });

// Covers clock skew, and comments, which touch an issue at most once a minute.
const OVERLAP = 5 * MINUTE;
// Only its discussions say whether a dormant incident holds a thread, and a tracker may have thousands.
const DORMANT_LIMIT = 100;
const PIPELINE_MEMORY = 30 * DAY;

/** Finds what lost webhooks would have reported. Reminders that are due are in the queue already. */
export async function sweep(context: Context): Promise<Outcome> {
  const { store, config, fingerprint } = context;
  const startedAt = context.now();
  const cursor = await store.checkpoints.get(CURSOR, cursorSchema);
  const since = cursor?.fingerprint === fingerprint ? cursor.at - OVERLAP : null;
  const horizon = startedAt - config.incidents.maxAgeDays * DAY;

  // New settings may have narrowed what can be read. The full pass links the pipelines anew.
  if (since === null && cursor) await store.incidentPipelines.forgetAll();
  await store.incidentPipelines.forgetBefore(startedAt - PIPELINE_MEMORY);
  const found = [
    ...(await changedIncidents(context, since ?? horizon, horizon)),
    ...(await (since === null ? dormantIncidents(context, horizon) : incidentsOfChangedPipelines(context, since))),
  ];

  // Queued before the cursor moves, so that a crash in between loses nothing.
  for (const task of found) await store.queue.enqueue(task, 'routine');
  await store.queue.retryFailed();
  await store.checkpoints.set(CURSOR, { fingerprint, at: startedAt });
  return { queuedMore: true };
}

async function changedIncidents(context: Context, since: Instant, horizon: Instant): Promise<Task[]> {
  const mayNeedWork = (issue: Issue): boolean => issue.createdAt >= horizon || issue.commentCount !== 0;
  return findIncidents(context, { updatedAfter: since }, mayNeedWork, Number.POSITIVE_INFINITY);
}

/** Old, open incidents that may hold a thread and still be owed a reminder. */
function dormantIncidents(context: Context, horizon: Instant): Promise<Task[]> {
  const mayBeOwed = (issue: Issue): boolean => issue.commentCount !== 0 && !hasRcaLabel(issue, context.scheme);
  const query = { state: 'opened', createdBefore: horizon, newestChangeFirst: true } as const;
  return findIncidents(context, query, mayBeOwed, DORMANT_LIMIT);
}

async function findIncidents(
  { gitlab, scope, config }: Context,
  query: Omit<IssueQuery, 'type'>,
  wanted: (issue: Issue) => boolean,
  limit: number,
): Promise<Task[]> {
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const tasks: Task[] = [];
  for (const type of config.incidents.types) {
    let listed = 0;
    for await (const issue of gitlab.issues.list(home.id, { ...query, type })) {
      if (isMasterBroken(issue, config.incidents, identity) && wanted(issue)) {
        tasks.push({ kind: 'incident', projectId: home.id, iid: issue.iid });
      }
      if (++listed >= limit) break;
    }
  }
  return tasks;
}

async function incidentsOfChangedPipelines(context: Context, since: Instant): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const projectId of await context.store.incidentPipelines.projectIds()) {
    try {
      for await (const pipelineId of context.gitlab.ci.changedPipelineIds(projectId, since)) {
        tasks.push(...(await incidentsToWake(context, { projectId, pipelineId })));
      }
    } catch (error) {
      if (!isDenied(error)) throw error;
    }
  }
  return tasks;
}
