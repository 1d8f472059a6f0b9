import { createHash } from 'node:crypto';
import { MINUTE } from '../model/time.js';
import { extractQuickActions, labelsIn, type QuickAction } from './quick-actions.js';
import { Refusal, type SimDiscussion, type SimIssue, type SimNote, type SimProject, type SimUser } from './records.js';
import type { Webhooks } from './webhooks.js';
import type { World } from './world.js';

const MAX_TEXT = 1_000_000;

export type IssueFields = Partial<
  Pick<SimIssue, 'type' | 'title' | 'description' | 'labels' | 'confidential' | 'assignees'>
>;

type Comment = { note: SimNote; discussion: SimDiscussion };

export interface CommentOptions {
  /** The discussion to reply in. */
  in?: SimDiscussion;
  internal?: boolean;
  system?: boolean;
}

/** Issues and their notes, as people and the API change them. Labels behave as on GitLab Free: scopes exclude nothing. */
export class Tracker {
  /** Every quick action that ran, so that a test can tell that none did. */
  readonly quickActionsRun: (QuickAction & { by: SimUser })[] = [];

  constructor(
    private readonly world: World,
    private readonly webhooks: Webhooks,
  ) {}

  open(project: SimProject, author: SimUser, { labels = [], description = '', ...fields }: IssueFields): SimIssue {
    const now = this.world.now();
    const iid = (project.issues.at(-1)?.iid ?? 0) + 1;
    const { text, actions } = this.#parse(description);
    const issue: SimIssue = {
      id: this.world.nextId(),
      iid,
      project,
      url: `${project.url}/-/issues/${iid}`,
      type: fields.type ?? 'issue',
      title: fields.title ?? '',
      description: text,
      labels: [],
      confidential: fields.confidential ?? false,
      author,
      assignees: fields.assignees ?? [],
      createdAt: now,
      updatedAt: now,
      closed: null,
      discussions: [],
      labelEvents: [],
    };
    project.issues.push(issue);
    for (const label of labels) this.#changeLabel(issue, author, label, 'add');
    this.#run(issue, author, actions);
    this.webhooks.issueEvent(issue, author, 'open');
    return issue;
  }

  edit(issue: SimIssue, user: SimUser, fields: Omit<IssueFields, 'labels'>): void {
    const { text, actions } = this.#parse(fields.description ?? issue.description);
    Object.assign(issue, fields, { description: text });
    this.#run(issue, user, actions);
    this.#changed(issue, user, 'update');
  }

  label(issue: SimIssue, user: SimUser, label: string): void {
    this.#changeLabel(issue, user, label, 'add');
    this.#changed(issue, user, 'update');
  }

  unlabel(issue: SimIssue, user: SimUser, label: string): void {
    this.#changeLabel(issue, user, label, 'remove');
    this.#changed(issue, user, 'update');
  }

  close(issue: SimIssue, user: SimUser, how: { duplicateOf?: SimIssue; movedToId?: number } = {}): void {
    if (issue.closed) return;
    issue.closed = { at: this.world.now(), by: user, ...how };
    if (how.duplicateOf)
      this.#addNote(issue, user, `marked this issue as a duplicate of #${how.duplicateOf.iid}`, { system: true });
    this.#changed(issue, user, 'close');
  }

  reopen(issue: SimIssue, user: SimUser): void {
    if (!issue.closed) return;
    issue.closed = null;
    this.#changed(issue, user, 'reopen');
  }

  /** Null for a comment of nothing but commands, which is run and not stored. */
  comment(issue: SimIssue, user: SimUser, body: string, options: CommentOptions = {}): Comment | null {
    const { text, actions } = this.#parse(body);
    const added = text.trim() ? this.#addNote(issue, user, text, options) : null;
    this.#run(issue, user, actions);
    if (added) this.webhooks.noteEvent(issue, added.note, 'create');
    return added;
  }

  editNote(issue: SimIssue, user: SimUser, note: SimNote, body: string): void {
    if (note.author !== user) throw new Refusal(403, '403 Forbidden');
    const { text, actions } = this.#parse(body);
    note.body = text;
    this.#run(issue, user, actions);
    this.webhooks.noteEvent(issue, note, 'update');
  }

  deleteNote(issue: SimIssue, note: SimNote): void {
    for (const discussion of issue.discussions) discussion.notes = discussion.notes.filter((other) => other !== note);
    issue.discussions = issue.discussions.filter((discussion) => discussion.notes.length > 0);
  }

  #parse(text: string): ReturnType<typeof extractQuickActions> {
    if (text.length > MAX_TEXT) throw new Refusal(400, '400 Bad request - Note is too long');
    return extractQuickActions(text);
  }

  #addNote(issue: SimIssue, author: SimUser, body: string, options: CommentOptions): Comment {
    const now = this.world.now();
    const id = this.world.nextId();
    const { system = false } = options;
    // A reply is as internal as the note that it answers.
    const internal = options.in?.notes[0]?.internal || (options.internal ?? false);
    const note = { id, body, author, createdAt: now, system, internal };
    const discussion = options.in ?? {
      id: createHash('sha1').update(String(id)).digest('hex'),
      resolved: false,
      notes: [],
    };
    discussion.notes.push(note);
    if (!options.in) issue.discussions.push(discussion);
    if (now - issue.updatedAt >= MINUTE) issue.updatedAt = now;
    return { note, discussion };
  }

  #run(issue: SimIssue, user: SimUser, actions: QuickAction[]): void {
    for (const action of actions) {
      this.quickActionsRun.push({ ...action, by: user });
      if (action.name === 'close') this.close(issue, user);
      else if (action.name === 'reopen') this.reopen(issue, user);
      else if (action.name === 'confidential') this.edit(issue, user, { confidential: true });
      else
        for (const label of labelsIn(action.argument))
          this[action.name === 'label' ? 'label' : 'unlabel'](issue, user, label);
    }
  }

  #changeLabel(issue: SimIssue, user: SimUser, label: string, action: 'add' | 'remove'): void {
    if (issue.labels.includes(label) === (action === 'add')) return;
    const { labels } = issue.project;
    if (!labels.some(({ name }) => name === label)) labels.push({ name: label, color: '#6699cc', description: '' });
    issue.labels = action === 'add' ? [...issue.labels, label] : issue.labels.filter((other) => other !== label);
    issue.labelEvents.push({ id: this.world.nextId(), label, action, user, at: this.world.now() });
  }

  #changed(issue: SimIssue, user: SimUser, action: string): void {
    issue.updatedAt = this.world.now();
    this.webhooks.issueEvent(issue, user, action);
  }
}
