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
  const tracked = git('config', `branch.${branch}.merge`).replace(/^refs\/heads\//, '');
  const trackedRemote = git('config', `branch.${branch}.remote`);
  // A branch's remote may be an address in place of a name.
  const projectOf = (remote: string): string | never[] =>
    (remote && projectOfRemote(git('remote', 'get-url', '--', remote) || remote, gitlabUrl)) || [];
  const likely = [
    git('config', `branch.${branch}.pushRemote`) || git('config', 'remote.pushDefault'),
    // One that was cut from `upstream/main` is pushed to the fork.
    trackedRemote === 'upstream' && tracked !== branch ? '' : trackedRemote,
    'origin',
    'upstream',
  ].flatMap(projectOf);
  const pushedTo = likely.length > 0 ? [...new Set(likely)] : git('remote').split('\n').flatMap(projectOf).slice(0, 1);
  const [projectPath] = [...['upstream', trackedRemote, 'origin'].flatMap(projectOf), ...pushedTo];
  if (!projectPath) return null;
  return { projectPath, pushedTo, branch: branch || null, tracked: tracked || null, sha: git('rev-parse', 'HEAD') };
}
