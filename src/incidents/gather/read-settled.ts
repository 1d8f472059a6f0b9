import type { Diagnosis } from '../../diagnosis/analysis.js';
import type { Corrections } from '../../diagnosis/judge/corrections.js';
import { postedAs } from '../../diagnosis/judge/withheld.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { Sources } from '../../history/sources.js';
import { readConversation } from '../conversation.js';
import { correctionsIn } from '../corrections.js';
import { isMasterBroken } from '../selection.js';

/** Each takes a call. */
const MOST_THREADS = 10;

export type Settled = Pick<Corrections, 'attributions' | 'cleared'>;

/** What bisections and people have settled about these breaks. Without a database, only the incidents' threads know. */
export async function settledAbout({ gitlab, scope, config }: Sources, breaks: Diagnosis[]): Promise<Settled> {
  const since = Math.min(...breaks.flatMap((each) => each.since ?? []));
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const found: Settled = { attributions: [], cleared: [] };
  let threads = 0;
  for (const type of config.incidents.types) {
    for await (const issue of gitlab.issues.list(home.id, { type, createdAfter: since })) {
      // Either is recorded in a reply, so beside a thread.
      if (!isMasterBroken(issue, config.incidents, identity) || (issue.commentCount ?? 2) < 2) continue;
      const discussions = await unlessDenied(gitlab.issues.discussions({ projectId: home.id, iid: issue.iid }));
      const conversation = readConversation(discussions ?? [], identity);
      const { attributions, cleared } = correctionsIn(conversation);
      found.attributions.push(...attributions);
      // A change that is innocent of one break may have caused another.
      if (conversation.thread?.record.breaks.some((posted) => postedAs(posted, breaks))) found.cleared.push(...cleared);
      if (++threads === MOST_THREADS) return found;
    }
  }
  return found;
}
