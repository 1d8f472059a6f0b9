import { GitLabError } from '../../gitlab/errors.js';
import type { Context } from '../context.js';
import { checkLabels, checkProjects, checkToken } from './access.js';
import { type Check, failed } from './check.js';
import { checkHooks } from './hooks.js';
import { checkIncidents } from './incidents.js';

interface Step {
  subject: string;
  run: () => Promise<Check[]>;
  /** What to do when GitLab refuses. */
  fix: string;
  /** The later steps could only repeat this one's failure. */
  essential?: boolean;
}

const GIVE_ROLE = 'Give the token the api scope and at least the Reporter role.';

/** Checks the installation against GitLab, changing nothing. */
export async function* examine(context: Context, hasWebhookSecret: boolean): AsyncGenerator<Check> {
  const steps: Step[] = [
    {
      subject: 'token',
      run: () => checkToken(context),
      fix: 'Check GITLAB_URL, and set GITLAB_TOKEN to a valid token with the api scope.',
      essential: true,
    },
    {
      subject: 'projects',
      run: () => checkProjects(context),
      fix: "Correct RCA_PROJECT, or give the token's user the Reporter role there.",
      essential: true,
    },
    { subject: 'labels', run: () => checkLabels(context), fix: GIVE_ROLE },
    { subject: 'hooks', run: () => checkHooks(context, hasWebhookSecret), fix: GIVE_ROLE },
    { subject: 'selection', run: () => checkIncidents(context), fix: GIVE_ROLE },
  ];
  for (const { subject, run, fix, essential } of steps) {
    try {
      yield* await run();
    } catch (error) {
      if (!(error instanceof GitLabError)) throw error;
      yield failed(subject, error.message, (error.status ?? 0) >= 500 ? 'Try again once GitLab has recovered.' : fix);
      if (essential) return;
    }
  }
}
