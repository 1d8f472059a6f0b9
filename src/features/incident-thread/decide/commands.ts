import type { Analysis, Sighting } from '../../../diagnosis/analysis.js';
import type { Conversation } from '../../../incidents/conversation.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { Note } from '../../../model/incident.js';
import { HOUR, type Instant } from '../../../model/time.js';
import type { FollowUp, Situation } from './situation.js';
import type { Action, CommandVerb, JobRef, Reply } from './step.js';

const COMMAND = /^\s*@([\w.-]*\w)[\s:,]+(reanaly[sz]e|retry)\b/i;
// So that a bot that was down, or has just been installed, does not act on what has gone stale.
const COMMAND_LIFETIME = HOUR;

export interface Command {
  note: Note;
  verb: CommandVerb;
}

/** A command by a member of the incident's project. */
export interface CheckedCommand extends Command {
  allowed: boolean;
  /** The projects whose jobs its author may retry. */
  mayRetryIn: number[];
}

export function commandIn(note: Note, botName: string): Command | null {
  const [, name, verb] = COMMAND.exec(note.body) ?? [];
  return name?.toLowerCase() === botName.toLowerCase()
    ? { note, verb: verb?.toLowerCase() === 'retry' ? 'retry' : 'reanalyze' }
    : null;
}

export function pendingCommands(
  conversation: Conversation,
  stored: ThreadRecord,
  botName: string,
  now: Instant,
): Command[] {
  const answered = [...(stored.commands ?? []), ...conversation.markers.map(({ data }) => data.note)];
  const fresh = conversation.comments.filter(
    ({ id, createdAt }) => now - createdAt <= COMMAND_LIFETIME && !answered.includes(id),
  );
  return fresh.flatMap((note) => commandIn(note, botName) ?? []);
}

/** The incident's jobs whose newest attempt failed. */
export function stillFailing({ sightings }: Analysis): Sighting[] {
  return sightings.filter(({ retry, hasLog }) => retry === null && hasLog);
}

export function jobRefOf({ project, job }: Sighting): JobRef {
  return { projectId: project.id, jobId: job.id };
}

export function obeyCommands({ commands, analysis, config }: Situation, record: ThreadRecord): FollowUp {
  if (commands.length === 0) return {};
  const actions = commands.map(({ note, verb, allowed, mayRetryIn }): Action => {
    const reply: Reply = {
      kind: 'command',
      mentions: config.quiet ? [] : [note.author.username],
      data: { note: note.id, verb, allowed },
    };
    if (verb !== 'retry' || !allowed) return { type: 'reply', reply };
    const jobs = stillFailing(analysis)
      .filter(({ project }) => mayRetryIn.includes(project.id))
      .map(jobRefOf);
    return { type: 'retry', jobs, reply };
  });
  return { actions, record: { commands: [...(record.commands ?? []), ...commands.map(({ note }) => note.id)] } };
}
