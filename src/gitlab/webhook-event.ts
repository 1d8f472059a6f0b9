import { z } from 'zod';
import { readMarker } from '../markdown/marker.js';
import { isFinished } from '../model/pipeline.js';
import type { Task } from '../model/task.js';

const id = z.int().positive();
const project = z.object({ id });
// Absent before GitLab 17.2.
const type = z.string().nullish();

const eventSchema = z.discriminatedUnion('object_kind', [
  z.object({
    object_kind: z.enum(['issue', 'incident', 'work_item']),
    project,
    object_attributes: z.object({ iid: id, type }),
  }),
  z.object({
    object_kind: z.literal('note'),
    project,
    object_attributes: z.object({ note: z.string().nullish() }),
    issue: z.object({ iid: id, type }),
  }),
  z.object({
    object_kind: z.literal('pipeline'),
    project,
    object_attributes: z.object({ id, ref: z.string().optional(), status: z.string().nullish() }),
  }),
  z.object({
    object_kind: z.literal('build'),
    project_id: id,
    pipeline_id: id,
    ref: z.string().optional(),
    build_status: z.enum(['failed', 'success']),
  }),
]);

/** What a webhook asks the bot to look at: nothing, for an event of no interest. */
export function tasksForEvent(payload: unknown, issueTypes: readonly string[]): Task[] {
  const event = eventSchema.safeParse(payload).data;
  if (!event) return [];

  const incident = (projectId: number, issue: { iid: number; type?: string | null }): Task[] =>
    !issue.type || issueTypes.includes(issue.type.toLowerCase())
      ? [{ kind: 'incident', projectId, iid: issue.iid }]
      : [];

  switch (event.object_kind) {
    case 'pipeline': {
      const ref = { projectId: event.project.id, pipelineId: event.object_attributes.id };
      const finished = isFinished(event.object_attributes.status ?? 'failed');
      return [{ kind: 'pipeline', ...ref, ref: event.object_attributes.ref, finished }];
    }
    case 'build':
      return [{ kind: 'pipeline', projectId: event.project_id, pipelineId: event.pipeline_id, ref: event.ref }];
    case 'note': {
      const text = event.object_attributes.note ?? '';
      if (readMarker(text)) return [];
      const tasks = incident(event.project.id, event.issue);
      // A flaky test's own issue is no incident, and takes this one command.
      if (!/^\s*@\S+[\s:,]+quarantine\b/i.test(text)) return tasks;
      return [...tasks, { kind: 'quarantine-command', projectId: event.project.id, iid: event.issue.iid }];
    }
    default:
      return incident(event.project.id, event.object_attributes);
  }
}
