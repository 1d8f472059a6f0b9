import type { Diagnosis } from '../diagnosis/analysis.js';
import { type Marker, type MarkerKind, readMarker } from '../markdown/marker.js';
import { type BotIdentity, type Discussion, type Issue, isOurs, type Note } from '../model/incident.js';
import { type Instant, MINUTE } from '../model/time.js';
import { COMMAND_LIFETIME, type Command, commandIn } from './commands.js';
import { parseThreadRecord } from './marker/stored-thread.js';
import type { ThreadRecord } from './thread-record.js';
import { ownWords } from './write-up.js';

export interface Thread {
  discussionId: string;
  createdAt: Instant;
  resolved: boolean;
  /** The note that holds the analysis: the first, or the reply that continued it. */
  note: Note;
  continued: boolean;
  /** Anyone, the bot included, has replied in it. */
  answered: boolean;
  /** Its breaks are the internal note's, where that has any. */
  record: ThreadRecord;
  /** The breaks as the thread itself has them. */
  shown: Diagnosis[];
  /** What people replied in the thread, in their own words and apart from commands to the bot. */
  replies: Note[];
}

/** The bot's note with what not every reader of the incident may see. */
export interface InternalNote {
  discussionId: string;
  note: Note;
  breaks: Diagnosis[];
}

/** What has been said on an incident, leaving out people's internal notes unless they answer the bot's. */
export interface Conversation {
  thread: Thread | null;
  internalNote: InternalNote | null;
  /** The markers of everything that the bot has posted here. */
  markers: Marker[];
  /** What people wrote, in any discussion. */
  comments: Note[];
  /** The bot's notes that landed twice, and that nobody has answered. */
  doubles: { discussionId: string; noteId: number }[];
}

export function readConversation(discussions: Discussion[], identity: BotIdentity): Conversation {
  const notes = discussions.flatMap((discussion) => discussion.notes);
  const [thread = null, ...extraThreads] = discussions
    .flatMap((discussion) => threadIn(discussion, identity) ?? [])
    .sort((a, b) => Number(b.answered) - Number(a.answered) || a.createdAt - b.createdAt);
  const internalNotes = discussions.flatMap((discussion) => internalNoteIn(discussion, identity) ?? []);
  const own = internalNotes.filter(({ note }) => note.author.id === identity.id);
  const internalNote = own[0] ?? internalNotes.at(-1) ?? null;
  const repliesTo = ({ discussionId }: InternalNote): Note[] =>
    discussions.find(({ id }) => id === discussionId)?.notes.slice(1) ?? [];
  const internalReplies = internalNotes.flatMap(repliesTo);
  const breaks = internalNote?.breaks.length ? internalNote.breaks : (thread?.shown ?? []);
  return {
    thread: thread && { ...thread, record: { ...thread.record, breaks } },
    internalNote,
    markers: notes.flatMap((note) => ourMarker(note, identity) ?? []),
    comments: notes.filter((note) => isByPerson(note, identity) && (!note.internal || internalReplies.includes(note))),
    doubles: [
      ...own
        .slice(1)
        .filter((extra) => repliesTo(extra).length === 0)
        .map(({ discussionId, note }) => ({ discussionId, noteId: note.id })),
      ...extraThreads
        .filter(({ answered, note }) => !answered && note.author.id === identity.id)
        .map(({ discussionId, note }) => ({ discussionId, noteId: note.id })),
      ...discussions.flatMap((discussion) => doubledReplies(discussion, identity)),
    ],
  };
}

/** The marker of the first reply of this kind that has this data. */
export function findReply({ markers }: Conversation, kind: MarkerKind, data: Marker['data'] = {}): Marker | undefined {
  return markers.find((each) => each.kind === kind && Object.keys(data).every((key) => each.data[key] === data[key]));
}

/** `recorded` are the comments that are known to be answered, even if the answer has been deleted. */
export function pendingCommands(
  conversation: Conversation,
  recorded: number[],
  botName: string,
  now: Instant,
): Command[] {
  const answered = [...recorded, ...conversation.markers.map(({ data }) => data.note)];
  const fresh = conversation.comments.filter(
    ({ id, createdAt }) => now - createdAt <= COMMAND_LIFETIME && !answered.includes(id),
  );
  return fresh.flatMap((note) => commandIn(note, botName) ?? []);
}

/** A reply's marker says what it is for, so two with the same marker are one reply that landed twice. */
function doubledReplies({ id, notes }: Discussion, identity: BotIdentity): Conversation['doubles'] {
  const purposes = notes.map((note) => {
    const marker = ourMarker(note, identity);
    return marker && marker.kind !== 'thread'
      ? JSON.stringify([marker.kind, { ...marker.data, linksOnly: null }])
      : null;
  });
  return notes.flatMap((note, index) => {
    const purpose = purposes[index];
    const next = notes[index + 1];
    const unanswered = !next || !isByPerson(next, identity);
    return purpose && purposes.indexOf(purpose) < index && unanswered && note.author.id === identity.id
      ? [{ discussionId: id, noteId: note.id }]
      : [];
  });
}

function threadIn(discussion: Discussion, identity: BotIdentity): Thread | null {
  const analyses = discussion.notes.filter((note) => ourMarker(note, identity)?.kind === 'thread');
  const [first] = analyses;
  const latest = analyses.at(-1);
  if (!first || !latest) return null;
  const record = parseThreadRecord(readMarker(latest.body)?.data ?? {});
  return {
    discussionId: discussion.id,
    createdAt: first.createdAt,
    resolved: discussion.resolved,
    note: latest,
    continued: latest !== first,
    answered: discussion.notes.length > 1,
    record,
    shown: record.breaks,
    replies: discussion.notes
      .filter((note) => isByPerson(note, identity) && !note.internal && !commandIn(note, identity.username))
      .map((note) => ({ ...note, body: ownWords(note.body, identity.username) })),
  };
}

function internalNoteIn({ id, notes: [note] }: Discussion, identity: BotIdentity): InternalNote | null {
  const marker = note && isOurs(identity, note.author) ? readMarker(note.body) : null;
  if (!note || marker?.kind !== 'internal-note') return null;
  return { discussionId: id, note, breaks: parseThreadRecord(marker.data).breaks };
}

function ourMarker(note: Note, identity: BotIdentity): Marker | null {
  const marker = !note.system && !note.internal && isOurs(identity, note.author) ? readMarker(note.body) : null;
  return marker?.kind === 'internal-note' ? null : marker;
}

function isByPerson(note: Note, identity: BotIdentity): boolean {
  return !note.system && !note.author.bot && !(isOurs(identity, note.author) && readMarker(note.body));
}

/** GitLab hides a duplicate's target from those who cannot read it, but the system note tells all the same. */
export function withDuplicateNoted(issue: Issue, discussions: Discussion[]): Issue {
  const { closed } = issue;
  if (!closed) return issue;
  const marksDuplicate = ({ system, body, createdAt }: Note): boolean =>
    system && /^marked this [\w ]+ as a duplicate of/.test(body) && createdAt >= closed.at - MINUTE;
  const duplicate = discussions.some((discussion) => discussion.notes.some(marksDuplicate));
  return duplicate ? { ...issue, closed: { ...closed, superseded: true } } : issue;
}
