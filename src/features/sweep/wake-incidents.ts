import type { Branch } from '../../breaks/timeline/branch-pipeline.js';
import { isUnavailable } from '../../gitlab/errors.js';
import { isGuarded } from '../../incidents/selection.js';
import type { PipelineRef } from '../../model/pipeline.js';
import type { Task } from '../../model/task.js';
import type { Context } from '../context.js';

/** The incidents that were made from this pipeline, and a look at its branch and those that it `touches` from below. */
export async function tasksForPipeline(
  context: Context,
  pipeline: PipelineRef & { ref?: string },
  touches: Branch[],
): Promise<Task[]> {
  const incidents = await context.store.incidentPipelines.incidentsOf(pipeline);
  const own = pipeline.ref ? [{ projectId: pipeline.projectId, ref: pipeline.ref }] : [];
  const { projectId, pipelineId, ref } = pipeline;
  const noted = ref !== undefined && context.config.mergeRequestNotes.enabled;
  return [
    ...(noted ? [{ kind: 'merge-request-pipeline', projectId, pipelineId } as const] : []),
    ...incidents.map((incident): Task => ({ kind: 'incident', ...incident })),
    ...(await tasksForBranches(context, [...own, ...touches])),
  ];
}

/** Only a branch that is guarded, that an incident waits on, or whose red hours are counted, is worth a call. */
export async function tasksForBranches(context: Context, branches: Branch[]): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const branch of branches) {
    // If its project cannot be looked up, its own task is the one to wait for that.
    const wanted = await isFollowed(context, branch).catch((error) => isUnavailable(error) || Promise.reject(error));
    if (wanted) tasks.push({ kind: 'branches', ...branch });
  }
  return tasks;
}

async function isFollowed({ scope, config, store }: Context, branch: Branch): Promise<boolean> {
  const guarded = await scope.find(branch.projectId, config.openIncidents);
  return (
    (guarded && isGuarded(config, guarded, branch.ref)) ||
    (await scope.find(branch.projectId, config.history))?.defaultBranch === branch.ref ||
    (await store.incidentPipelines.isWatched(branch)) ||
    (await store.waitingMergeRequests.on(branch)).length > 0
  );
}
