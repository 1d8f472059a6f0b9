import { recordBreaks } from '../../breaks/gather/record-red-hours.js';
import { analyse } from '../../diagnosis/gather/analyse.js';
import type { Found } from '../../diagnosis/gather/inquiry.js';
import { chosenCause } from '../../diagnosis/judge/chosen-cause.js';
import { unquoted } from '../../diagnosis/judge/group-findings.js';
import { isFixed } from '../../diagnosis/judge/rank-findings.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { readConversation, withDuplicateNoted } from '../../incidents/conversation.js';
import { readIncident, saveIncident } from '../../incidents/gather/read-incident.js';
import { inquiryAbout } from '../../incidents/inquiry.js';
import { deservesNewThread, hasRcaLabel } from '../../incidents/selection.js';
import type { IssueRef } from '../../model/incident.js';
import type { Outcome } from '../../model/task.js';
import { publishThread } from '../../publish/thread.js';
import type { Context } from '../context.js';
import { pendingCommands } from './decide/commands.js';
import { decide } from './decide/decide.js';
import { checkRoles, withRetryRights } from './read-commands.js';
import { readPrevention } from './read-prevention.js';
import { recallThread, rememberThread } from './thread-memory.js';
import { actionsFor, postedThread } from './view/actions.js';

/** Brings one incident up to date: its thread, any reply that is due, and its record. */
export async function triageIncident(context: Context, ref: IssueRef): Promise<Outcome> {
  const { gitlab, scope, config, scheme, now } = context;
  const unflagged = await readIncident(context, ref);
  if (!unflagged) return {};

  const [home, identity, discussions, labelEvents, flagged] = await Promise.all([
    scope.home(),
    gitlab.accounts.identity(),
    gitlab.issues.discussions(ref),
    hasRcaLabel(unflagged, scheme) || config.automation.label ? unlessDenied(gitlab.issues.labelEvents(ref)) : null,
    gitlab.issues.withBotFlags(unflagged),
  ]);
  const issue = withDuplicateNoted(flagged, discussions);
  const conversation = readConversation(discussions, identity);
  const facts = { issue, labelEvents: labelEvents ?? [], thread: conversation.thread };
  const stored = await recallThread(context, ref, conversation);
  if (!stored || (!conversation.thread && !deservesNewThread(issue, config.incidents, scheme, now()))) {
    await saveIncident(context, ref.projectId, facts);
    return {};
  }

  const chosen = chosenCause(issue, facts.labelEvents, scheme);
  const checked = await checkRoles(context, ref, pendingCommands(conversation, stored, identity.username, now()));
  const decided = chosen !== null && !chosen.by?.bot;
  const outdated = stored.version !== context.version && !issue.closed && !decided;
  const afresh = outdated || checked.some(({ verb, allowed }) => verb === 'reanalyze' && allowed);
  const finished =
    issue.closed !== null && chosen !== null && stored.findings.length > 0 && stored.findings.every(isFixed);
  const gathered = await analyse(context, {
    ...inquiryAbout(home, issue, conversation, identity, config),
    afresh,
    decided,
    followsBreaks: afresh || !finished,
    onFound: (found) => subscribe(context, ref, found),
  });
  // The thread before this one may have been deleted for what it quoted.
  const analysis = stored.replaced ? { ...gathered, findings: gathered.findings.map(unquoted) } : gathered;

  const commands = await withRetryRights(context, checked, analysis);
  const prevention = await readPrevention(context, facts, analysis, stored);
  const situation = {
    issue,
    conversation,
    stored: afresh ? { ...stored, version: context.version } : stored,
    watchesSeveral: (await scope.watched()).some(({ kind }, index) => kind === 'group' || index > 0),
    chosen,
    labelEvents,
    commands,
    analysis,
    prevention,
    identity,
    config,
    scheme,
    now: now(),
  };
  const { steps, record, lookAgainAt } = decide(situation);
  const actions = actionsFor(steps, ref, situation, context.templates);
  const noteId = await publishThread(context.writer, ref, postedThread(situation), actions);
  await rememberThread(context, ref, record, noteId);
  await saveIncident(context, ref.projectId, { ...facts, followUps: prevention.followUps, posted: { record, noteId } });
  return { lookAgainAt };
}

/** Has the incident woken by its own pipelines, and by any change in its breaks. */
async function subscribe(context: Context, ref: IssueRef, { pipelines, watches }: Found): Promise<void> {
  const { store, now } = context;
  await store.incidentPipelines.link(ref, pipelines, now());
  await store.incidentPipelines.watch(ref, watches ?? [], now());
  for (const { branch } of watches ?? []) await recordBreaks(context, branch);
}
