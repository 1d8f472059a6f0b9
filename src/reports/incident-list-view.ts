import type { IncidentRecord } from '../history/incident-record.js';
import { type Markdown, url } from '../markdown/escape.js';
import { causeById, causeTitle, type LabelScheme } from '../model/root-cause.js';
import { shorten } from '../model/text.js';
import { DAY, type Instant } from '../model/time.js';
import type { Listing } from './weekly-figures.js';

const TITLE_LENGTH = 120;

export interface IncidentView {
  iid: number;
  title: string;
  url: Markdown;
  open: boolean;
  ageDays: number;
  assignees: string[];
  /** The titles of the root causes. */
  guess: string | null;
  cause: string | null;
  threadUrl: Markdown | null;
  writeUpUrl: Markdown | null;
}

export interface IncidentListView {
  count: number;
  incidents: IncidentView[];
  confidential: number;
  /** Neither listed nor confidential. */
  more: number;
}

export function incidentListView(
  { listed, count, confidential }: Listing,
  scheme: LabelScheme,
  now: Instant,
): IncidentListView {
  const incidents = listed.map((each) => incidentView(each, scheme, now));
  return { count, confidential, incidents, more: count - confidential - listed.length };
}

export function incidentView(incident: IncidentRecord, scheme: LabelScheme, now: Instant): IncidentView {
  const noteUrl = (id: number | null): Markdown | null => (id === null ? null : url(`${incident.url}#note_${id}`));
  return {
    iid: incident.iid,
    title: shorten(incident.title, TITLE_LENGTH),
    url: url(incident.url),
    open: incident.closedAt === null,
    ageDays: Math.max(0, Math.floor((now - incident.createdAt) / DAY)),
    assignees: incident.assignees,
    guess: incident.guess && causeById(scheme, incident.guess).title,
    cause: incident.cause && causeTitle(scheme, incident.cause),
    threadUrl: noteUrl(incident.threadNoteId),
    writeUpUrl: noteUrl(incident.writeUpNoteId),
  };
}
