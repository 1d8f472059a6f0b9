import { analyse } from '../evidence/analyse.js';
import { unlessDenied } from '../gitlab/errors.js';
import type { Issue, IssueRef } from '../model/incident.js';
import { type ChosenCause, chosenCause, needsLabelEvents } from '../triage/chosen-cause.js';
import { readConversation, withDuplicateNoted } from '../triage/conversation.js';
import { decide } from '../triage/decide.js';
import { deservesNewThread, isMasterBroken } from '../triage/selection.js';
import { carryOut } from './carry-out.js';
import type { Context, Outcome } from './context.js';

/** Brings one incident up to date: its thread, and any reply that is due. */
export async function triageIncident(context: Context, ref: IssueRef): Promise<Outcome> {
  const { gitlab, scope, config, scheme, store } = context;
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  if (ref.projectId !== home.id) return {};

  const found = await unlessDenied(gitlab.issues.show(ref));
  if (!found) context.log.warn(`Issue #${ref.iid} was deleted, or the token may not read it.`);
  if (!found || !isMasterBroken(found, config.incidents, identity)) return {};

  const discussions = await gitlab.issues.discussions(ref);
  const conversation = readConversation(discussions, identity);
  if (!conversation.thread && !deservesNewThread(found, config.incidents, scheme, context.now())) return {};

  const [issue, chosen, analysis] = await Promise.all([
    gitlab.issues.withBotFlags(withDuplicateNoted(found, discussions)),
    readChosenCause(context, ref, found),
    analyse(context, {
      texts: [found.description, conversation.comments.map((comment) => comment.body).join('\n')],
      posted: conversation.thread?.record.findings ?? [],
      readers: config.quoteLessVisibleLogs || found.confidential ? 'members' : home.issueAudience,
    }),
  ]);
  await store.incidentPipelines.link(ref, analysis.pipelines, context.now());

  const situation = { issue, conversation, chosen, analysis, config, scheme, now: context.now() };
  const { actions, lookAgainAt } = decide(situation);
  await carryOut({ context, ref, situation }, actions, identity);
  return { lookAgainAt };
}

export async function readChosenCause(
  { gitlab, scheme }: Context,
  ref: IssueRef,
  issue: Issue,
): Promise<ChosenCause | null> {
  const events = needsLabelEvents(issue, scheme) ? await unlessDenied(gitlab.issues.labelEvents(ref)) : null;
  return chosenCause(issue, events ?? [], scheme);
}
