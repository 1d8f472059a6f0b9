import type { Project } from '../model/pipeline.js';
import { hasAnyLabel, type LabelScheme } from '../model/root-cause.js';
import { HOOK_EVENTS, type Hook, type HookEvent, type LabelSpec } from './administration.js';
import type { GitLab } from './gitlab.js';

export const HOOK_NAME = 'rca-bot';
/** From here on, hooks have names and their events say an issue's type. */
export const OLDEST_GITLAB = '17.2';
const GITLAB_COM = /^(?:www\.)?gitlab\.com$/;
const PAID_PLANS = ['premium', 'ultimate', 'bronze', 'silver', 'gold', 'opensource'];

export function missingLabels(existing: string[], scheme: LabelScheme): LabelSpec[] {
  const wanted = new Map([...scheme.causes, ...scheme.obstacles].map((each) => [each.label, each]));
  return [...wanted.values()]
    .filter(({ label }) => !hasAnyLabel(existing, [label]))
    .map(({ label, color, description }) => ({ name: label, color, description }));
}

/**
 * On GitLab.com Free, all hooks of a top-level group share 500 calls a minute, and past that GitLab turns off every one,
 * other tools' too. A job sends four events. `maybe` is GitLab.com with a plan that the token may not read.
 */
export async function hasLowHookLimit(gitlab: GitLab, { path, url }: Project): Promise<'yes' | 'maybe' | 'no'> {
  const plan = await gitlab.administration.plan(path.split('/')[0] ?? path);
  if (plan === 'free') return 'yes';
  const isGitLabCom = [url, gitlab.url].some((each) => URL.canParse(each) && GITLAB_COM.test(new URL(each).hostname));
  return isGitLabCom && !PAID_PLANS.includes(plan ?? '') ? 'maybe' : 'no';
}

/** The events that the bot cannot do without. Job events only make it quicker. */
export function neededEvents(project: Project, home: Project): HookEvent[] {
  return project.id === home.id ? HOOK_EVENTS.filter((event) => event !== 'job') : ['pipeline'];
}

export function isOurHook(hook: Hook, url?: string): boolean {
  return hook.name === HOOK_NAME || hook.url === url;
}
