import type { PipelineRef } from '../model/pipeline.js';
import type { Task } from '../model/task.js';
import type { Context, Outcome } from './context.js';

/** The incidents whose threads were made from this pipeline. */
export async function incidentsToWake({ store }: Context, pipeline: PipelineRef): Promise<Task[]> {
  const incidents = await store.incidentPipelines.incidentsOf(pipeline);
  return incidents.map((incident) => ({ kind: 'incident', ...incident }));
}

export async function wakeIncidents(context: Context, pipeline: PipelineRef): Promise<Outcome> {
  const tasks = await incidentsToWake(context, pipeline);
  for (const task of tasks) await context.store.queue.enqueue(task, 'prompt');
  return { queuedMore: tasks.length > 0 };
}
