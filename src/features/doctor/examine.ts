import type { PlaceOf } from '../../config/ignored.js';
import { GitLabError } from '../../gitlab/errors.js';
import { checkBisect } from '../check-bisect.js';
import type { Context } from '../context.js';
import { checkProjects, checkToken, checkVersion } from './access.js';
import { type Check, failed } from './check.js';
import { checkHooks } from './hooks.js';
import { checkIncidents } from './incidents.js';
import { checkLabels } from './labels.js';
import { checkPermissions } from './permissions.js';
import { checkQuarantine } from './quarantine.js';
import { checkSettings } from './settings.js';
import { checkVisibility } from './visibility.js';

const GIVE_TOKEN = 'Check GITLAB_URL, and set GITLAB_TOKEN to a valid token with the api scope.';
const GIVE_PROJECT = "Correct RCA_PROJECT, or give the token's user the Reporter role there.";
const GIVE_ROLE =
  'Give the token the api scope and at least the Reporter role. A fine-grained one needs the permission for this call.';

/** Checks the installation against GitLab, changing nothing. */
export async function* examine(context: Context, hasWebhookSecret: boolean, placeOf: PlaceOf): AsyncGenerator<Check> {
  // `fix` is for when GitLab refuses. After an essential step, the later ones could only repeat its failure.
  const steps = [
    { subject: 'token', run: checkToken, fix: GIVE_TOKEN, essential: true },
    { subject: 'projects', run: checkProjects, fix: GIVE_PROJECT, essential: true },
    { subject: 'token', run: checkPermissions, fix: GIVE_TOKEN },
    { subject: 'gitlab', run: checkVersion, fix: GIVE_ROLE },
    { subject: 'settings', run: () => checkSettings(context, placeOf), fix: GIVE_ROLE },
    { subject: 'visibility', run: checkVisibility, fix: GIVE_ROLE },
    { subject: 'labels', run: checkLabels, fix: GIVE_ROLE },
    { subject: 'hooks', run: () => checkHooks(context, hasWebhookSecret), fix: GIVE_ROLE },
    { subject: 'quarantine', run: checkQuarantine, fix: GIVE_ROLE },
    { subject: 'bisect', run: checkBisect, fix: GIVE_ROLE },
    { subject: 'selection', run: checkIncidents, fix: GIVE_ROLE },
  ];
  for (const { subject, run, fix, essential } of steps) {
    try {
      yield* await run(context);
    } catch (error) {
      if (!(error instanceof GitLabError)) throw error;
      yield failed(subject, error.message, (error.status ?? 0) >= 500 ? 'Try again once GitLab has recovered.' : fix);
      if (essential) return;
    }
  }
}
