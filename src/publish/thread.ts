import { isDeepStrictEqual } from 'node:util';
import { threadView } from '../diagnosis/view/thread-view.js';
import type { Context } from '../features/context.js';
import { awaitsFindings } from '../features/incident-thread/decide/after-label.js';
import type { Situation } from '../features/incident-thread/decide/situation.js';
import type { Action, JobRef, Reply } from '../features/incident-thread/decide/step.js';
import { type RetryCounts, replyView } from '../features/incident-thread/view/reply-view.js';
import { GitLabError } from '../gitlab/errors.js';
import type { NoteRef } from '../gitlab/issues.js';
import { serializeThreadRecord, type ThreadRecord } from '../incidents/thread-record.js';
import { readMarker, withMarker, withoutMarker } from '../markdown/marker.js';
import type { IssueRef } from '../model/incident.js';

interface PostedThread extends NoteRef {
  body: string;
  /** Only a note's author may edit it. */
  editable: boolean;
  continued: boolean;
}

interface Subject {
  context: Context;
  ref: IssueRef;
  situation: Situation;
}

/** Puts a decision into words and makes up the difference in GitLab. Returns the id of the thread's note. */
export async function carryOut(subject: Subject, actions: Action[]): Promise<number | null> {
  const { writer } = subject.context;
  const existing = subject.situation.conversation.thread;
  let thread: PostedThread | null = existing && {
    discussionId: existing.discussionId,
    noteId: existing.note.id,
    body: existing.note.body,
    editable: existing.note.author.id === subject.situation.identity.id,
    continued: existing.continued,
  };
  for (const action of actions) {
    if (action.type === 'ensure-thread') thread = await ensureThread(subject, thread, action.record);
    else if (action.type === 'reopen' || action.type === 'close')
      await writer.editIssue(subject.ref, { stateEvent: action.type });
    else if (action.type === 'label') await writer.editIssue(subject.ref, { addLabels: action.label });
    else if (!thread) throw new Error(`Cannot ${action.type} before there is a thread.`);
    else if (action.type === 'reply') await postReply(subject, thread, action.reply);
    else if (action.type === 'retry') await postReply(subject, thread, action.reply, await retry(subject, action.jobs));
    else await resolve(subject, thread);
  }
  return thread?.noteId ?? null;
}

async function ensureThread(
  subject: Subject,
  thread: PostedThread | null,
  record: ThreadRecord,
): Promise<PostedThread> {
  const { writer } = subject.context;
  const body = threadBody(subject, record, thread?.continued ?? false);
  if (!thread) return { ...(await writer.startThread(subject.ref, body)), body, editable: true, continued: false };

  const stored = readMarker(thread.body)?.data ?? {};
  const sameText = withoutMarker(body) === withoutMarker(thread.body);
  if (thread.editable) {
    if (!sameText || !isDeepStrictEqual(stored, readMarker(body)?.data))
      await writer.editNote(subject.ref, thread, body);
    return { ...thread, body };
  }

  // Replies record themselves, so only resolving is worth a continuation that would say nothing new.
  if (sameText && record.resolved === Boolean(stored.resolved)) return thread;
  const continuation = threadBody(subject, record, true);
  const posted = await writer.reply(subject.ref, thread.discussionId, continuation);
  return { ...posted, body: continuation, editable: true, continued: true };
}

function threadBody({ context, situation }: Subject, record: ThreadRecord, continued: boolean): string {
  const { analysis, chosen, config } = situation;
  const mentionAuthors = config.mentionAuthors && !config.quiet;
  const state = {
    analysis,
    chosen,
    guess: record.guess,
    awaitsFindings: awaitsFindings(situation),
    continued,
    mentionAuthors,
  };
  const text = context.templates.render('thread', threadView(state, context.scheme));
  return withMarker('thread', serializeThreadRecord(record), text);
}

async function postReply(
  { context, ref, situation }: Subject,
  thread: PostedThread,
  reply: Reply,
  counts?: RetryCounts,
): Promise<void> {
  const text = context.templates.render(reply.kind, replyView(reply, situation.analysis, context.scheme, counts));
  await context.writer.reply(ref, thread.discussionId, withMarker(reply.kind, reply.data, text));
}

async function retry({ context }: Subject, jobs: JobRef[]): Promise<RetryCounts> {
  let retried = 0;
  for (const { projectId, jobId } of jobs) retried += Number(await context.writer.retryJob(projectId, jobId));
  return { retried, refused: jobs.length - retried };
}

/** Older GitLab versions, and some roles, cannot resolve an issue's threads. That is no reason to keep trying. */
async function resolve({ context, ref }: Subject, thread: PostedThread): Promise<void> {
  try {
    await context.writer.resolve(ref, thread.discussionId);
  } catch (error) {
    if (!(error instanceof GitLabError && [400, 403, 404, 405].includes(error.status ?? 0))) throw error;
    context.log.warn(`Could not resolve the thread on #${ref.iid}: ${error.message}`);
  }
}
