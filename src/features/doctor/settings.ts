import type { PlaceOf } from '../../config/ignored.js';
import type { Config } from '../../config/schema.js';
import { ROLES } from '../../gitlab/administration.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { Context } from '../context.js';
import { type Check, failed, warning } from './check.js';

/** Finds the settings that load, and that GitLab as it is would leave without effect. */
export async function checkSettings(context: Context, placeOf: PlaceOf): Promise<Check[]> {
  const checks = [checkNames(context, placeOf), checkGroups(context, placeOf), checkRetries(context, placeOf)];
  return (await Promise.all(checks)).flat();
}

/** The chat is the one audience that is not in the configuration. */
export function checkAudience({ openIncidents, triagers }: Config, chatVariables: string[]): Check[] {
  const { enabled, rotation, codeOwners } = openIncidents;
  if (!enabled || codeOwners || [...triagers, ...rotation, ...chatVariables].length > 0) return [];
  const fix = 'Set `triagers`, `openIncidents.rotation` or RCA_CHAT_WEBHOOK_URL.';
  return [warning('triagers', 'Nobody would hear of an incident that the bot opens.', fix)];
}

async function checkNames({ gitlab, config }: Context, placeOf: PlaceOf): Promise<Check[]> {
  const lists = [
    { keys: ['triagers'], names: config.triagers },
    { keys: ['openIncidents', 'rotation'], names: config.openIncidents.rotation },
    ...config.escalation.map(({ mention }, step) => ({ keys: ['escalation', step, 'mention'], names: mention })),
  ];
  const fix = 'Write the name as it stands after the @ in GitLab. A private group must be visible to the token.';
  const checks: Check[] = [];
  for (const { keys, names } of lists) {
    for (const [index, name] of names.entries()) {
      if (!(await gitlab.accounts.exists(name)))
        checks.push(failed('triagers', `${placeOf(...keys, index)}: GitLab has no user or group ${name}.`, fix));
    }
  }
  return checks;
}

async function checkGroups({ scope, config }: Context, placeOf: PlaceOf): Promise<Check[]> {
  if (!config.openIncidents.enabled || config.openIncidents.groups || placeOf('openIncidents', 'groups')) return [];
  const place = placeOf('openIncidents', 'enabled');
  const fix = 'Set openIncidents.groups to true, or to false if that is what you mean.';
  return (await scope.watched()).flatMap((watched) =>
    watched.kind === 'group'
      ? [
          failed(
            'projects',
            `${place}: no incident is opened for the projects of the watched group ${watched.path}.`,
            fix,
          ),
        ]
      : [],
  );
}

/** A role below Developer has its own finding, and is a choice unless `automation.retry` is on. */
async function checkRetries({ gitlab, scope, config }: Context, placeOf: PlaceOf): Promise<Check[]> {
  const { administration, accounts } = gitlab;
  const me = await accounts.me();
  const named = config.openIncidents.branches.filter((branch) => !/[*?[{]/.test(branch));
  const checks: Check[] = [];
  for (const { id, path, defaultBranch } of await scope.namedProjects()) {
    if (((await unlessDenied(administration.accessLevel(id, me.id))) ?? 0) < ROLES.developer) continue;
    for (const branch of named.length > 0 || !defaultBranch ? named : [defaultBranch]) {
      if (await administration.mayRunJobs(id, me.id, branch)) continue;
      const finding = `${me.username} may not retry jobs on ${branch} of ${path}, which is protected.`;
      const fix = "Allow it to merge there, under the project's Settings > Repository > Protected branches.";
      checks.push(
        config.automation.retry
          ? failed('projects', `${placeOf('automation', 'retry')}: ${finding}`, fix)
          : warning('projects', finding, fix),
      );
    }
  }
  return checks;
}
