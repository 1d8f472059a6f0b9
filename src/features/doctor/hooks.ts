import type { Hook } from '../../gitlab/administration.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { hasLowHookLimit, isOurHook, neededEvents } from '../../gitlab/installation.js';
import type { Project } from '../../model/pipeline.js';
import type { Context } from '../context.js';
import { type Check, failed, ok, warning } from './check.js';

const RUN_SETUP = 'Run `rca-bot setup --url` with the address at which GitLab reaches the bot.';
const FREE_LIMIT = 'On GitLab.com Free, about 125 jobs a minute would turn off every webhook of the group.';
/** Each costs a call. */
const MAX_GROUP_PROJECTS = 200;

export async function checkHooks(context: Context, hasSecret: boolean): Promise<Check[]> {
  if (!hasSecret) return [ok('hooks', 'GITLAB_WEBHOOK_SECRET is not set, so the bot relies on the sweep alone.')];
  const projects = await context.scope.namedProjects();
  const checks = await Promise.all(projects.map((project) => checkProjectHook(context, project)));
  return [...checks.flat(), ...(await checkGroupHooks(context, projects))];
}

async function checkProjectHook(context: Context, project: Project): Promise<Check[]> {
  const hooks = await unlessDenied(context.gitlab.administration.hooks(project.id));
  if (!hooks) {
    const fix = "Look at them under the project's Settings > Webhooks, or run doctor with a Maintainer's token.";
    return [warning('hooks', `The token may not list the hooks of ${project.path}.`, fix)];
  }
  // One that was made by hand has no name of ours.
  const hook = hooks.find((each) => isOurHook(each)) ?? hooks.find(({ url }) => url.endsWith('/webhook'));
  if (!hook)
    return [warning('hooks', `${project.path} has no hook, so its changes wait for the next sweep.`, RUN_SETUP)];

  const missing = neededEvents(project, await context.scope.home()).filter((event) => !hook.events.includes(event));
  if (missing.length > 0)
    return [failed('hooks', `The hook on ${project.path} lacks these events: ${missing.join(', ')}.`, RUN_SETUP)];
  return [await checkDeliveries(context, project, hook), ...(await checkJobEvents(context, project, hook))];
}

/** `setup` hooks a watched group's projects too. They need no hook, but one with job events does the same harm. */
async function checkGroupHooks(context: Context, named: Project[]): Promise<Check[]> {
  const { gitlab, scope } = context;
  const others = (await scope.allProjects()).filter(({ id }) => !named.some((project) => project.id === id));
  const checks: Check[] = [];
  for (const project of others.slice(0, MAX_GROUP_PROJECTS)) {
    const hook = (await unlessDenied(gitlab.administration.hooks(project.id)))?.find((each) => isOurHook(each));
    if (hook?.events.includes('job')) checks.push(...(await checkJobEvents(context, project, hook)));
  }
  return checks;
}

async function checkJobEvents({ gitlab }: Context, project: Project, hook: Hook): Promise<Check[]> {
  const lowLimit = await hasLowHookLimit(gitlab, project);
  const subject = `The hook on ${project.path}`;
  if (hook.events.includes('job')) {
    const finding = `${subject} has job events. ${FREE_LIMIT}`;
    if (lowLimit === 'yes') return [failed('hooks', finding, `${RUN_SETUP} That takes them off.`)];
    const fix = `The token may not read the group's plan. Unless it is a paid one: ${RUN_SETUP}`;
    return lowLimit === 'maybe' ? [warning('hooks', finding, fix)] : [];
  }
  const finding = `${subject} lacks job events, so a failed job is noticed later: when its pipeline ends, or by the sweep.`;
  if (lowLimit === 'no') return [warning('hooks', finding, RUN_SETUP)];
  const onPaidPlan =
    lowLimit === 'maybe' ? " On a paid plan, run `rca-bot setup --url` with an Owner's token to add them." : '';
  return [ok('hooks', `${finding} They are off on purpose. ${FREE_LIMIT}${onPaidPlan}`)];
}

async function checkDeliveries({ gitlab }: Context, project: Project, hook: Hook): Promise<Check> {
  const deliveries = (await unlessDenied(gitlab.administration.recentDeliveries(project.id, hook.id))) ?? [];
  const failures = deliveries.filter((status) => !/^[23]\d\d$/.test(status));
  const [latest] = deliveries;
  const fix =
    failures[0] === '401'
      ? `Its secret is not the bot's GITLAB_WEBHOOK_SECRET. ${RUN_SETUP}`
      : 'Check that `rca-bot serve` is running and that GitLab can reach it; a local address needs an administrator to allow it.';

  if (hook.disabled) {
    return failed(
      'hooks',
      `GitLab has disabled the hook on ${project.path}.`,
      `${fix} Then send a test event from its settings.`,
    );
  }
  if (latest !== undefined && latest === failures[0]) {
    return failed('hooks', `The last delivery from ${project.path} failed (${latest}).`, fix);
  }
  const finding = `The hook on ${project.path}: ${failures.length} of ${deliveries.length} recent deliveries failed.`;
  return failures.length > 0 ? warning('hooks', finding, fix) : ok('hooks', finding);
}
