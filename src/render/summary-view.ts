import type { Issue } from '../model/incident.js';
import { causeById, type LabelScheme } from '../model/root-cause.js';
import { shorten } from '../model/text.js';
import { DAY, type Instant } from '../model/time.js';
import type { Unlabelled, WeekCounts, WeeklyFigures } from '../reports/weekly-figures.js';
import type { Thread } from '../triage/conversation.js';
import { type CauseView, causeView } from './cause-view.js';
import { type Markdown, mentions, url } from './markdown.js';

const TITLE_LENGTH = 120;

export type ListedIncident = Pick<Issue, 'iid' | 'title' | 'url' | 'createdAt' | 'assignees'> & { open: boolean };

export interface IncidentView {
  iid: number;
  title: string;
  url: Markdown;
  open: boolean;
  ageDays: number;
  assignees: string[];
  guess: CauseView | null;
  threadUrl: Markdown | null;
}

export interface IncidentListView {
  count: number;
  incidents: IncidentView[];
  confidential: number;
  /** Neither listed nor confidential. */
  more: number;
}

export interface WeekView extends WeekCounts {
  id: string;
  /** Null for a week without incidents. */
  percentLabelled: number | null;
}

export interface SummaryView {
  week: WeekView & { firstDay: string; lastDay: string };
  previous: WeekView;
  mentions: Markdown | null;
  causes: (CauseView & { count: number; previous: number })[];
  unlabelled: IncidentListView;
  backlog: IncidentListView;
}

export interface SummaryState {
  figures: WeeklyFigures<ListedIncident>;
  /** The threads of the listed incidents, by iid. */
  threads: Map<number, Thread>;
  notify: string[];
  now: Instant;
}

export function summaryView({ figures, threads, notify, now }: SummaryState, scheme: LabelScheme): SummaryView {
  const incidentView = (incident: ListedIncident): IncidentView => {
    const thread = threads.get(incident.iid);
    const guess = thread?.record.guess;
    return {
      iid: incident.iid,
      title: shorten(incident.title, TITLE_LENGTH),
      url: url(incident.url),
      open: incident.open,
      ageDays: Math.max(0, Math.floor((now - incident.createdAt) / DAY)),
      assignees: incident.assignees.map((user) => user.username),
      guess: guess ? causeView(causeById(scheme, guess.cause)) : null,
      threadUrl: thread ? url(`${incident.url}#note_${thread.note.id}`) : null,
    };
  };
  const listView = ({ listed, count, confidential }: Unlabelled<ListedIncident>): IncidentListView => ({
    count,
    confidential,
    incidents: listed.map(incidentView),
    more: count - confidential - listed.length,
  });
  const { id, firstDay, lastDay } = figures.week;
  return {
    week: { ...weekView(id, figures.current), firstDay, lastDay },
    previous: weekView(figures.previousWeek.id, figures.previous),
    mentions: mentions(notify),
    causes: figures.causes.map(({ cause, count, previous }) => ({ ...causeView(cause), count, previous })),
    unlabelled: listView(figures.unlabelled),
    backlog: listView(figures.backlog),
  };
}

function weekView(id: string, { total, labelled }: WeekCounts): WeekView {
  return { id, total, labelled, percentLabelled: total > 0 ? Math.round((100 * labelled) / total) : null };
}
