import type { Attribution } from '../../diagnosis/suspects.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { Sources } from '../../history/sources.js';
import type { Instant } from '../../model/time.js';
import { readConversation } from '../conversation.js';
import { correctionsIn } from '../corrections.js';
import { isMasterBroken } from '../selection.js';

/** Each takes a call. */
const MOST_THREADS = 10;

/** What bisections and people have settled on the incidents since then. Without a database, only their threads know. */
export async function attributionsSince({ gitlab, scope, config }: Sources, since: Instant): Promise<Attribution[]> {
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const found: Attribution[] = [];
  let threads = 0;
  for (const type of config.incidents.types) {
    for await (const issue of gitlab.issues.list(home.id, { type, createdAfter: since })) {
      // A culprit is recorded in a reply, so beside a thread.
      if (!isMasterBroken(issue, config.incidents, identity) || (issue.commentCount ?? 2) < 2) continue;
      const discussions = await unlessDenied(gitlab.issues.discussions({ projectId: home.id, iid: issue.iid }));
      found.push(...correctionsIn(readConversation(discussions ?? [], identity)).attributions);
      if (++threads === MOST_THREADS) return found;
    }
  }
  return found;
}
