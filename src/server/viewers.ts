import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { Context } from '../features/context.js';
import type { SignedInUser } from '../gitlab/oauth.js';
import { readViewer } from '../gitlab/viewer.js';
import { type Instant, MINUTE } from '../model/time.js';
import type { Viewer } from '../model/viewer.js';

/** So long may somebody still see a project after losing their role in it. */
const FRESH_FOR = 5 * MINUTE;
const REMEMBERED_USERS = 1000;
const PARALLEL_READS = 8;

/** Null for an account that GitLab has blocked. It fails if GitLab does. */
export type ViewerOf = (user: SignedInUser) => Promise<Viewer | null>;

export function viewersOf({ gitlab, scope, store, now }: Context): ViewerOf {
  const known = new LRUCache<number, { at: Instant; viewer: ReturnType<ViewerOf> }>({ max: REMEMBERED_USERS });

  // A watched group may have thousands of projects, and only those of which something is recorded matter.
  const read: ViewerOf = async (user) => {
    const named = await scope.namedProjects();
    const limit = pLimit(PARALLEL_READS);
    const recorded = await Promise.all((await store.places.projects()).map((each) => limit(() => scope.locate(each))));
    const stillWatched = recorded.filter((project) => typeof project !== 'string');
    return readViewer(gitlab, user, await scope.home(), [...named, ...stillWatched]);
  };

  return (user) => {
    const earlier = known.get(user.id);
    if (earlier && Math.abs(now() - earlier.at) < FRESH_FOR) return earlier.viewer;
    const viewer = read(user);
    known.set(user.id, { at: now(), viewer });
    viewer.catch(() => known.delete(user.id));
    return viewer;
  };
}
