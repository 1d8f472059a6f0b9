import type { ProbeObstacle } from '../diagnosis/bisection.js';
import type { HookSpec, LabelSpec } from '../gitlab/administration.js';
import { GitLabError, unlessDenied } from '../gitlab/errors.js';
import type { GitLab } from '../gitlab/gitlab.js';
import type { IssueChange, NewIssue, NoteRef } from '../gitlab/issues.js';
import { chatPreview } from '../markdown/chat-formats.js';
import { readMarker, withoutMarker } from '../markdown/marker.js';
import type { Announced } from '../model/announced.js';
import type { MergeRequestRef } from '../model/change.js';
import type { ChatPost } from '../model/chat-message.js';
import type { Issue, IssueRef } from '../model/incident.js';
import type { JobRef, Pipeline, Project } from '../model/pipeline.js';
import type { Instant } from '../model/time.js';
import { NoteBudgetSpent, TryLater } from '../model/try-later.js';
import type { Checkpoints } from '../store/checkpoints.js';
import type { Logger } from '../telemetry/logger.js';
import type { Announcement, AnnouncementResult, Announcements } from './announcements.js';
import type { Chat, Delivery } from './chat.js';
import type { Intents } from './intents.js';
import type { NoteBudget } from './note-budget.js';
import type { NewRequest, RequestResult } from './open-request.js';
import { openRequest } from './open-request.js';
import { type ProbeStart, removeProbeBranch, startProbe } from './probe.js';
import type { RetryCounts, RetryProgress } from './retry-progress.js';

export interface WriterOptions {
  gitlab: GitLab;
  chat: Chat;
  noteBudget: NoteBudget;
  intents: Intents;
  checkpoints: Checkpoints;
  retries: RetryProgress;
  announcements: Announcements;
  /** Report each write, with its text, instead of making it. */
  dryRun: boolean;
  report: (text: string) => void;
  log: Logger;
}

export interface Retry {
  jobs: JobRef[];
  /** Not to be retried, even if an earlier try chose them. */
  held: JobRef[];
  /** The comment that asked for it, or 0. */
  askedIn: number;
  reply: (counts: RetryCounts) => string;
}

const NOT_POSTED: NoteRef = { discussionId: '', noteId: 0 };

/** The one place where the bot changes anything in GitLab, or says anything in chat. */
export class Writer {
  readonly #gitlab: GitLab;

  constructor(private readonly options: WriterOptions) {
    this.#gitlab = options.gitlab;
  }

  startThread(issue: IssueRef, body: string): Promise<NoteRef> {
    const send = this.#once(issue, body, () => this.#gitlab.issues.startDiscussion(issue, body));
    return this.#note(`open a thread on #${issue.iid}`, body, send);
  }

  reply(issue: IssueRef, discussionId: string, body: string): Promise<NoteRef> {
    const send = this.#once(issue, body, () => this.#gitlab.issues.reply(issue, discussionId, body));
    return this.#note(`reply on #${issue.iid}`, body, send);
  }

  async postInternalNote(issue: IssueRef, body: string, ifOpen: string): Promise<void> {
    const { issues } = this.#gitlab;
    const post = this.#once(issue, body, () => issues.postInternalNote(issue, body));
    await this.#note(`post an internal note on #${issue.iid}`, body, async () => {
      const { id, internal } = await post();
      if (internal) return NOT_POSTED;
      await issues.editPlainNote(issue, id, ifOpen);
      this.options.log.warn(`GitLab posted the internal note on #${issue.iid} as an open one, so it was emptied.`);
      // What follows it would point at it.
      throw new TryLater(0);
    });
  }

  async deleteNote(issue: IssueRef, note: NoteRef): Promise<void> {
    await this.#write(`delete a doubled note on #${issue.iid}`, '', () =>
      unlessDenied(this.#gitlab.issues.deleteNote(issue, note)),
    );
  }

  /** Deleting an issue takes a role that the bot may lack, and then it is closed instead. */
  async discardIssue(issue: IssueRef): Promise<void> {
    await this.#write(`discard the doubled issue #${issue.iid}`, '', async () => {
      if (!(await unlessDenied(this.#gitlab.issues.delete(issue).then(() => true))))
        await this.#gitlab.issues.edit(issue, { stateEvent: 'close' });
    });
  }

  /** Retries the jobs. Called again before `retryTold`, it goes on where it stopped and repeats nothing. */
  retryJobs(issue: IssueRef, { jobs, held, askedIn }: Retry): Promise<RetryCounts> {
    return this.options.retries.finish(retrySubject(issue, askedIn), jobs, held, (job, inDoubt) =>
      this.retryJob(job, inDoubt),
    );
  }

  retryTold(issue: IssueRef, { askedIn }: Retry): Promise<void> {
    return this.options.retries.told(retrySubject(issue, askedIn));
  }

  /** The bot has begun to retry by itself, and no reply says so yet. */
  owesRetryReply(issue: IssueRef): Promise<boolean> {
    return this.options.retries.isUntold(retrySubject(issue, 0));
  }

  /** False if GitLab refuses, as it does for a job that has been retried already: unless that was the bot's own try. */
  async retryJob({ projectId, jobId }: JobRef, inDoubt: boolean): Promise<boolean> {
    const { ci } = this.#gitlab;
    const retry = async (): Promise<boolean> =>
      (await unlessDenied(ci.retry(projectId, jobId).then(() => true))) ??
      (inDoubt && Boolean(await unlessDenied(ci.wasRetried(projectId, jobId))));
    return (await this.#write(`retry job ${jobId}`, '', retry)) ?? true;
  }

  editNote(issue: IssueRef, note: NoteRef, body: string): Promise<NoteRef> {
    const edit = (): Promise<NoteRef> => this.#gitlab.issues.editNote(issue, note, body).then(() => note);
    return this.#note(`edit the thread on #${issue.iid}`, body, edit);
  }

  /** Older GitLab versions, and some roles, cannot resolve an issue's threads. That is no reason to keep trying. */
  async resolve(issue: IssueRef, discussionId: string): Promise<void> {
    try {
      await this.#write(`resolve the thread on #${issue.iid}`, '', () =>
        this.#gitlab.issues.resolve(issue, discussionId),
      );
    } catch (error) {
      if (!(error instanceof GitLabError && [400, 403, 404, 405].includes(error.status ?? 0))) throw error;
      this.options.log.warn(`Could not resolve the thread on #${issue.iid}: ${error.message}`);
    }
  }

  /** Null in a dry run. */
  async createIssue(projectId: number, issue: NewIssue, sequel?: () => Promise<string>): Promise<Issue | null> {
    const send = this.#once({ projectId, iid: 0 }, issue.description, () =>
      this.#gitlab.issues.create(projectId, issue),
    );
    const created = await this.#write(`create the issue "${issue.title}"`, issue.description, send);
    if (!created && sequel) this.options.report(`Would open a thread on it:\n\n${await sequel()}\n`);
    if (created && issue.type && created.type !== issue.type)
      throw new Error(`GitLab made #${created.iid} a plain issue: opening an incident needs the Reporter role.`);
    return created;
  }

  async editIssue(issue: IssueRef, change: IssueChange): Promise<void> {
    const verb = change.stateEvent ?? (change.addLabels ? `add ${change.addLabels} to` : 'edit the description of');
    await this.#write(`${verb} #${issue.iid}`, change.description ?? '', () => this.#gitlab.issues.edit(issue, change));
  }

  async saveMergeRequestNote(request: MergeRequestRef, noteId: number | null, body: string): Promise<void> {
    const save = (): Promise<NoteRef> =>
      this.#gitlab.mergeRequests.saveNote(request, noteId, body).then(() => NOT_POSTED);
    await this.#note(
      `${noteId === null ? 'leave a' : 'edit the'} note on !${request.iid}`,
      body,
      noteId === null ? this.#once(request, body, save) : save,
    );
  }

  async deleteMergeRequestNote(request: MergeRequestRef, noteId: number): Promise<void> {
    await this.#write(`delete a doubled note on !${request.iid}`, '', () =>
      unlessDenied(this.#gitlab.mergeRequests.deleteNote(request, noteId)),
    );
  }

  async openRequest(wanted: NewRequest): Promise<RequestResult> {
    const send = this.#once({ projectId: wanted.projectId, iid: 0 }, wanted.description, () =>
      openRequest(this.#gitlab, this.options.checkpoints, wanted),
    );
    return (
      (await this.#write(`ask for a merge request from ${wanted.sourceBranch}`, wanted.description, send)) ?? {
        outcome: 'opened',
        request: null,
      }
    );
  }

  /** Null in a dry run. */
  startProbe(probe: ProbeStart): Promise<Pipeline | ProbeObstacle | null> {
    const { projectId, branch, jobs, sha } = probe;
    return this.#write(`ask for a run of ${jobs.join(', ')} on ${sha.slice(0, 8)}, from the branch ${branch}`, '', () =>
      this.options.intents.attempt(`${projectId}:${branch}`, () => startProbe(this.#gitlab, probe)),
    );
  }

  async endProbe(projectId: number, branch: string, cancel: number | null): Promise<void> {
    await this.#write(`remove the branch ${branch}`, '', async () => {
      if (cancel !== null) await this.#gitlab.probes.cancel({ projectId, pipelineId: cancel });
      await removeProbeBranch(this.#gitlab, projectId, branch);
    });
  }

  /** When each chat channel may next be tried. */
  get chatReadyAt(): Record<string, Instant> {
    return this.options.chat.readyAt;
  }

  /** What chat has been told of an incident whose thread says this. */
  announced(issue: IssueRef, inThread: Announced): Promise<Announced> {
    return this.options.announcements.latest(issue, inThread);
  }

  async announce(issue: IssueRef, announcement: Announcement): Promise<AnnouncementResult> {
    const result = await this.options.announcements.send(issue, announcement, (post) => this.sendToChat(post));
    // A dry run would otherwise show the thread a second time.
    return this.options.dryRun ? { ...result, announced: announcement.recorded } : result;
  }

  async sendToChat(post: ChatPost): Promise<Delivery> {
    if (!this.options.dryRun) return this.options.chat.send(post);
    if (post.news) this.options.report(`Would send to ${post.variable}:\n\n${chatPreview(post.message)}\n`);
    return 'accepted';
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

  /** For a write that would make a double if it were sent again after landing. */
  #once<Result>({ projectId, iid }: IssueRef, body: string, send: () => Promise<Result>): () => Promise<Result> {
    return () => this.options.intents.attempt(`${projectId}:${iid}:${readMarker(body)?.kind}`, send);
  }

  async #note(what: string, body: string, send: () => Promise<NoteRef>): Promise<NoteRef> {
    const sendWithinBudget = async (): Promise<NoteRef> => {
      const spentUntil = await this.options.noteBudget.take();
      if (spentUntil !== null) throw new NoteBudgetSpent(spentUntil, this.options.noteBudget.perMinute);
      return send();
    };
    return (await this.#write(what, body, sendWithinBudget)) ?? NOT_POSTED;
  }

  async #write<Result>(what: string, text: string, send: () => Promise<Result>): Promise<Result | null> {
    const { dryRun, report } = this.options;
    if (dryRun) {
      report(text ? `Would ${what}:\n\n${withoutMarker(text)}\n` : `Would ${what}.\n`);
      return null;
    }
    const result = await send();
    report(`Done: ${what}.`);
    return result;
  }
}

function retrySubject({ projectId, iid }: IssueRef, askedIn: number): string {
  return `retry:${projectId}:${iid}:${askedIn}`;
}
