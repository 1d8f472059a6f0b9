import type { HookSpec, LabelSpec } from '../gitlab/administration.js';
import type { GitLab } from '../gitlab/gitlab.js';
import type { IssueChange, NewIssue, NoteRef } from '../gitlab/issues.js';
import type { Issue, IssueRef } from '../model/incident.js';
import { withoutMarker } from '../model/marker.js';
import type { Project } from '../model/pipeline.js';
import type { Instant } from '../model/time.js';
import type { NoteBudget } from '../store/note-budget.js';

/** `RCA_NOTES_PER_MINUTE` is used up. The task starts over later, so that it never posts what has gone stale. */
export class NoteBudgetSpent extends Error {
  constructor(readonly until: Instant) {
    super('The notes of this minute are used up.');
  }
}

export interface WriterOptions {
  gitlab: GitLab;
  noteBudget: NoteBudget;
  /** Report each write, with its text, instead of making it. */
  dryRun: boolean;
  report: (text: string) => void;
}

const NOT_POSTED: NoteRef = { discussionId: '', noteId: 0 };

/** The one place where the bot changes anything in GitLab. */
export class Writer {
  readonly #options: WriterOptions;
  readonly #gitlab: GitLab;

  constructor(options: WriterOptions) {
    this.#options = options;
    this.#gitlab = options.gitlab;
  }

  startThread(issue: IssueRef, body: string): Promise<NoteRef> {
    return this.#note(`open a thread on #${issue.iid}`, body, () => this.#gitlab.issues.startDiscussion(issue, body));
  }

  reply(issue: IssueRef, discussionId: string, body: string): Promise<NoteRef> {
    return this.#note(`reply on #${issue.iid}`, body, () => this.#gitlab.issues.reply(issue, discussionId, body));
  }

  editNote(issue: IssueRef, note: NoteRef, body: string): Promise<NoteRef> {
    const edit = (): Promise<NoteRef> => this.#gitlab.issues.editNote(issue, note, body).then(() => note);
    return this.#note(`edit the thread on #${issue.iid}`, body, edit);
  }

  async resolve(issue: IssueRef, discussionId: string): Promise<void> {
    await this.#write(`resolve the thread on #${issue.iid}`, '', () =>
      this.#gitlab.issues.resolve(issue, discussionId),
    );
  }

  /** Null in a dry run. */
  createIssue(projectId: number, issue: NewIssue): Promise<Issue | null> {
    return this.#write(`create the issue "${issue.title}"`, issue.description, () =>
      this.#gitlab.issues.create(projectId, issue),
    );
  }

  async editIssue(issue: IssueRef, change: IssueChange): Promise<void> {
    const verb = change.stateEvent ?? (change.addLabels ? `add ${change.addLabels} to` : 'edit the description of');
    await this.#write(`${verb} #${issue.iid}`, change.description ?? '', () => this.#gitlab.issues.edit(issue, change));
  }

  async createLabel(projectId: number, label: LabelSpec): Promise<void> {
    await this.#write(`create the label ${label.name}`, '', () =>
      this.#gitlab.administration.createLabel(projectId, label),
    );
  }

  async saveHook(project: Project, hookId: number | null, hook: HookSpec): Promise<void> {
    const save = (): Promise<void> => this.#gitlab.administration.saveHook(project.id, hookId, hook);
    await this.#write(`${hookId === null ? 'create' : 'update'} the hook on ${project.path}`, '', save);
  }

  async #note(what: string, body: string, send: () => Promise<NoteRef>): Promise<NoteRef> {
    const sendWithinBudget = async (): Promise<NoteRef> => {
      const spentUntil = await this.#options.noteBudget.take();
      if (spentUntil !== null) throw new NoteBudgetSpent(spentUntil);
      return send();
    };
    return (await this.#write(what, body, sendWithinBudget)) ?? NOT_POSTED;
  }

  async #write<Result>(what: string, text: string, send: () => Promise<Result>): Promise<Result | null> {
    const { dryRun, report } = this.#options;
    if (dryRun) {
      report(text ? `Would ${what}:\n\n${withoutMarker(text)}\n` : `Would ${what}.\n`);
      return null;
    }
    const result = await send();
    report(`Done: ${what}.`);
    return result;
  }
}
