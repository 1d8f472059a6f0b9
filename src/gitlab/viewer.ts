import pLimit from 'p-limit';
import type { Feature } from '../model/audience.js';
import type { Project } from '../model/pipeline.js';
import type { Viewer } from '../model/viewer.js';
import type { GitLab } from './gitlab.js';
import type { SignedInUser } from './oauth.js';

const PARALLEL_READS = 8;
const SHOWN: Feature[] = ['logs', 'code', 'mergeRequests', 'issues'];

/** What this user may read of the projects, asked with the bot's own token. Null if GitLab has shut them out. */
export async function readViewer(
  { members }: GitLab,
  user: SignedInUser,
  home: Project,
  others: Project[],
): Promise<Viewer | null> {
  const { username, shutOut } = (await members.account(user.id)) ?? { ...user, shutOut: false };
  if (shutOut) return null;

  const readableIn = async ({ id, audiences }: Project): Promise<Set<Feature>> => {
    const isOpen = SHOWN.every((feature) => audiences[feature].outsiders === 'everyone');
    const role = isOpen ? 0 : await members.roleOf(id, user.id);
    const readable = new Set<Feature>();
    for (const feature of SHOWN) {
      const { outsiders, role: needed } = audiences[feature];
      if (outsiders === 'everyone' || role >= needed) readable.add(feature);
      else if (outsiders === 'signed-in' && !(await members.isExternal(username))) readable.add(feature);
    }
    return readable;
  };
  const limit = pLimit(PARALLEL_READS);
  const distinct = new Map([home, ...others].map((project) => [project.id, project]));
  const all = await Promise.all(
    [...distinct.values()].map((project) => limit(async () => ({ project, readable: await readableIn(project) }))),
  );
  return {
    username,
    projects: all
      .filter(({ readable }) => readable.has('logs'))
      .map(({ project: { id, url }, readable }) => ({
        ...{ id, url },
        code: readable.has('code') && readable.has('mergeRequests'),
        issues: readable.has('issues'),
      })),
    tracker: all.some(({ project, readable }) => project.id === home.id && readable.has('issues')) ? home.url : null,
    readsAll: all.every(({ readable }) => readable.size === SHOWN.length),
  };
}
