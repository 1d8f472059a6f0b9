import { z } from 'zod';
import type { Conversation } from '../../incidents/conversation.js';
import { parseThreadRecord } from '../../incidents/marker/stored-thread.js';
import type { ThreadRecord } from '../../incidents/thread-record.js';
import type { IssueRef } from '../../model/incident.js';
import type { Context } from '../context.js';

const nameOf = ({ projectId, iid }: IssueRef): string => `thread:${projectId}:${iid}`;

/** Keeps what the thread's marker says has been done, in case somebody deletes the thread. */
export async function rememberThread(
  { store }: Context,
  ref: IssueRef,
  record: ThreadRecord,
  noteId: number | null,
): Promise<void> {
  // A dry run posts nothing, and has no note.
  if (noteId) await store.checkpoints.set(nameOf(ref), { ...record, breaks: [] });
}

/** The record to go on from. A deleted thread is replaced once; null means that its replacement was deleted too. */
export async function recallThread(
  context: Context,
  ref: IssueRef,
  conversation: Conversation,
): Promise<ThreadRecord | null> {
  const record = await recordOf(context, ref, conversation);
  return record && { ...record, ...(await context.writer.announced(ref, record)) };
}

async function recordOf({ store }: Context, ref: IssueRef, conversation: Conversation): Promise<ThreadRecord | null> {
  if (conversation.thread) return conversation.thread.record;
  const remembered = await store.checkpoints.get(nameOf(ref), z.record(z.string(), z.unknown()));
  if (remembered?.replaced) return null;
  // Replies that outlived their thread tell of it even to an empty database.
  const deleted = remembered !== null || conversation.markers.length > 0;
  return parseThreadRecord(deleted ? { ...remembered, replaced: true } : {});
}
