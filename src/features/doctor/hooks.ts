import type { Hook } from '../../gitlab/administration.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { eventsFor, isOurHook } from '../../gitlab/installation.js';
import type { Project } from '../../model/pipeline.js';
import type { Context } from '../context.js';
import { type Check, failed, ok, warning } from './check.js';

const RUN_SETUP = 'Run `rca-bot setup --url` with the address at which GitLab reaches the bot.';

export async function checkHooks(context: Context, hasSecret: boolean): Promise<Check[]> {
  if (!hasSecret) return [ok('hooks', 'GITLAB_WEBHOOK_SECRET is not set, so the bot relies on the sweep alone.')];
  const projects = await context.scope.namedProjects();
  return Promise.all(projects.map((project) => checkProjectHook(context, project)));
}

async function checkProjectHook(context: Context, project: Project): Promise<Check> {
  const hooks = await unlessDenied(context.gitlab.administration.hooks(project.id));
  if (!hooks) {
    const fix = "Look at them under the project's Settings > Webhooks, or run doctor with a Maintainer's token.";
    return warning('hooks', `The token may not list the hooks of ${project.path}.`, fix);
  }
  // One that was made by hand has no name of ours.
  const hook = hooks.find((each) => isOurHook(each)) ?? hooks.find(({ url }) => url.endsWith('/webhook'));
  if (!hook) return warning('hooks', `${project.path} has no hook, so its changes wait for the next sweep.`, RUN_SETUP);

  const missing = eventsFor(project, await context.scope.home()).filter((event) => !hook.events.includes(event));
  if (missing.some((event) => event !== 'job'))
    return failed('hooks', `The hook on ${project.path} lacks these events: ${missing.join(', ')}.`, RUN_SETUP);
  const deliveries = await checkDeliveries(context, project, hook);
  if (missing.length === 0 || deliveries.status !== 'ok') return deliveries;
  const finding = `The hook on ${project.path} lacks job events, so a failed job is noticed only when its pipeline ends, or by the sweep.`;
  return warning('hooks', finding, RUN_SETUP);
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
