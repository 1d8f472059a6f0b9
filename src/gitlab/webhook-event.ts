import { z } from 'zod';
import { readMarker } from '../model/marker.js';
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
    object_attributes: z.object({ note: z.string().nullish(), internal: z.boolean().nullish() }),
    issue: z.object({ iid: id, type }),
  }),
  z.object({ object_kind: z.literal('pipeline'), project, object_attributes: z.object({ id }) }),
  z.object({
    object_kind: z.literal('build'),
    project_id: id,
    pipeline_id: id,
    build_status: z.enum(['failed', 'success']),
  }),
]);

/** What a webhook asks the bot to look at, or null for an event of no interest. */
export function taskForEvent(payload: unknown, issueTypes: readonly string[]): Task | null {
  const event = eventSchema.safeParse(payload).data;
  if (!event) return null;

  const incident = (projectId: number, issue: { iid: number; type?: string | null }): Task | null =>
    !issue.type || issueTypes.includes(issue.type.toLowerCase())
      ? { kind: 'incident', projectId, iid: issue.iid }
      : null;

  switch (event.object_kind) {
    case 'pipeline':
      return { kind: 'pipeline', projectId: event.project.id, pipelineId: event.object_attributes.id };
    case 'build':
      return { kind: 'pipeline', projectId: event.project_id, pipelineId: event.pipeline_id };
    case 'note': {
      const { note, internal } = event.object_attributes;
      return internal || readMarker(note ?? '') ? null : incident(event.project.id, event.issue);
    }
    default:
      return incident(event.project.id, event.object_attributes);
  }
}
