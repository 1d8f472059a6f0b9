import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { RECENT } from '../../breaks/timeline/streaks.js';
import { isDenied, isUnavailable } from '../../gitlab/errors.js';
import { belongsInHistory } from '../../history/ingest.js';
import { messageOf } from '../../model/errors.js';
import type { Pipeline } from '../../model/pipeline.js';
import type { Task } from '../../model/task.js';
import type { Instant } from '../../model/time.js';
import type { Context } from '../context.js';
import { tasksForBranches, tasksForPipeline } from './wake-incidents.js';

const behindSchema = z.record(z.string(), z.number());
/** The projects that GitLab failed to list, each with the time from which its changes are still owed. */
const BEHIND = 'sweep-behind';
/** Before an entry of `RCA_WATCH` that could not be looked up, and so has no id. */
const ENTRY = 'watched ';

/** Queues the changed pipelines for the history, and returns what else they concern. One project's trouble stays its own. */
export async function sweepPipelines(context: Context, since: Instant): Promise<Task[]> {
  const { scope, config, store, log, now } = context;
  const wasBehind = (await store.checkpoints.get(BEHIND, behindSchema)) ?? {};
  const behind: Record<string, Instant> = {};
  const fallBehind = async (name: string | number, error: unknown, from = since): Promise<void> => {
    behind[name] = Math.min(from, wasBehind[name] ?? from);
    if (await store.problems.note('task', `sweep:${name}`, messageOf(error))) log.error(messageOf(error));
  };

  const groups = config.history.groups || config.openIncidents.groups;
  const surveys = await Promise.all(
    [config.history, config.openIncidents, { ...config.mergeRequestNotes, groups }].map((each) => scope.survey(each)),
  );
  const [recorded = [], guarded = [], noted = []] = surveys.map(({ projects }) => projects.map(({ id }) => id));
  for (const [entry, error] of surveys.flatMap(({ failures }) => [...failures])) await fallBehind(ENTRY + entry, error);
  // Which projects an entry stood for is not recorded, so when it is back, all are listed from its time.
  const isBack = Object.entries(wasBehind).filter(([name]) => name.startsWith(ENTRY) && !(name in behind));
  const owedSince = Math.min(since, ...isBack.map(([, from]) => from));
  for (const [name] of isBack) await store.problems.clear('task', `sweep:${name}`);

  await context.reads.outdate();
  const tasks = await tasksForBranches(context, await store.branches.noteRunning(now() - RECENT));
  for (const projectId of new Set([
    ...recorded,
    ...guarded,
    ...noted,
    ...(await store.incidentPipelines.projectIds()),
  ])) {
    const from = Math.min(owedSince, wasBehind[projectId] ?? since);
    try {
      for await (const pipeline of context.gitlab.ci.changedPipelines(projectId, from)) {
        await context.reads.outdate();
        if (recorded.includes(projectId)) await queueIngestion(context, projectId, pipeline);
        const touches = await store.branches.noteEvent(pipeline.id, { onlyTriggered: true });
        tasks.push(
          ...(await tasksForPipeline(context, { projectId, pipelineId: pipeline.id, ref: pipeline.ref }, touches)),
        );
      }
      if (projectId in wasBehind) await store.problems.clear('task', `sweep:${projectId}`);
    } catch (error) {
      if (isDenied(error)) continue;
      if (!isUnavailable(error)) throw error;
      await fallBehind(projectId, error, from);
    }
  }
  if (!isDeepStrictEqual(behind, wasBehind)) await store.checkpoints.set(BEHIND, behind);
  return tasks;
}

/** Queues a pipeline from a listing, unless it is unchanged since it was ingested. Returns whether it did. */
export async function queueIngestion(context: Context, projectId: number, pipeline: Pipeline): Promise<boolean> {
  const ref = { projectId, pipelineId: pipeline.id };
  const due =
    belongsInHistory(context, pipeline) && pipeline.updatedAt !== (await context.store.pipelines.updatedAt(ref));
  if (due) await context.store.queue.enqueue({ kind: 'ingest', ...ref }, 'background');
  return due;
}
