import { unlessDenied } from '../../gitlab/errors.js';
import type { Sources } from '../../history/sources.js';
import type { Issue, IssueRef, LabelEvent } from '../../model/incident.js';
import type { Outcome } from '../../model/task.js';
import { readConversation, withDuplicateNoted } from '../conversation.js';
import { type IncidentFacts, incidentClusters, incidentRecord } from '../incident-record.js';
import { hasRcaLabel, isMasterBroken } from '../selection.js';
import { saveDetails } from './save-details.js';

/** Only a labelled incident's are worth a call. */
export async function readLabelEvents({ gitlab, scheme }: Sources, ref: IssueRef, issue: Issue): Promise<LabelEvent[]> {
  return (hasRcaLabel(issue, scheme) && (await unlessDenied(gitlab.issues.labelEvents(ref)))) || [];
}

/** Null, and forgotten, if it has been deleted or is no master-broken incident. */
export async function readIncident(context: Sources, ref: IssueRef): Promise<Issue | null> {
  const { gitlab, scope, config, store, log } = context;
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  if (ref.projectId !== home.id) return null;
  // GitLab also answers 404 in passing, as during an upgrade. If the list has it, a second 404 fails the task.
  const issue =
    (await unlessDenied(gitlab.issues.show(ref))) ??
    ((await gitlab.projects.holdsIssue(ref)) ? await gitlab.issues.show(ref) : null);
  if (issue && isMasterBroken(issue, config.incidents, identity)) return issue;
  const gone = `Issue #${ref.iid} was deleted, or the token may not read it.`;
  if (!issue && (await store.problems.note('incident', `${ref.projectId}:${ref.iid}`, gone))) log.warn(gone);
  await store.incidents.remove(ref);
  await store.incidentBreaks.save(ref, []);
  await store.followUps.save(ref, []);
  return null;
}

export async function saveIncident(sources: Sources, projectId: number, facts: IncidentFacts): Promise<void> {
  const { store, scheme, config } = sources;
  const record = incidentRecord(facts, scheme, config.reminders.onClose.exemptLabels);
  await saveDetails(sources, projectId, record, facts);
  await store.incidents.save(projectId, record, incidentClusters((facts.posted ?? facts.thread)?.record.breaks ?? []));
}

export async function readIncidentFacts(context: Sources, ref: IssueRef, issue: Issue): Promise<IncidentFacts> {
  const { gitlab } = context;
  const [discussions, labelEvents] = await Promise.all([
    unlessDenied(gitlab.issues.discussions(ref)),
    readLabelEvents(context, ref, issue),
  ]);
  const { thread } = readConversation(discussions ?? [], await gitlab.accounts.identity());
  return { issue: withDuplicateNoted(issue, discussions ?? []), labelEvents, thread };
}

/** Copies a past incident into the database, and writes nothing to GitLab. */
export async function recordIncident(context: Sources, ref: IssueRef): Promise<Outcome> {
  const issue = await readIncident(context, ref);
  if (issue) await saveIncident(context, ref.projectId, await readIncidentFacts(context, ref, issue));
  return {};
}
