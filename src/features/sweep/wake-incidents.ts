import { guardedBranches } from '../../incidents/selection.js';
import type { PipelineRef } from '../../model/pipeline.js';
import type { Task } from '../../model/task.js';
import type { Context } from '../context.js';

type ChangedPipeline = PipelineRef & { ref?: string };

/** The incidents that were made from this pipeline or wait on its branch, and the check for a new one. */
export async function tasksForPipeline(context: Context, pipeline: ChangedPipeline): Promise<Task[]> {
  const incidents = await context.store.incidentPipelines.incidentsOf(pipeline);
  const project = (await context.scope.projectsFor(context.config.openIncidents)).find(
    ({ id }) => id === pipeline.projectId,
  );
  const guarded = project && guardedBranches(context.config, project).includes(pipeline.ref ?? '');
  return [
    ...incidents.map((incident): Task => ({ kind: 'incident', ...incident })),
    ...(guarded ? [{ kind: 'branches', projectId: project.id } as const] : []),
  ];
}
