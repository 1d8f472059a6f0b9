import { z } from 'zod';
import { unlessDenied } from '../../gitlab/errors.js';
import { readConversation } from '../../incidents/conversation.js';
import { ourIssues } from '../../incidents/gather/our-issues.js';
import { onlyOne } from '../../incidents/our-issue.js';
import { deservesNewThread, hasRcaLabel, isMasterBroken } from '../../incidents/selection.js';
import type { IssueRef } from '../../model/incident.js';
import type { Outcome } from '../../model/task.js';
import { DAY, MINUTE } from '../../model/time.js';
import { publish } from '../../publish/actions.js';
import type { Context } from '../context.js';
import { isBacklog } from './decide/reminders.js';
import type { DigestStanding } from './decide/situation.js';
import { digestIssue, type Overdue } from './view/digest.js';

const LAST_LOOK = 'digest';
const iids = z.array(z.int()).catch([]);
const lastLookSchema = z.object({ at: z.number(), listed: iids });
/** Fewer reminders are no flood, and each is of more use in its own thread. */
const FEWEST_IN_DIGEST = 5;
const LOOK_BACK = 90 * DAY;

export async function digestStanding({ store }: Context, { iid }: IssueRef): Promise<DigestStanding> {
  const look = await store.checkpoints.get(LAST_LOOK, lastLookSchema);
  return { lookedAt: look?.at ?? null, listed: look?.listed.includes(iid) ?? false };
}

/** Opens one issue in place of the reminders of a backlog, or finds the backlog small enough to be reminded one by one. */
export async function sendDigest(context: Context): Promise<Outcome> {
  const { scope, store, writer, config, now } = context;
  if (config.quiet) return {};
  const [at, home] = [now(), await scope.home()];
  const backlog = await readBacklog(context, home.id);
  // Looked for last, so that the look is fresh when the issue is created.
  const digests = await ourIssues(context, 'digest', { createdAfter: at - LOOK_BACK });
  const remembered = (await store.checkpoints.get(LAST_LOOK, lastLookSchema))?.listed ?? [];
  const listed = new Set([...remembered, ...digests.flatMap(({ data }) => iids.parse(data.incidents))]);
  const untold = backlog.filter(({ issue }) => !listed.has(issue.iid));
  const sends = untold.length >= FEWEST_IN_DIGEST;

  const latest = String(digests.at(-1)?.data.incidents);
  await publish(writer, onlyOne(digests.filter(({ data }) => String(data.incidents) === latest)).discards);
  if (sends) {
    await publish(writer, [{ type: 'create-issue', projectId: home.id, issue: digestIssue(untold, at, context) }]);
    for (const { issue } of untold) listed.add(issue.iid);
  }
  await store.checkpoints.set(LAST_LOOK, { at, listed: [...listed] });
  return {
    next: backlog.map(({ issue }) => ({ kind: 'incident', projectId: home.id, iid: issue.iid })),
    // An earlier attempt whose outcome is unknown may still land.
    lookAgainAt: sends ? now() + 2 * MINUTE : null,
  };
}

/** It includes the incidents whose thread or first reminder is still to come, or those would follow one by one. */
async function readBacklog({ gitlab, config, scheme, now }: Context, projectId: number): Promise<Overdue[]> {
  const identity = await gitlab.accounts.identity();
  const backlog: Overdue[] = [];
  for (const type of config.incidents.types) {
    const open = gitlab.issues.list(projectId, { type, state: 'opened', updatedAfter: now() - LOOK_BACK });
    for await (const issue of open) {
      if (!isMasterBroken(issue, config.incidents, identity) || hasRcaLabel(issue, scheme)) continue;
      const isRecent = deservesNewThread(issue, config.incidents, scheme, now());
      if (!isRecent && issue.commentCount === 0) continue;
      const discussions = await unlessDenied(gitlab.issues.discussions({ projectId, iid: issue.iid }));
      const conversation = readConversation(discussions ?? [], identity);
      const { thread } = conversation;
      if (thread?.record.duplicateOf) continue;
      if ((thread || isRecent) && isBacklog({ issue, conversation, config, now: now() }))
        backlog.push({ issue: await gitlab.issues.withBotFlags(issue), thread });
    }
  }
  return backlog;
}
