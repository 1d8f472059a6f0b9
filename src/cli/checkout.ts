import { spawnSync } from 'node:child_process';
import type { Checkout } from '../features/explain/address.js';
import { projectOfRemote } from '../gitlab/ci-links.js';

/** Empty where git is missing or has no answer. */
function git(...args: string[]): string {
  const { status, stdout } = spawnSync('git', args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : '';
}

/** The working folder's checkout, if it has a remote on this GitLab. A remote gives a project's path, and is never called. */
export function findCheckout(gitlabUrl: string): Checkout | null {
  const branch = git('symbolic-ref', '--short', 'HEAD');
  const remotes = new Set([git('config', `branch.${branch}.remote`), 'origin', ...git('remote').split('\n')]);
  for (const remote of remotes) {
    const projectPath = remote && projectOfRemote(git('remote', 'get-url', '--', remote), gitlabUrl);
    if (!projectPath) continue;
    const upstream = git('config', `branch.${branch}.merge`).replace(/^refs\/heads\//, '');
    return { projectPath, branch: branch || null, upstream: upstream || null, sha: git('rev-parse', 'HEAD') };
  }
  return null;
}
