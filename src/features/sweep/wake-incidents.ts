import type { PipelineRef } from '../../model/pipeline.js';
import type { Task } from '../../model/task.js';
import type { Context, Outcome } from '../context.js';
import { guardedBranches, guardedProjects } from '../open-incident/open-incidents.js';

type ChangedPipeline = PipelineRef & { ref?: string };

/** The incidents that were made from this pipeline or wait on its branch, and the check for a new one. */
export async function tasksForPipeline(context: Context, pipeline: ChangedPipeline): Promise<Task[]> {
  const incidents = await context.store.incidentPipelines.incidentsOf(pipeline);
  const project = (await guardedProjects(context)).find(({ id }) => id === pipeline.projectId);
  const guarded = project && guardedBranches(context, project).includes(pipeline.ref ?? '');
  return [
    ...incidents.map((incident): Task => ({ kind: 'incident', ...incident })),
    ...(guarded ? [{ kind: 'branches', projectId: project.id } as const] : []),
  ];
}

export async function wakeIncidents(context: Context, pipeline: ChangedPipeline): Promise<Outcome> {
  const tasks = await tasksForPipeline(context, pipeline);
  for (const task of tasks) await context.store.queue.enqueue(task, 'prompt');
  return { queuedMore: tasks.length > 0 };
}
