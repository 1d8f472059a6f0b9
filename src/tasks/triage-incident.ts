import { unquoted } from '../diagnosis/group-findings.js';
import { analyse } from '../evidence/analyse.js';
import type { IssueRef } from '../model/incident.js';
import { chosenCause } from '../triage/chosen-cause.js';
import { readConversation, withDuplicateNoted } from '../triage/conversation.js';
import { decide } from '../triage/decide.js';
import { deservesNewThread } from '../triage/selection.js';
import { carryOut } from './carry-out.js';
import type { Context, Outcome } from './context.js';
import { readIncident, readLabelEvents, saveIncident } from './record-incident.js';
import { recallThread, rememberThread } from './thread-memory.js';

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
  const stored = await recallThread(context, ref, conversation);
  if (!stored || (!conversation.thread && !deservesNewThread(issue, config.incidents, scheme, context.now()))) {
    await saveIncident(context, ref.projectId, facts);
    return {};
  }
  for (const double of conversation.doubles) await context.writer.deleteNote(ref, double);

  const gathered = await analyse(context, {
    incident: ref,
    texts: [issue.description, conversation.comments.map((comment) => comment.body).join('\n')],
    posted: stored.findings,
    readers: issue.confidential ? 'members' : home.issueAudience,
  });
  // The thread before this one may have been deleted for what it quoted.
  const analysis = stored.replaced ? { ...gathered, findings: gathered.findings.map(unquoted) } : gathered;
  await store.incidentPipelines.link(ref, analysis.pipelines, context.now());

  const chosen = chosenCause(issue, labelEvents, scheme);
  const situation = { issue, conversation, stored, chosen, analysis, config, scheme, now: context.now() };
  const { actions, record, lookAgainAt } = decide(situation);
  const noteId = await carryOut({ context, ref, situation }, actions, identity);
  await rememberThread(context, ref, record, noteId);
  await saveIncident(context, ref.projectId, { ...facts, posted: { record, noteId } });
  return { lookAgainAt };
}
