import type { Analysis } from '../../../diagnosis/analysis.js';
import { ROLES } from '../../../gitlab/administration.js';
import { roleOf } from '../../../gitlab/readers.js';
import type { Command } from '../../../incidents/commands.js';
import type { IssueRef } from '../../../model/incident.js';
import type { Context } from '../../context.js';
import type { CheckedCommand } from '../decide/situation.js';
import type { ThreadFacts } from './answers.js';
import { answerTo } from './answers.js';
import { checkRequestedRetries } from './check-retries.js';
import { planRevert } from './plan-revert.js';

/** Drops the commands of those who are no members: answering them would let anyone make the bot post. */
export async function checkCommands(
  context: Context,
  { projectId }: IssueRef,
  commands: Command[],
  thread: ThreadFacts,
): Promise<CheckedCommand[]> {
  const checked: CheckedCommand[] = [];
  for (const command of commands) {
    const role = await roleOf(context, projectId, command.note.author);
    if (role === 0) continue;
    // For `revert`, `bisect` and `quarantine`, the role that counts is the one in the project of the code.
    const allowed = role >= (command.verb === 'retry' ? ROLES.developer : ROLES.reporter);
    checked.push({ ...command, allowed, answer: await answerTo(context, command, allowed, thread) });
  }
  return checked;
}

/** The bot's token must not lend anybody rights that they lack in the project where it would act. */
export function withRights(
  context: Context,
  commands: CheckedCommand[],
  analysis: Analysis,
): Promise<CheckedCommand[]> {
  return Promise.all(
    commands.map(async (command) => {
      const { verb, allowed, iid, note } = command;
      if (verb === 'retry' && allowed)
        return { ...command, retries: await checkRequestedRetries(context, note.author, analysis) };
      if (verb !== 'revert') return command;
      const plan = await planRevert(context, analysis, iid, true);
      const project = plan?.project ?? analysis.breaks[0]?.symptoms[0].project;
      return {
        ...command,
        plan,
        allowed: !project || (await roleOf(context, project.id, note.author)) >= ROLES.developer,
      };
    }),
  );
}
