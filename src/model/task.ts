import { z } from 'zod';

/** What to look at. Tasks hold ids only: webhook bodies carry CI variables. */
export const taskSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('incident'), projectId: z.int(), iid: z.int() }),
  z.object({ kind: z.literal('pipeline'), projectId: z.int(), pipelineId: z.int() }),
  z.object({ kind: z.literal('sweep') }),
  z.object({ kind: z.literal('summary'), week: z.string() }),
]);
export type Task = z.infer<typeof taskSchema>;
export type TaskKind = Task['kind'];
export const TASK_KINDS: readonly TaskKind[] = taskSchema.options.map((option) => option.shape.kind.value);

/** Tasks with the same key are the same work, and never run at the same time. */
export function taskKey(task: Task): string {
  switch (task.kind) {
    case 'incident':
      return `incident:${task.projectId}:${task.iid}`;
    case 'pipeline':
      return `pipeline:${task.projectId}:${task.pipelineId}`;
    case 'summary':
      return `summary:${task.week}`;
    case 'sweep':
      return 'sweep';
  }
}
