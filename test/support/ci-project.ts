import { onTestFinished } from 'vitest';
import type { Routes } from '../../src/simulator/call.js';
import { SimulatedGitLab } from '../../src/simulator/simulated-gitlab.js';
import { withFaults } from './faults.js';

export const TOKEN = 'token-of-the-reader';

/** A simulated GitLab with one project, and the only two variables that reading its jobs takes. */
export async function ciProject(routes: Routes = {}) {
  const gitlab = withFaults(await SimulatedGitLab.start({ routes }));
  onTestFinished(() => gitlab.close());
  const user = gitlab.addUser('reader', { token: TOKEN });
  return { gitlab, user, project: gitlab.addProject('acme/app'), env: { GITLAB_URL: gitlab.url, GITLAB_TOKEN: TOKEN } };
}
