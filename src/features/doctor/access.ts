import { ROLES } from '../../gitlab/administration.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { OLDEST_GITLAB } from '../../gitlab/installation.js';
import { DAY } from '../../model/time.js';
import type { Context } from '../context.js';
import { type Check, failed, ok, warning } from './check.js';

const EXPIRY_NOTICE_DAYS = 30;

export async function checkToken({ gitlab, now }: Context): Promise<Check[]> {
  const me = await gitlab.accounts.me();
  const checks = [
    me.bot
      ? ok('token', `It belongs to ${me.username}.`)
      : warning(
          'token',
          `It belongs to ${me.username}, who seems to be a person. The bot ignores what its own user does.`,
          'Use a project or group access token, or a service account.',
        ),
  ];
  const token = await unlessDenied(gitlab.administration.token());
  if (!token) return [...checks, warning('token', 'GitLab does not tell its scopes or expiry.', 'Check them by hand.')];

  if (!token.fineGrained && !token.scopes.includes('api')) {
    checks.push(failed('token', `Its scopes are ${token.scopes.join(', ')}.`, 'Create a token with the api scope.'));
  }
  if (token.expiresAt === null) return [...checks, ok('token', 'It does not expire.')];
  const expiry = `It expires on ${new Date(token.expiresAt).toISOString().slice(0, 10)}.`;
  const fix = `Rotate or replace it. If the bot keeps no database, add ${me.username} to formerBots when you replace it.`;
  return [
    ...checks,
    token.expiresAt - now() < EXPIRY_NOTICE_DAYS * DAY ? warning('token', expiry, fix) : ok('token', expiry),
  ];
}

export async function checkProjects({ gitlab, scope, config }: Context): Promise<Check[]> {
  const [me, home] = await Promise.all([gitlab.accounts.me(), scope.home()]);
  const checks: Check[] = [];
  for (const project of await scope.namedProjects()) {
    const level = (await unlessDenied(gitlab.administration.accessLevel(project.id, me.id))) ?? 0;
    const role = Object.entries(ROLES).findLast(([, each]) => each <= level)?.[0] ?? 'none';
    const finding = `The token's role in ${project.path} is ${role}.`;
    const logsAreOpen = project.id !== home.id && project.audiences.logs.outsiders !== 'none';
    const fix = `Give ${me.username} at least the Reporter role there.`;
    if (level < ROLES.reporter && !logsAreOpen) checks.push(failed('projects', finding, fix));
    else if (level < ROLES.developer && config.automation.retry)
      checks.push(
        warning('projects', finding, 'For automation.retry to retry jobs there, give it the Developer role.'),
      );
    else if (level < ROLES.developer && project.id === home.id)
      checks.push(ok('projects', `${finding} Threads stay unresolved on incidents that others open.`));
    else checks.push(ok('projects', finding));
  }
  for (const watched of await scope.watched()) {
    if (watched.kind === 'group') checks.push(ok('projects', `The group ${watched.path} is watched.`));
    if (watched.kind === 'missing') {
      const fix = `Correct RCA_WATCH, or give ${me.username} the Reporter role there.`;
      checks.push(failed('projects', `The token can see no project or group ${watched.entry}.`, fix));
    }
  }
  return checks;
}

export async function checkVersion({ gitlab }: Context): Promise<Check[]> {
  const version = await unlessDenied(gitlab.administration.version());
  if (version === null)
    return [warning('gitlab', 'The token may not read its version.', `Check that it is ${OLDEST_GITLAB} or later.`)];
  return version.localeCompare(OLDEST_GITLAB, 'en', { numeric: true }) >= 0
    ? [ok('gitlab', `Version ${version} is supported.`)]
    : [
        warning(
          'gitlab',
          `Version ${version} is older than any that the bot is made for.`,
          `Upgrade to ${OLDEST_GITLAB} or later.`,
        ),
      ];
}
