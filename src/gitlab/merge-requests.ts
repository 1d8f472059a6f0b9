import { z } from 'zod';
import { type MergeRequestRef, type Reverted, undoneIn } from '../model/change.js';
import { userSchema } from './accounts.js';
import { type Api, PER_PAGE } from './api.js';
import type { Authorship } from './authorship.js';
import { unlessDenied } from './errors.js';
import { optional } from './issue-payloads.js';

export interface MergeRequestDraft {
  sourceBranch: string;
  targetBranch: string;
  title: string;
  description: string;
}

/** A commit that writes one file. */
export interface FileEdit {
  path: string;
  /** Null if there is no such file yet. */
  before: string | null;
  after: string;
  message: string;
}

const noteSchema = z
  .object({ id: z.int(), body: z.string().nullish(), author: userSchema.nullish() })
  .transform(({ id, body, author }) => ({ id, body: body ?? '', author: author ?? null }));

export type MergeRequestNote = z.output<typeof noteSchema>;

const text = optional(z.string());
const signedCommit = z.object({ title: text, message: text, author_name: text, author_email: text });
const ownAccount = z.object({ name: text, email: text, commit_email: text });
const pushEvent = z.object({
  author_id: optional(z.int()),
  push_data: optional(z.object({ action: text, ref_type: text, ref: text })),
});

/** The notes of merge requests, and what it takes to open one. */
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

  /** The id of the user who made the branch, if that is among the project's latest pushes and the token may list them. */
  async branchCreator(projectId: number, branch: string): Promise<number | null> {
    const reply = this.api.get(`projects/${projectId}/events`, { action: 'pushed', per_page: PER_PAGE });
    const events = await unlessDenied(this.api.readList(pushEvent, 'event', reply));
    const latest = events?.find(({ push_data: push }) => push?.ref === branch && push.ref_type === 'branch');
    return latest?.push_data?.action === 'created' ? latest.author_id : null;
  }

  /** Whether the token's user wrote a commit, or null if GitLab does not say; and what its message says that it undoes. */
  async commitOrigin(projectId: number, sha: string): Promise<{ isOwn: boolean | null; undoes: Reverted | null }> {
    const [commit, me] = await Promise.all([
      this.api.read(signedCommit, 'commit', this.api.rest.Commits.show(projectId, sha)),
      this.api.read(ownAccount, 'user', this.api.get('user')),
    ]);
    const comparable = [
      [commit.author_email, me.commit_email],
      [commit.author_email, me.email],
      [commit.author_name, me.name],
    ].filter((pair) => pair.every(Boolean));
    return {
      isOwn: comparable.length > 0 ? comparable.some(([author, own]) => author === own) : null,
      undoes: undoneIn(this.api.redact(commit.title ?? ''), commit.message ?? ''),
    };
  }

  async createBranch(projectId: number, branch: string, ref: string): Promise<void> {
    await this.api.rest.requester.post(`projects/${projectId}/repository/branches`, { body: { branch, ref } });
  }

  async deleteBranch(projectId: number, branch: string): Promise<void> {
    await this.api.rest.requester.delete(`projects/${projectId}/repository/branches/${encodeURIComponent(branch)}`);
  }

  /** Returns the new commit's id. */
  async revertCommit(projectId: number, sha: string, branch: string): Promise<string | null> {
    const path = `projects/${projectId}/repository/commits/${sha}/revert`;
    const { body } = await this.api.rest.requester.post(path, { body: { branch } });
    return z.object({ id: z.string() }).safeParse(body).data?.id ?? null;
  }

  /** Returns the new commit's id. */
  async commitFile(
    projectId: number,
    branch: string,
    { path, before, after, message }: FileEdit,
  ): Promise<string | null> {
    const actions = [{ action: before === null ? 'create' : 'update', file_path: path, content: after }];
    const { body } = await this.api.rest.requester.post(`projects/${projectId}/repository/commits`, {
      body: { branch, commit_message: message, actions },
    });
    return z.object({ id: z.string() }).safeParse(body).data?.id ?? null;
  }

  async create(projectId: number, { sourceBranch, targetBranch, ...text }: MergeRequestDraft): Promise<void> {
    const body = { ...text, source_branch: sourceBranch, target_branch: targetBranch, remove_source_branch: true };
    await this.api.rest.requester.post(`projects/${projectId}/merge_requests`, { body });
  }
}

function notesOf({ projectId, iid }: MergeRequestRef): string {
  return `projects/${projectId}/merge_requests/${iid}/notes`;
}
