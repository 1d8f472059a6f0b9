import type { Analysis } from '../../diagnosis/analysis.js';
import { ROLES } from '../../gitlab/administration.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { CheckedCommand, Command } from '../../incidents/commands.js';
import type { IssueRef, User } from '../../model/incident.js';
import type { Context } from '../context.js';

const ROLE_FOR = { reanalyze: ROLES.reporter, retry: ROLES.developer };

async function roleOf({ gitlab }: Context, projectId: number, user: User): Promise<number> {
  return (await unlessDenied(gitlab.administration.accessLevel(projectId, user.id))) ?? 0;
}

/** Drops the commands of those who are no members: answering them would let anyone make the bot post. */
export async function checkRoles(
  context: Context,
  { projectId }: IssueRef,
  commands: Command[],
): Promise<CheckedCommand[]> {
  const checked: CheckedCommand[] = [];
  for (const command of commands) {
    const role = await roleOf(context, projectId, command.note.author);
    if (role > 0) checked.push({ ...command, allowed: role >= ROLE_FOR[command.verb], mayRetryIn: [] });
  }
  return checked;
}

/** The bot's token must not lend anybody rights that they lack in the project where the jobs ran. */
export function withRetryRights(
  context: Context,
  commands: CheckedCommand[],
  { failedJobs }: Analysis,
): Promise<CheckedCommand[]> {
  const projectIds = [...new Set(failedJobs.map(({ project }) => project.id))];
  return Promise.all(
    commands.map(async (command) => {
      if (command.verb !== 'retry' || !command.allowed) return command;
      const roles = await Promise.all(projectIds.map((id) => roleOf(context, id, command.note.author)));
      return { ...command, mayRetryIn: projectIds.filter((_, index) => (roles[index] ?? 0) >= ROLES.developer) };
    }),
  );
}
