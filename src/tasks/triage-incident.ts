import { analyse } from '../evidence/analyse.js';
import type { IssueRef } from '../model/incident.js';
import { chosenCause } from '../triage/chosen-cause.js';
import { readConversation, withDuplicateNoted } from '../triage/conversation.js';
import { decide } from '../triage/decide.js';
import { deservesNewThread } from '../triage/selection.js';
import { carryOut } from './carry-out.js';
import type { Context, Outcome } from './context.js';
import { readIncident, readLabelEvents, saveIncident } from './record-incident.js';

/** Brings one incident up to date: its thread, any reply that is due, and its record. */
export async function triageIncident(context: Context, ref: IssueRef): Promise<Outcome> {
  const { gitlab, scope, config, scheme, store } = context;
  const found = await readIncident(context, ref);
  if (!found) return {};

  const [home, identity, discussions, labelEvents, flagged] = await Promise.all([
    scope.home(),
    gitlab.accounts.identity(),
    gitlab.issues.discussions(ref),
    readLabelEvents(context, ref, found),
    gitlab.issues.withBotFlags(found),
  ]);
  const issue = withDuplicateNoted(flagged, discussions);
  const conversation = readConversation(discussions, identity);
  const facts = { issue, labelEvents, thread: conversation.thread };
  if (!conversation.thread && !deservesNewThread(issue, config.incidents, scheme, context.now())) {
    await saveIncident(context, ref.projectId, facts);
    return {};
  }

  const analysis = await analyse(context, {
    incident: ref,
    texts: [issue.description, conversation.comments.map((comment) => comment.body).join('\n')],
    posted: conversation.thread?.record.findings ?? [],
    readers: issue.confidential ? 'members' : home.issueAudience,
  });
  await store.incidentPipelines.link(ref, analysis.pipelines, context.now());

  const chosen = chosenCause(issue, labelEvents, scheme);
  const situation = { issue, conversation, chosen, analysis, config, scheme, now: context.now() };
  const { actions, record, lookAgainAt } = decide(situation);
  const threadNoteId = await carryOut({ context, ref, situation }, actions, identity);
  await saveIncident(context, ref.projectId, { ...facts, posted: { record, noteId: threadNoteId } });
  return { lookAgainAt };
}
