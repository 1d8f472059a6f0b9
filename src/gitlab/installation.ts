import type { Project } from '../model/pipeline.js';
import { hasAnyLabel, type LabelScheme } from '../model/root-cause.js';
import { HOOK_EVENTS, type Hook, type HookEvent, type LabelSpec } from './administration.js';
import type { GitLab } from './gitlab.js';

export const HOOK_NAME = 'rca-bot';
/** From here on, hooks have names and their events say an issue's type. */
export const OLDEST_GITLAB = '17.2';

export async function missingLabels(gitlab: GitLab, home: Project, scheme: LabelScheme): Promise<LabelSpec[]> {
  const existing = await gitlab.administration.labelNames(home.id);
  const wanted = new Map([...scheme.causes, ...scheme.obstacles].map((each) => [each.label, each]));
  return [...wanted.values()]
    .filter(({ label }) => !hasAnyLabel(existing, [label]))
    .map(({ label, color, description }) => ({ name: label, color, description }));
}

export function eventsFor(project: Project, home: Project): readonly HookEvent[] {
  return project.id === home.id ? HOOK_EVENTS : ['pipeline', 'job'];
}

export function isOurHook(hook: Hook, url?: string): boolean {
  return hook.name === HOOK_NAME || hook.url === url;
}
