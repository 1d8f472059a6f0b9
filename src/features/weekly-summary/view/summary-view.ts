import type { TeamSettings } from '../../../config/team-settings.js';
import type { BreakRecord } from '../../../history/break-record.js';
import type { RankedCluster } from '../../../history/history-figures.js';
import type { IncidentRecord } from '../../../history/incident-record.js';
import type { QuarantinedTest } from '../../../history/quarantined-tests.js';
import { teamFinder } from '../../../history/teams.js';
import { type Markdown, mentions, url } from '../../../markdown/escape.js';
import { toTenths } from '../../../model/duration.js';
import { causeTitle, type LabelScheme, meantCause, UNKNOWN_CAUSE } from '../../../model/root-cause.js';
import { shorten } from '../../../model/text.js';
import type { Instant } from '../../../model/time.js';
import { type Count, type IncidentFigures, incidentFigures } from '../../../reports/incident-figures.js';
import { type IncidentListView, incidentListView } from '../../../reports/incident-list-view.js';
import { MOST_ACTIONS, type RecommendedAction, recommendedActions } from '../../../reports/recommended-actions.js';
import type { Week } from '../../../reports/week.js';
import { listingOf, type WeeklyFigures } from '../../../reports/weekly-figures.js';
import { type BreaksView, breaksView, type SpreadView, spreadView } from './breaks-view.js';
import { type FollowUpsView, followUpsView } from './follow-ups-view.js';

// With these, both diagrams stay far below the 2,000 characters at which GitLab stops drawing them unasked.
const SLICES = 7;
const SLICE_LABEL_LENGTH = 40;
const TOP = 5;
const LEADING_CAUSES = 3;

export interface QuarantineView {
  count: number;
  owners: { owner: string; count: number }[];
  oldest: {
    test: string;
    project: string;
    owner: string;
    days: number;
    expires: string;
    expired: boolean;
    failing: boolean;
  }[];
}

export interface SummaryHistory {
  quarantined: QuarantinedTest[];
  quarantine: QuarantineView;
  /** Those that failed in the week, with or without an incident. */
  breaks: BreakRecord[];
  redHours: number;
  redHoursBefore: number | null;
  /** By path, of the projects that were red and may be named. */
  redHoursByProject: Map<string, number>;
  /** How many projects' failures are counted and not named, since not every reader may see their logs. */
  withheldProjects: number;
  /** By the breaks of the week's incidents. */
  mergeRequestsBlocked: number;
  categories: RankedCluster[];
  clusters: RankedCluster[];
  /** With the hours that each kept a branch red. They are not among the `clusters`. */
  flakyTests: (RankedCluster & { flakes: number; redHours: number })[];
  flakyRedHours: number;
}

export interface WeekView
  extends Pick<Week, 'id' | 'firstDay' | 'lastDay'>,
    Pick<IncidentFigures, 'total' | 'labelled' | 'percentLabelled'> {
  /** Such as `W51`. */
  shortId: string;
}

export interface CauseCountView {
  /** The label that this one is probably a misspelling of. */
  meant: string | null;
  id: string;
  title: string;
  label: string | null;
  prevention: string | null;
  count: number;
  previous: number;
}

export interface SummaryView extends BreaksView, FollowUpsView {
  actions: (Omit<RecommendedAction, 'evidence'> & { evidence: { name: string; url: Markdown } })[];
  week: WeekView;
  previous: WeekView;
  previousUrl: Markdown | null;
  mentions: Markdown | null;
  /** Of both weeks, largest first. */
  causes: CauseCountView[];
  leadingCauses: CauseCountView[];
  /** For a pie chart: labels that Mermaid takes as they are, and a null label for all the rest. */
  slices: { label: string | null; count: number }[];
  trend: WeekView[];
  trendPeak: number;
  unlabelled: IncidentListView;
  backlog: IncidentListView;
  timeToLabel: SpreadView;
  timeToClose: SpreadView;
  categories: Count[];
  history: Omit<SummaryHistory, 'breaks' | 'redHoursByProject' | 'quarantined'> | null;
  writeUps: IncidentListView;
  withoutWriteUp: number;
  /** `description` is null for those where nobody said. */
  unknown: { description: string | null; list: IncidentListView }[];
  agreement: IncidentFigures['agreement'];
  corrections: IncidentFigures['corrections'];
}

export interface SummaryState {
  figures: WeeklyFigures;
  history: SummaryHistory | null;
  previousUrl: string | null;
  notify: string[];
  teams?: TeamSettings;
  now: Instant;
}

export function summaryView(
  { figures, history, previousUrl, notify, teams = {}, now }: SummaryState,
  scheme: LabelScheme,
): SummaryView {
  const { incidents } = figures;
  const trend = figures.trend.map(({ week, figures }) => weekView(week, figures));
  const [previous, week] = trend.slice(-2);
  if (!week || !previous) throw new Error('A summary needs two weeks.');
  const current = incidentFigures(incidents);
  const causes = causeCounts(current.causes, figures.trend.at(-2)?.figures.causes ?? [], scheme);
  const listOf = (some: IncidentRecord[]): IncidentListView => incidentListView(listingOf(some), scheme, now);
  const withWriteUp = incidents.filter(({ writeUpNoteId }) => writeUpNoteId !== null);
  const unknown = incidents.filter(({ cause }) => cause === UNKNOWN_CAUSE);
  const teamOf = teamFinder(teams);
  const actions = recommendedActions({
    ...{ period: figures.trend.at(-1)?.week ?? { start: 0, end: 0 }, now, teamOf },
    recorded: history?.breaks ?? [],
    told: figures.known.breaks,
    incidents: figures.known.incidents,
    followUps: figures.known.followUps,
    quarantined: history?.quarantined ?? [],
  });
  return {
    ...breaksView(figures, history?.breaks ?? [], history?.redHoursByProject ?? new Map(), scheme, teams),
    ...followUpsView(figures, scheme, teamOf, now),
    actions: actions
      .slice(0, MOST_ACTIONS)
      .map((each) => ({ ...each, evidence: { ...each.evidence, url: url(each.evidence.url) } })),
    week,
    previous,
    previousUrl: previousUrl === null ? null : url(previousUrl),
    mentions: mentions(notify),
    causes,
    leadingCauses: causes.filter(({ count }) => count > 0).slice(0, LEADING_CAUSES),
    slices: slicesOf(causes),
    trend,
    trendPeak: Math.max(...trend.map(({ total }) => total)),
    unlabelled: incidentListView(figures.unlabelled, scheme, now),
    backlog: incidentListView(figures.backlog, scheme, now),
    timeToLabel: spreadView(current.timeToLabel),
    timeToClose: spreadView(current.timeToClose),
    categories: current.categories.slice(0, TOP),
    history: history && historyView(history),
    writeUps: listOf(withWriteUp),
    withoutWriteUp: incidents.length - withWriteUp.length,
    unknown: [...scheme.obstacles, { id: null, description: null }]
      .map(({ id, description }) => ({
        description,
        list: listOf(unknown.filter(({ obstacle }) => obstacle === id)),
      }))
      .filter(({ list }) => list.count > 0),
    agreement: current.agreement,
    corrections: current.corrections.slice(0, LEADING_CAUSES).map(({ guess, cause, count }) => ({
      guess: causeTitle(scheme, guess),
      cause: causeTitle(scheme, cause),
      count,
    })),
  };
}

function weekView({ id, firstDay, lastDay }: Week, { total, labelled, percentLabelled }: IncidentFigures): WeekView {
  return { id, shortId: id.slice(id.indexOf('W')), firstDay, lastDay, total, labelled, percentLabelled };
}

function causeCounts(current: Count[], previous: Count[], scheme: LabelScheme): CauseCountView[] {
  const countIn = (counts: Count[], id: string): number => counts.find((each) => each.id === id)?.count ?? 0;
  return [...new Set([...current, ...previous].map(({ id }) => id))].map((id) => {
    const cause = scheme.causes.find((each) => each.id === id);
    return {
      id,
      title: causeTitle(scheme, id),
      label: cause?.label ?? null,
      prevention: cause?.prevention ?? null,
      meant: meantCause(scheme, id)?.label ?? null,
      count: countIn(current, id),
      previous: countIn(previous, id),
    };
  });
}

function slicesOf(causes: CauseCountView[]): SummaryView['slices'] {
  const present = causes.filter(({ count }) => count > 0);
  const rest = present.slice(SLICES).reduce((sum, { count }) => sum + count, 0);
  const labelOf = (title: string): string =>
    title
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()
      .slice(0, SLICE_LABEL_LENGTH);
  return [
    ...present.slice(0, SLICES).map(({ title, count }) => ({ label: labelOf(title) || null, count })),
    ...(rest > 0 ? [{ label: null, count: rest }] : []),
  ];
}

function historyView({
  breaks: _breaks,
  quarantined: _quarantined,
  redHoursByProject: _byProject,
  redHours,
  redHoursBefore,
  clusters,
  flakyTests,
  flakyRedHours,
  ...rest
}: SummaryHistory): SummaryView['history'] {
  const shortened = (cluster: RankedCluster): RankedCluster => ({ ...cluster, title: shorten(cluster.title, 100) });
  return {
    redHours: toTenths(redHours),
    redHoursBefore: redHoursBefore === null ? null : toTenths(redHoursBefore),
    ...rest,
    clusters: clusters.map(shortened),
    flakyTests: flakyTests.map((each) => ({
      ...shortened(each),
      flakes: each.flakes,
      redHours: toTenths(each.redHours),
    })),
    flakyRedHours: toTenths(flakyRedHours),
  };
}
