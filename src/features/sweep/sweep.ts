import { z } from 'zod';
import { DEFAULT_CHAT_VARIABLES } from '../../config/chat-settings.js';
import type { IssueQuery } from '../../gitlab/issues.js';
import { renewAssociations } from '../../history/associations/renew.js';
import { COMMAND_LIFETIME } from '../../incidents/commands.js';
import { ourIssues } from '../../incidents/gather/our-issues.js';
import { checkFollowUps } from '../../incidents/gather/read-follow-ups.js';
import { hasRcaLabel, isMasterBroken } from '../../incidents/selection.js';
import { readMarker } from '../../markdown/marker.js';
import type { Issue } from '../../model/incident.js';
import { type Outcome, type Task, taskKey } from '../../model/task.js';
import { DAY, type Instant, MINUTE } from '../../model/time.js';
import { weekBefore, weekOf } from '../../reports/week.js';
import type { Context } from '../context.js';
import { reviewProblems } from './review-problems.js';
import { sweepPipelines } from './sweep-pipelines.js';

const CURSOR = 'sweep';
const cursorSchema = z.object({ fingerprint: z.string(), at: z.number() });

// Covers clock skew, and comments, which touch an issue at most once a minute.
const OVERLAP = 5 * MINUTE;
// Only its discussions say whether a dormant incident holds a thread, and a tracker may have thousands.
const DORMANT_LIMIT = 100;
const PIPELINE_MEMORY = 30 * DAY;
const THREAD_MEMORY = 30 * DAY;
// Anything older is for `backfill`.
const FIRST_PIPELINE_WINDOW = DAY;

type IncidentTask = Extract<Task, { kind: 'incident' }>;

/** Finds what lost webhooks would have reported. Reminders that are due are in the queue already. */
export async function sweep(context: Context): Promise<Outcome> {
  const { store, config, fingerprint } = context;
  const startedAt = context.now();
  const cursor = await store.checkpoints.get(CURSOR, cursorSchema);
  // A cursor in the future is from a clock that ran ahead, whose sweeps have missed what they asked for.
  const holds = cursor?.fingerprint === fingerprint && cursor.at <= startedAt + MINUTE;
  const since = holds ? cursor.at - OVERLAP : null;
  const horizon = startedAt - config.incidents.maxAgeDays * DAY;

  // New settings may have narrowed what can be read. The full pass links the pipelines anew.
  await store.incidentPipelines.forgetBefore(
    since === null && cursor ? Number.MAX_SAFE_INTEGER : startedAt - PIPELINE_MEMORY,
  );
  await store.branches.forgetBefore(startedAt - Math.max(PIPELINE_MEMORY, config.history.retentionDays * DAY));
  await store.investigations.forgetOrphans();
  await store.breaks.endForgotten(startedAt);
  await store.waitingMergeRequests.forgetBefore(startedAt - PIPELINE_MEMORY);
  await store.logReadings.forgetBefore(startedAt - PIPELINE_MEMORY);
  // Past the horizon, a deleted thread is not replaced.
  await store.botMemory.forgetThreadsClosedBefore(Math.min(horizon, startedAt - THREAD_MEMORY));
  // Before the incidents are queued, so that the first threads after a change of rules find their known issues.
  if (since === null && config.history.enabled) await renewAssociations(context);
  const found = [
    ...(since === null
      ? [...(await eligibleIncidents(context, horizon)), ...(await summariesOwedToChat(context))]
      : await findIncidents(context, { updatedAfter: since })),
    ...(await commandsOnTestIssues(context, since ?? startedAt - COMMAND_LIFETIME)),
    ...(await sweepPipelines(context, since ?? Math.min(cursor?.at ?? startedAt, startedAt - FIRST_PIPELINE_WINDOW))),
  ];

  // Queued before the cursor moves, so that a crash in between loses nothing.
  const distinct = new Map(found.map((task) => [taskKey(task), task]));
  await Promise.all([...distinct.values()].map((task) => store.queue.enqueue(task, 'routine')));
  if (config.history.enabled) await store.queue.enqueue({ kind: 'upkeep' }, 'background');
  await reviewProblems(context);
  await store.queue.retryFailed();
  await store.checkpoints.set(CURSOR, { fingerprint, at: startedAt });
  await checkFollowUps(context);
  return { queuedMore: true };
}

export async function lastSweepAt({ store }: Context): Promise<Instant | null> {
  return (await store.checkpoints.get(CURSOR, cursorSchema))?.at ?? null;
}

/** With no cursor: the recent incidents, and the older ones that may hold a thread. */
async function eligibleIncidents(context: Context, horizon: Instant): Promise<Task[]> {
  const mayHoldThread = (issue: Issue): boolean => issue.commentCount !== 0;
  const dormant = { state: 'opened', createdBefore: horizon, newestChangeFirst: true } as const;
  return [
    ...(await findIncidents(
      context,
      { updatedAfter: horizon },
      (issue) => issue.createdAt >= horizon || mayHoldThread(issue),
    )),
    ...(await findIncidents(
      context,
      dormant,
      (issue) => mayHoldThread(issue) && !hasRcaLabel(issue, context.scheme),
      DORMANT_LIMIT,
    )),
  ];
}

/** The issue of a flaky test may hold a `quarantine` command. */
async function commandsOnTestIssues(context: Context, updatedAfter: Instant): Promise<Task[]> {
  const { gitlab, scope, store, config } = context;
  const known = new Set((await store.knownIssues.all()).map(({ issueUrl }) => issueUrl));
  if (known.size === 0 && !config.history.fileIssues.enabled) return [];
  const home = await scope.home();
  const tasks: Task[] = [];
  for await (const { iid, url, description, commentCount } of gitlab.issues.list(home.id, {
    type: 'issue',
    updatedAfter,
  }))
    if (commentCount !== 0 && (known.has(url) || readMarker(description)?.kind === 'cluster-issue'))
      tasks.push({ kind: 'quarantine-command', projectId: home.id, iid });
  return tasks;
}

/** With a cursor, these are in the queue already. */
async function summariesOwedToChat(context: Context): Promise<Task[]> {
  const { config, writer, now } = context;
  if (config.quiet || !DEFAULT_CHAT_VARIABLES.some((variable) => variable in writer.chatReadyAt)) return [];
  const week = weekBefore(weekOf(now(), config.timezone), config.timezone);
  const summaries = await ourIssues(context, 'summary', { createdAfter: week.start });
  const isOwed = summaries.some(({ data }) => data.week === week.id && data.owesChat);
  return isOwed ? [{ kind: 'summary', week: week.id }] : [];
}

export async function findIncidents(
  { gitlab, scope, config }: Context,
  query: Omit<IssueQuery, 'type'>,
  wanted: (issue: Issue) => boolean = () => true,
  limit = Number.POSITIVE_INFINITY,
): Promise<IncidentTask[]> {
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const tasks: IncidentTask[] = [];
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
