import { z } from 'zod';
import type { Account, Discussion, Issue, IssueRef, LabelEvent, Note, User } from '../model/incident.js';
import type { Instant } from '../model/time.js';
import type { Accounts } from './accounts.js';
import { type Api, PER_PAGE } from './api.js';
import { unlessDenied } from './errors.js';
import { discussionSchema, issueSchema, labelEventSchema } from './issue-payloads.js';

export interface NoteRef {
  discussionId: string;
  noteId: number;
}

export interface IssueQuery {
  type: string;
  state?: 'opened';
  author?: Account;
  createdAfter?: Instant;
  createdBefore?: Instant;
  updatedAfter?: Instant;
  /** The default is oldest first, in which new issues cannot shift the pages. */
  newestChangeFirst?: boolean;
}

export interface NewIssue {
  title: string;
  description: string;
  labels: string[];
  type?: 'incident';
  confidential?: boolean;
  /** A username. One that is no user's, such as a group's, is passed over. */
  assignee?: string;
}

export interface IssueChange {
  title?: string;
  description?: string;
  stateEvent?: 'close' | 'reopen';
  addLabels?: string;
}

const created = z.object({ id: z.int() });

function iso(instant: Instant | undefined): string | undefined {
  return instant === undefined ? undefined : new Date(instant).toISOString();
}

export class Issues {
  readonly #issue: z.ZodType<Issue>;

  constructor(
    private readonly api: Api,
    private readonly accounts: Accounts,
  ) {
    this.#issue = issueSchema(api.redact);
  }

  /** Spares the look-ups of users, so a bot among them is only recognised by its name. */
  async *list(projectId: number, query: IssueQuery): AsyncGenerator<Issue> {
    const issues = this.api.pages(this.#issue, 'issue', `projects/${projectId}/issues`, {
      issue_type: query.type,
      state: query.state,
      [typeof query.author === 'number' ? 'author_id' : 'author_username']: query.author,
      created_after: iso(query.createdAfter),
      created_before: iso(query.createdBefore),
      updated_after: iso(query.updatedAfter),
      order_by: query.newestChangeFirst ? 'updated_at' : 'created_at',
      sort: query.newestChangeFirst ? 'desc' : 'asc',
    });
    for await (const issue of issues) yield await this.#attributed(projectId, issue);
  }

  async show({ projectId, iid }: IssueRef): Promise<Issue> {
    const issue = await this.api.read(this.#issue, 'issue', this.api.rest.Issues.show(iid, { projectId }));
    return this.#attributed(projectId, issue);
  }

  async withBotFlags(issue: Issue): Promise<Issue> {
    const [author, closer, assignees] = await Promise.all([
      this.#flagged(issue.author),
      this.#flagged(issue.closed?.by ?? null),
      Promise.all(issue.assignees.map((user) => this.accounts.withBotFlag(user))),
    ]);
    return { ...issue, author, assignees, closed: issue.closed && { ...issue.closed, by: closer } };
  }

  async discussions({ projectId, iid }: IssueRef): Promise<Discussion[]> {
    const reply = this.api.rest.IssueDiscussions.all(projectId, iid, { perPage: PER_PAGE });
    const discussions = await this.api.readList(discussionSchema, 'discussion', reply);
    const authorOf = ({ id, author, body }: Note): Promise<User> =>
      this.accounts.authorship.authorOf({ projectId, iid, noteId: id }, author, body);
    const flagged = async (note: Note): Promise<Note> =>
      note.system ? note : { ...note, author: await this.accounts.withBotFlag(await authorOf(note)) };
    return Promise.all(
      discussions.map(async (each) => ({ ...each, notes: await Promise.all(each.notes.map(flagged)) })),
    );
  }

  async labelEvents({ projectId, iid }: IssueRef): Promise<LabelEvent[]> {
    const reply = this.api.rest.IssueLabelEvents.all(projectId, iid, { perPage: PER_PAGE });
    const events = await this.api.readList(labelEventSchema, 'label event', reply);
    return Promise.all(events.map(async (event) => ({ ...event, by: await this.#flagged(event.by) })));
  }

  async startDiscussion({ projectId, iid }: IssueRef, body: string): Promise<NoteRef> {
    const schema = z.object({ id: z.string(), notes: z.tuple([created], created) });
    const discussion = await this.accounts.authorship.post(
      () => this.api.read(schema, 'discussion', this.api.rest.IssueDiscussions.create(projectId, iid, body)),
      ({ notes }) => ({ projectId, iid, noteId: notes[0].id }),
    );
    return { discussionId: discussion.id, noteId: discussion.notes[0].id };
  }

  /** A discussion cannot be started as an internal one. The answer says whether GitLab made the note so. */
  postInternalNote({ projectId, iid }: IssueRef, body: string): Promise<{ id: number; internal: boolean }> {
    const path = `projects/${projectId}/issues/${iid}/notes`;
    const send = async (): Promise<unknown> =>
      (await this.api.rest.requester.post(path, { body: { body, internal: true } })).body;
    return this.accounts.authorship.post(
      () => this.api.read(created.extend({ internal: z.boolean().catch(false) }), 'note', send()),
      ({ id }) => ({ projectId, iid, noteId: id }),
    );
  }

  async editPlainNote({ projectId, iid }: IssueRef, noteId: number, body: string): Promise<void> {
    await this.api.rest.requester.put(`projects/${projectId}/issues/${iid}/notes/${noteId}`, { body: { body } });
  }

  async reply({ projectId, iid }: IssueRef, discussionId: string, body: string): Promise<NoteRef> {
    const note = await this.accounts.authorship.post(
      () => this.api.read(created, 'note', this.api.rest.IssueDiscussions.addNote(projectId, iid, discussionId, body)),
      ({ id }) => ({ projectId, iid, noteId: id }),
    );
    return { discussionId, noteId: note.id };
  }

  async editNote({ projectId, iid }: IssueRef, { discussionId, noteId }: NoteRef, body: string): Promise<void> {
    await this.api.rest.IssueDiscussions.editNote(projectId, iid, discussionId, noteId, { body });
  }

  async deleteNote({ projectId, iid }: IssueRef, { discussionId, noteId }: NoteRef): Promise<void> {
    await this.api.rest.IssueDiscussions.removeNote(projectId, iid, discussionId, noteId);
  }

  async delete({ projectId, iid }: IssueRef): Promise<void> {
    await this.api.rest.Issues.remove(projectId, iid);
  }

  async resolve({ projectId, iid }: IssueRef, discussionId: string): Promise<void> {
    const path = `projects/${projectId}/issues/${iid}/discussions/${encodeURIComponent(discussionId)}`;
    await this.api.rest.requester.put(path, { body: { resolved: true } });
  }

  async create(
    projectId: number,
    { title, description, labels, type, confidential, assignee }: NewIssue,
  ): Promise<Issue> {
    const users =
      assignee &&
      (await unlessDenied(this.api.readList(created, 'user', this.api.get('users', { username: assignee }))));
    const options = {
      description,
      assigneeIds: users ? users.map(({ id }) => id) : undefined,
      issueType: type,
      confidential,
      labels: labels.join(',') || undefined,
    };
    return this.accounts.authorship.post(
      () => this.api.read(this.#issue, 'issue', this.api.rest.Issues.create(projectId, title, options)),
      ({ iid }) => ({ projectId, iid }),
    );
  }

  async edit({ projectId, iid }: IssueRef, change: IssueChange): Promise<void> {
    await this.api.rest.Issues.edit(projectId, iid, change);
  }

  async #attributed(projectId: number, issue: Issue): Promise<Issue> {
    const { iid, author, description } = issue;
    return { ...issue, author: await this.accounts.authorship.authorOf({ projectId, iid }, author, description) };
  }

  async #flagged(user: User | null): Promise<User | null> {
    return user && this.accounts.withBotFlag(user);
  }
}
