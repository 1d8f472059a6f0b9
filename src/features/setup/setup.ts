import { isDenied } from '../../gitlab/errors.js';
import { HOOK_NAME, hasLowHookLimit, isOurHook, missingLabels, neededEvents } from '../../gitlab/installation.js';
import { messageOf } from '../../model/errors.js';
import type { Project } from '../../model/pipeline.js';
import type { LabelScheme } from '../../model/root-cause.js';
import { publish } from '../../publish/actions.js';
import type { Context } from '../context.js';

/** Beyond this, hooking a group's projects is too large a change to make unasked. */
const GROUP_HOOK_LIMIT = 50;

/** Returns how many labels were missing. Existing ones keep their colours and descriptions. */
export async function createLabels(context: Context, existing: string[], scheme: LabelScheme): Promise<number> {
  const home = await context.scope.home();
  const missing = missingLabels(existing, scheme);
  await publish(
    context.writer,
    missing.map((label) => ({ type: 'create-label', projectId: home.id, label })),
  );
  return missing.length;
}

/** Gives each project one hook. Returns what could not be done, and goes on past it. */
export async function ensureHooks(context: Context, url: string, secret: string): Promise<string[]> {
  const { gitlab, scope, writer } = context;
  const home = await scope.home();
  const { projects, problems } = await projectsToHook(context);
  for (const project of projects) {
    try {
      const existing = (await gitlab.administration.hooks(project.id)).find((hook) => isOurHook(hook, url));
      const events = neededEvents(project, home);
      if ((await hasLowHookLimit(gitlab, project)) === 'no') events.push('job');
      // Saved even if it looks right: its secret cannot be read back, and may have changed.
      const hook = { url, name: HOOK_NAME, secret, events };
      await publish(writer, [{ type: 'save-hook', project, hookId: existing?.id ?? null, hook }]);
    } catch (error) {
      const fix = isDenied(error) ? ' Managing hooks needs the Maintainer role.' : '';
      problems.push(`No hook on ${project.path}: ${messageOf(error)}${fix}`);
    }
  }
  return problems;
}

async function projectsToHook({ gitlab, scope }: Context): Promise<{ projects: Project[]; problems: string[] }> {
  const projects = await scope.namedProjects();
  const problems: string[] = [];
  for (const watched of await scope.watched()) {
    if (watched.kind === 'missing') problems.push(`RCA_WATCH: the token can see no project or group ${watched.entry}.`);
    if (watched.kind !== 'group') continue;
    const members: Project[] = [];
    for await (const project of gitlab.projects.inGroup(watched.path)) {
      if (members.push(project) > GROUP_HOOK_LIMIT) break;
    }
    if (members.length <= GROUP_HOOK_LIMIT) projects.push(...members);
    else
      problems.push(
        `${watched.path} has over ${GROUP_HOOK_LIMIT} projects, so they got no hooks. Name those that need one in RCA_WATCH.`,
      );
  }
  return { projects: [...new Map(projects.map((project) => [project.id, project])).values()], problems };
}
