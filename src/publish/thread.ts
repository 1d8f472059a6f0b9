import { isDeepStrictEqual } from 'node:util';
import type { NoteRef } from '../gitlab/issues.js';
import { readMarker, withoutMarker } from '../markdown/marker.js';
import type { IssueRef } from '../model/incident.js';
import { type Action, publish } from './actions.js';
import type { ChatMessage } from './chat.js';
import type { RevertRequest, RevertResult } from './open-revert.js';
import type { Retry, Writer } from './writer.js';

export interface PostedThread extends NoteRef {
  body: string;
  /** Only a note's author may edit it. */
  editable: boolean;
  continued: boolean;
}

type EnsureThread = { type: 'ensure-thread'; body: string; continuation: string };

export type ThreadAction =
  | Action
  | EnsureThread
  | { type: 'reply'; body: string }
  | ({ type: 'retry' } & Retry)
  | { type: 'revert'; revert: RevertRequest; reply: (result: RevertResult) => string }
  /** The thread already says that these were sent, since a webhook cannot be read back. `unsent` takes that back. */
  | { type: 'announce'; messages: ChatMessage[]; unsent: EnsureThread }
  | { type: 'resolve' };

export interface PublishedThread {
  noteId: number | null;
  /** Chat was down, and the message is still owed. */
  owesChat: boolean;
}

/** Makes up the difference on an incident. */
export async function publishThread(
  writer: Writer,
  issue: IssueRef,
  existing: PostedThread | null,
  actions: ThreadAction[],
): Promise<PublishedThread> {
  let thread = existing;
  let owesChat = false;
  const discussionId = (): string => {
    if (!thread) throw new Error('There is no thread yet.');
    return thread.discussionId;
  };
  for (const action of actions) {
    if (action.type === 'ensure-thread') thread = await ensureThread(writer, issue, thread, action);
    else if (action.type === 'reply') await writer.reply(issue, discussionId(), action.body);
    else if (action.type === 'retry') await writer.retry(issue, discussionId(), action);
    else if (action.type === 'resolve') await writer.resolve(issue, discussionId());
    else if (action.type === 'revert')
      await writer.reply(issue, discussionId(), action.reply(await writer.openRevert(action.revert)));
    else if (action.type === 'announce') {
      owesChat = !(await Promise.all(action.messages.map((message) => writer.sendToChat(message)))).includes(true);
      if (owesChat) thread = await ensureThread(writer, issue, thread, action.unsent);
    } else await publish(writer, [action]);
  }
  return { noteId: thread?.noteId ?? null, owesChat };
}

async function ensureThread(
  writer: Writer,
  issue: IssueRef,
  thread: PostedThread | null,
  wanted: EnsureThread,
): Promise<PostedThread> {
  const body = thread?.continued ? wanted.continuation : wanted.body;
  if (!thread) return { ...(await writer.startThread(issue, body)), body, editable: true, continued: false };

  const [stored, data] = [thread.body, body].map((text) => readMarker(text)?.data);
  const sameText = withoutMarker(body) === withoutMarker(thread.body);
  if (thread.editable) {
    if (!sameText || !isDeepStrictEqual(stored, data)) await writer.editNote(issue, thread, body);
    return { ...thread, body };
  }
  // Replies record themselves, so only resolving is worth a continuation that would say nothing new.
  if (sameText && Boolean(data?.resolved) === Boolean(stored?.resolved)) return thread;
  const posted = await writer.reply(issue, thread.discussionId, wanted.continuation);
  return { ...posted, body: wanted.continuation, editable: true, continued: true };
}
