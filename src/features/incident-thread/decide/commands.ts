import type { Analysis } from '../../../diagnosis/analysis.js';
import { isPartial, lacksEvidence } from '../../../diagnosis/judge/unanswered.js';
import { COMMAND_PATIENCE } from '../../../incidents/commands.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { FailedJob } from '../../../model/pipeline.js';
import { MINUTE } from '../../../model/time.js';
import { jobsOf, notesOn } from './retry-plan.js';
import { revertOnRequest } from './revert.js';
import type { CheckedCommand, RuleDecision, Situation } from './situation.js';
import type { Reply, Step } from './step.js';

/** The incident's jobs whose newest attempt failed. */
export function stillFailing({ failedJobs }: Analysis): FailedJob[] {
  return failedJobs.filter(({ retry, hasLog }) => retry === null && hasLog);
}

/** A refusal that rests on what GitLab has failed to send would use the command up. */
function awaitsGitLab({ verb, allowed, plan, note }: CheckedCommand, { analysis, now }: Situation): boolean {
  if (!allowed || now - note.createdAt >= COMMAND_PATIENCE) return false;
  if (verb === 'revert') return !plan && (isPartial(analysis) || lacksEvidence(analysis));
  return verb === 'retry' && isPartial(analysis);
}

export function obeyCommands(situation: Situation, record: ThreadRecord): RuleDecision {
  const { analysis, config, now } = situation;
  const commands = situation.commands.filter((command) => !awaitsGitLab(command, situation));
  const askAgainAt = commands.length < situation.commands.length ? now + MINUTE : undefined;
  if (commands.length === 0) return { lookAgainAt: askAgainAt };
  const steps = commands.map((command): Step => {
    const { note, verb, allowed, retries, answer } = command;
    const mentions = config.quiet ? [] : [note.author.username];
    if (verb === 'revert' && !answer) return revertOnRequest(command, analysis, mentions);
    if (verb !== 'retry' && verb !== 'reanalyze')
      return {
        type: 'reply',
        reply: { kind: 'answer', mentions, data: { note: note.id, ...answer?.correction }, details: answer?.details },
      };
    const reply: Reply = { kind: 'command', mentions, data: { note: note.id, verb, allowed } };
    if (!retries) return { type: 'reply', reply };
    return { type: 'retry', ...jobsOf(retries), reply: { ...reply, details: { retry: notesOn(retries) } } };
  });
  // The first paragraph is to link the revert.
  const lookAgainAt = steps.some(({ type }) => type === 'revert') ? now : askAgainAt;
  return {
    steps,
    lookAgainAt,
    record: { commands: [...(record.commands ?? []), ...commands.map(({ note }) => note.id)] },
  };
}
