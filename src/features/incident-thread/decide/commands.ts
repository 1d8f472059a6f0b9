import type { Analysis } from '../../../diagnosis/analysis.js';
import { type Command, commandIn } from '../../../incidents/commands.js';
import type { Conversation } from '../../../incidents/conversation.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { FailedJob, JobRef } from '../../../model/pipeline.js';
import { HOUR, type Instant } from '../../../model/time.js';
import type { FollowUp, Situation } from './situation.js';
import type { Reply, Step } from './step.js';

// So that a bot that was down, or has just been installed, does not act on what has gone stale.
const COMMAND_LIFETIME = HOUR;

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
export function stillFailing({ failedJobs }: Analysis): FailedJob[] {
  return failedJobs.filter(({ retry, hasLog }) => retry === null && hasLog);
}

export function jobRefOf({ project, job }: FailedJob): JobRef {
  return { projectId: project.id, jobId: job.id };
}

export function obeyCommands({ commands, analysis, config }: Situation, record: ThreadRecord): FollowUp {
  if (commands.length === 0) return {};
  const steps = commands.map(({ note, verb, allowed, mayRetryIn }): Step => {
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
  return { steps, record: { commands: [...(record.commands ?? []), ...commands.map(({ note }) => note.id)] } };
}
