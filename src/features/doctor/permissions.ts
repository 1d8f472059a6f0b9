import { GitLabError, unlessDenied } from '../../gitlab/errors.js';
import type { Context } from '../context.js';
import { type Check, failed, ok } from './check.js';

/** A fine-grained token has permissions in place of scopes, so each kind of read is tried. A write cannot be. */
export async function checkPermissions({ gitlab, scope }: Context): Promise<Check[]> {
  // One that may not even read itself is probably fine-grained too.
  const token = await unlessDenied(gitlab.administration.token());
  if (token && !token.fineGrained) return [];
  const home = await scope.home();
  const checks: Check[] = [];
  for (const project of await scope.namedProjects()) {
    const refused: string[] = [];
    const tryReading = async (what: string, path: string, query?: Record<string, string>): Promise<number | null> => {
      try {
        return await gitlab.administration.firstId(`projects/${project.id}/${path}`, query);
      } catch (error) {
        if (!(error instanceof GitLabError) || (error.status !== 403 && error.status !== 404)) throw error;
        // A project with no commit yet answers 404.
        if (error.status === 403) refused.push(what);
        return null;
      }
    };
    if (project.id === home.id) {
      await tryReading('issues', 'issues');
      await tryReading('labels', 'labels');
    }
    await tryReading('members', 'members/all');
    const pipelineId = await tryReading('pipelines', 'pipelines');
    const jobId = pipelineId && (await tryReading('jobs', `pipelines/${pipelineId}/jobs`));
    if (jobId) await tryReading('job logs', `jobs/${jobId}/trace`, { byte_limit: '1' });
    // A tracker may have these turned off, and needs them only if it has pipelines.
    if (project.id !== home.id || pipelineId !== null) {
      await tryReading('commits', 'repository/commits');
      const branch = project.defaultBranch;
      if (branch) await tryReading('comparisons', 'repository/compare', { from: branch, to: branch });
      await tryReading('merge requests', 'merge_requests');
    }
    const finding = `It may not read the ${refused.join(', ')} of ${project.path}.`;
    if (refused.length > 0) checks.push(failed('token', finding, 'Create a token that has these permissions there.'));
  }
  return checks.length > 0 || !token
    ? checks
    : [ok('token', 'It is fine-grained, and every read that was tried worked. Its rights to write were not tried.')];
}
