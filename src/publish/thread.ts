import { isDeepStrictEqual } from 'node:util';
import type { NoteRef } from '../gitlab/issues.js';
import { readMarker, withoutMarker } from '../markdown/marker.js';
import type { Announced } from '../model/announced.js';
import type { IssueRef } from '../model/incident.js';
import { NoteBudgetSpent } from '../model/try-later.js';
import { type Action, publish } from './actions.js';
import type { Announcement } from './announcements.js';
import type { NewRequest, RequestResult } from './open-request.js';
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
  | { type: 'revert'; revert: NewRequest; reply: (result: RequestResult) => string }
  /** The thread then records who has accepted it, since a webhook cannot be read back. */
  | ({ type: 'announce'; threadAfter: (announced: Announced) => EnsureThread } & Announcement)
  | { type: 'resolve' };

export interface PublishedThread {
  noteId: number | null;
  /** Chat was down, and the message is still owed. */
  owesChat: boolean;
}

/** Makes up the difference on an incident. If the note budget runs out, all but the notes is done before that is thrown. */
export async function publishThread(
  writer: Writer,
  issue: IssueRef,
  existing: PostedThread | null,
  actions: ThreadAction[],
): Promise<PublishedThread> {
  let thread = existing;
  let owesChat = false;
  let spent: NoteBudgetSpent | undefined;
  /** Once one note has to wait, so do those after it: they keep their order, and the marker records no unsent reply. */
  const note = async (write: () => Promise<unknown>): Promise<void> => {
    if (spent) return;
    await write().catch((error: unknown) => {
      if (!(error instanceof NoteBudgetSpent)) throw error;
      spent = error;
    });
  };
  const ensure = (wanted: EnsureThread): Promise<void> =>
    note(async () => {
      thread = await ensureThread(writer, issue, thread, wanted);
    });
  const reply = (body: string): Promise<void> =>
    note(() => {
      if (!thread) throw new Error('There is no thread yet.');
      return writer.reply(issue, thread.discussionId, body);
    });

  for (const action of actions) {
    if (action.type === 'ensure-thread') await ensure(action);
    else if (action.type === 'reply') await reply(action.body);
    else if (action.type === 'revert') await reply(action.reply(await writer.openRequest(action.revert)));
    else if (action.type === 'edit-note' || action.type === 'post-internal-note')
      await note(() => publish(writer, [action]));
    else if (action.type === 'retry') {
      await reply(action.reply(await writer.retryJobs(issue, action)));
      if (!spent) await writer.retryTold(issue, action);
    } else if (action.type === 'announce') {
      const { announced, owed } = await writer.announce(issue, action);
      owesChat = owed;
      await ensure(action.threadAfter(announced));
    } else if (action.type === 'resolve') {
      if (thread) await writer.resolve(issue, thread.discussionId);
    } else if (!(spent && reopens(action))) await publish(writer, [action]);
  }
  if (spent) throw spent;
  return { noteId: thread?.noteId ?? null, owesChat };
}

/** Only the reminder before it records that an incident was reopened, and without it that could happen twice. */
function reopens(action: Action): boolean {
  return action.type === 'edit-issue' && action.change.stateEvent === 'reopen';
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
  // Replies record themselves, so only resolving and chat are worth a continuation that would say nothing new.
  const sameChat = data?.announcements === stored?.announcements;
  if (sameText && sameChat && Boolean(data?.resolved) === Boolean(stored?.resolved)) return thread;
  const posted = await writer.reply(issue, thread.discussionId, wanted.continuation);
  return { ...posted, body: wanted.continuation, editable: true, continued: true };
}
