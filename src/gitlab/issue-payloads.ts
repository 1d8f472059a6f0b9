import { z } from 'zod';
import type { Discussion, Issue, LabelEvent, User } from '../model/incident.js';
import type { Redacted } from '../model/redacted.js';
import { userSchema } from './accounts.js';

const NOBODY: User = { id: 0, username: 'ghost', bot: true };

export const instant = z
  .string()
  .transform((text) => Date.parse(text))
  .pipe(z.number({ error: 'expected a date' }));

const issuePayload = z.object({
  iid: z.int(),
  type: z.string().nullish(),
  issue_type: z.string().nullish(),
  title: z.string(),
  description: z.string().nullish(),
  web_url: z.string(),
  state: z.string(),
  labels: z.array(z.string()).default([]),
  confidential: z.boolean().nullish(),
  author: userSchema.nullish(),
  assignees: z.array(userSchema).nullish(),
  created_at: instant,
  updated_at: instant.nullish(),
  closed_at: instant.nullish(),
  closed_by: userSchema.nullish(),
  moved_to_id: z.int().nullish(),
  user_notes_count: z.int().nullish(),
  _links: z.object({ closed_as_duplicate_of: z.string().nullish() }).nullish(),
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
    assignees: issue.assignees ?? [],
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
  body: z.string().nullish(),
  author: userSchema.nullish(),
  created_at: instant,
  system: z.boolean().nullish(),
  internal: z.boolean().nullish(),
  confidential: z.boolean().nullish(),
  resolved: z.boolean().nullish(),
});

export const discussionSchema: z.ZodType<Discussion> = z
  .object({ id: z.string(), resolved: z.boolean().nullish(), notes: z.array(notePayload) })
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
    action: z.string(),
    created_at: instant,
    user: userSchema.nullish(),
    label: z.object({ name: z.string() }).nullish(),
  })
  .transform((event) => ({
    label: event.label?.name ?? '',
    added: event.action === 'add',
    by: event.user ?? null,
    at: event.created_at,
  }));
