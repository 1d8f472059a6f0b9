import { type Diagnosis, symptomsIn } from '../diagnosis/analysis.js';
import { chosenCause } from '../diagnosis/judge/chosen-cause.js';
import type { FollowUpRecord, IncidentCluster, IncidentRecord } from '../history/incident-record.js';
import type { Issue, LabelEvent } from '../model/incident.js';
import { causeOfLabel, hasAnyLabel, type LabelScheme } from '../model/root-cause.js';
import { earliest } from '../model/time.js';
import type { Thread } from './conversation.js';
import { isExcused } from './selection.js';
import type { ThreadRecord } from './thread-record.js';
import { writeUpAmong } from './write-up.js';

export interface IncidentFacts {
  issue: Issue;
  labelEvents: LabelEvent[];
  thread: Thread | null;
  /** What the bot has just written, which `thread` does not show yet. */
  posted?: { record: ThreadRecord; noteId: number | null };
  /** Where they have just been read. */
  followUps?: FollowUpRecord[];
}

export function incidentRecord(
  facts: IncidentFacts,
  scheme: LabelScheme,
  exemptLabels: readonly string[],
): IncidentRecord {
  const { issue, labelEvents, thread, posted } = facts;
  const record = posted?.record ?? thread?.record;
  const chosen = chosenCause(issue, labelEvents, scheme);
  const labellings = labelEvents.filter(({ added, label }) => added && causeOfLabel(scheme, label));
  const [leading] = record?.breaks ?? [];
  const lead = leading?.symptoms[0];
  return {
    iid: issue.iid,
    title: issue.confidential ? '' : issue.title,
    url: issue.url,
    createdAt: issue.createdAt,
    closedAt: issue.closed?.at ?? null,
    confidential: issue.confidential,
    excused: isExcused(issue, chosen ? [] : exemptLabels),
    assignees: issue.confidential ? [] : issue.assignees.map(({ username }) => username),
    cause: chosen?.cause.id ?? null,
    labelledAt: chosen && earliest(...labellings.map(({ at }) => at)),
    labelledByPerson: chosen?.by?.bot === false,
    obstacle: scheme.obstacles.find(({ label }) => hasAnyLabel(issue.labels, [label]))?.id ?? null,
    guess: record?.guess?.cause ?? null,
    guessConfidence: record?.guess?.confidence ?? null,
    guessSeen: Boolean(record?.guess && !record.guess.afterLabel),
    threadNoteId: posted?.noteId ?? thread?.note.id ?? null,
    writeUpNoteId: writeUpAmong(thread?.replies ?? [])?.id ?? null,
    category: lead?.category ?? null,
    brokenProjectId: lead?.project.id ?? null,
    branch: leading?.branch ?? null,
  };
}

export function incidentClusters(breaks: Diagnosis[]): IncidentCluster[] {
  return symptomsIn(breaks).flatMap(({ cluster, project }, rank) =>
    cluster ? [{ clusterId: cluster, brokenProjectId: project.id, leads: rank === 0 }] : [],
  );
}
