import { z } from 'zod';
import type { Instant } from './time.js';

/** What to look at. Tasks hold ids only: webhook bodies carry CI variables. */
export const taskSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('incident'), projectId: z.int(), iid: z.int() }),
  z.object({
    kind: z.literal('pipeline'),
    projectId: z.int(),
    pipelineId: z.int(),
    ref: z.string().optional(),
    finished: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('branches'), projectId: z.int(), ref: z.string().optional() }),
  z.object({ kind: z.literal('open-incidents') }),
  z.object({ kind: z.literal('merge-request-pipeline'), projectId: z.int(), pipelineId: z.int() }),
  z.object({ kind: z.literal('merge-request'), projectId: z.int(), iid: z.int() }),
  z.object({ kind: z.literal('ingest'), projectId: z.int(), pipelineId: z.int() }),
  z.object({ kind: z.literal('record'), projectId: z.int(), iid: z.int() }),
  z.object({ kind: z.literal('quarantine-command'), projectId: z.int(), iid: z.int() }),
  z.object({ kind: z.literal('quarantine'), projectId: z.int() }),
  z.object({ kind: z.literal('digest') }),
  z.object({ kind: z.literal('upkeep') }),
  z.object({ kind: z.literal('sweep') }),
  z.object({ kind: z.literal('summary'), week: z.string() }),
]);
export type Task = z.infer<typeof taskSchema>;
export type TaskKind = Task['kind'];
export const TASK_KINDS: readonly TaskKind[] = taskSchema.options.map((option) => option.shape.kind.value);

/** Work for the history, which waits while anything else is due and never takes every worker. */
export const BACKGROUND_KINDS: readonly TaskKind[] = ['ingest', 'record', 'quarantine', 'upkeep'];

/** Tasks with the same key are the same work, and never run at the same time. */
export function taskKey(task: Task): string {
  if ('iid' in task) return `${task.kind}:${task.projectId}:${task.iid}`;
  if ('pipelineId' in task)
    return `${task.kind}:${task.projectId}:${task.pipelineId}${'finished' in task && task.finished ? ':finished' : ''}`;
  if ('projectId' in task) return `${task.kind}:${task.projectId}${'ref' in task && task.ref ? `:${task.ref}` : ''}`;
  return 'week' in task ? `${task.kind}:${task.week}` : task.kind;
}

export interface Outcome {
  lookAgainAt?: Instant | null;
  /** Queued before the task counts as done. */
  next?: Task[];
  /** Whose breaks, or the incidents about them, may have changed. */
  branches?: { projectId: number; ref: string }[];
  /** It has queued others itself, which a one-off command should wait for. */
  queuedMore?: boolean;
}
