import { z } from 'zod';
import type { MergeRequestRef } from '../model/change.js';
import { userSchema } from './accounts.js';
import type { Api } from './api.js';
import type { Authorship } from './authorship.js';

export interface MergeRequestDraft {
  sourceBranch: string;
  targetBranch: string;
  title: string;
  description: string;
}

const noteSchema = z
  .object({ id: z.int(), body: z.string().nullish(), author: userSchema.nullish() })
  .transform(({ id, body, author }) => ({ id, body: body ?? '', author: author ?? null }));

export type MergeRequestNote = z.output<typeof noteSchema>;

/** The notes of merge requests, and the writes that it takes to open a revert. */
export class MergeRequests {
  constructor(
    private readonly api: Api,
    private readonly authorship: Authorship,
  ) {}

  /** Oldest first. */
  async notes(ref: MergeRequestRef): Promise<MergeRequestNote[]> {
    const notes: MergeRequestNote[] = [];
    for await (const note of this.api.pages(noteSchema, 'note', notesOf(ref), { sort: 'asc' }))
      notes.push({
        ...note,
        author: await this.authorship.authorOf({ ...ref, noteId: note.id }, note.author, note.body),
      });
    return notes;
  }

  /** A plain note, which unlike a thread cannot block the merge. Without an id it is new. */
  async saveNote(ref: MergeRequestRef, noteId: number | null, body: string): Promise<void> {
    const create = (): Promise<MergeRequestNote> =>
      this.api.read(
        noteSchema,
        'note',
        this.api.rest.requester.post(notesOf(ref), { body: { body } }).then((reply) => reply.body),
      );
    if (noteId === null) await this.authorship.post(create, ({ id }) => ({ ...ref, noteId: id }));
    else await this.api.rest.requester.put(`${notesOf(ref)}/${noteId}`, { body: { body } });
  }

  async deleteNote(ref: MergeRequestRef, noteId: number): Promise<void> {
    await this.api.rest.requester.delete(`${notesOf(ref)}/${noteId}`);
  }

  async createBranch(projectId: number, branch: string, ref: string): Promise<void> {
    await this.api.rest.requester.post(`projects/${projectId}/repository/branches`, { body: { branch, ref } });
  }

  async deleteBranch(projectId: number, branch: string): Promise<void> {
    await this.api.rest.requester.delete(`projects/${projectId}/repository/branches/${encodeURIComponent(branch)}`);
  }

  async revertCommit(projectId: number, sha: string, branch: string): Promise<void> {
    await this.api.rest.requester.post(`projects/${projectId}/repository/commits/${sha}/revert`, { body: { branch } });
  }

  async create(projectId: number, { sourceBranch, targetBranch, ...text }: MergeRequestDraft): Promise<void> {
    const body = { ...text, source_branch: sourceBranch, target_branch: targetBranch, remove_source_branch: true };
    await this.api.rest.requester.post(`projects/${projectId}/merge_requests`, { body });
  }
}

function notesOf({ projectId, iid }: MergeRequestRef): string {
  return `projects/${projectId}/merge_requests/${iid}/notes`;
}
