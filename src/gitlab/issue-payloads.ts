import { z } from 'zod';
import type { Discussion, Issue, LabelEvent, User } from '../model/incident.js';
import type { Redacted } from '../model/redacted.js';
import { userSchema } from './accounts.js';

const NOBODY: User = { id: 0, username: 'ghost', bot: true };

export const instant = z
  .string()
  .transform((text) => Date.parse(text))
  .pipe(z.number({ error: 'expected a date' }));

/** An odd value costs this field, and not the whole reply. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> {
  return schema.nullable().catch(null);
}

/** An odd item costs that item. */
function listOf<Item>(schema: z.ZodType<Item>): z.ZodType<Item[]> {
  return optional(schema)
    .array()
    .catch([])
    .transform((items) => items.filter((item) => item !== null));
}

/** What cannot be read is taken to be private. */
const privacy = z.boolean().nullish().catch(true);

const issuePayload = z.object({
  iid: z.int(),
  type: optional(z.string()),
  issue_type: optional(z.string()),
  title: z.string().catch(''),
  description: optional(z.string()),
  web_url: z.string().catch(''),
  state: z.string(),
  labels: listOf(z.string()),
  confidential: privacy,
  author: optional(userSchema),
  assignees: listOf(userSchema),
  created_at: instant,
  updated_at: optional(instant),
  closed_at: optional(instant),
  closed_by: optional(userSchema),
  moved_to_id: optional(z.int()),
  user_notes_count: optional(z.int()),
  _links: optional(z.object({ closed_as_duplicate_of: z.string().nullish() })),
});

export function issueSchema(redact: (text: string) => Redacted): z.ZodType<Issue> {
  return issuePayload.transform((issue) => ({
    iid: issue.iid,
    type: (issue.issue_type ?? issue.type ?? 'issue').toLowerCase(),
    title: redact(issue.title),
    description: issue.description ?? '',
    url: issue.web_url,
    labels: issue.labels,
    confidential: issue.confidential ?? false,
    author: issue.author ?? null,
    assignees: issue.assignees,
    createdAt: issue.created_at,
    commentCount: issue.user_notes_count ?? null,
    closed:
      issue.state === 'closed'
        ? {
            // Imported issues can lack the time.
            at: issue.closed_at ?? issue.updated_at ?? issue.created_at,
            by: issue.closed_by ?? null,
            superseded: Boolean(issue.moved_to_id ?? issue._links?.closed_as_duplicate_of),
          }
        : null,
  }));
}

const notePayload = z.object({
  id: z.int(),
  body: optional(z.string()),
  author: optional(userSchema),
  created_at: instant,
  system: optional(z.boolean()),
  internal: privacy,
  confidential: privacy,
  resolved: optional(z.boolean()),
});

export const discussionSchema: z.ZodType<Discussion> = z
  .object({ id: z.string(), resolved: optional(z.boolean()), notes: z.array(notePayload) })
  .transform(({ id, resolved, notes }) => ({
    id,
    resolved: resolved ?? notes[0]?.resolved ?? false,
    notes: notes.map((note) => ({
      id: note.id,
      body: note.body ?? '',
      author: note.author ?? NOBODY,
      createdAt: note.created_at,
      system: note.system ?? false,
      internal: Boolean(note.internal || note.confidential),
    })),
  }));

export const labelEventSchema: z.ZodType<LabelEvent> = z
  .object({
    action: z.string().catch(''),
    created_at: instant,
    user: optional(userSchema),
    label: optional(z.object({ name: z.string() })),
  })
  .transform((event) => ({
    label: event.label?.name ?? '',
    added: event.action === 'add',
    by: event.user ?? null,
    at: event.created_at,
  }));
