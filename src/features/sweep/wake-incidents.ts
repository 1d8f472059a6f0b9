import type { Branch } from '../../breaks/timeline/branch-pipeline.js';
import type { Config } from '../../config/schema.js';
import { isGuarded } from '../../incidents/selection.js';
import type { PipelineRef, Project } from '../../model/pipeline.js';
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
export async function tasksForBranches({ scope, config, store }: Context, branches: Branch[]): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const branch of branches) {
    const among = async (setting: Config['history' | 'openIncidents']): Promise<Project | undefined> =>
      (await scope.projectsFor(setting)).find(({ id }) => id === branch.projectId);
    const [guarded, recorded] = [await among(config.openIncidents), await among(config.history)];
    if (
      (guarded && isGuarded(config, guarded, branch.ref)) ||
      recorded?.defaultBranch === branch.ref ||
      (await store.incidentPipelines.isWatched(branch)) ||
      (await store.waitingMergeRequests.on(branch)).length > 0
    )
      tasks.push({ kind: 'branches', ...branch });
  }
  return tasks;
}
