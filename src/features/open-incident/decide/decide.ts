import type { BreakLink } from '../../../breaks/timeline/break-links.js';
import { isOn, linkedStreaks, linkToStreaks, overlaps } from '../../../breaks/timeline/break-links.js';
import { earlierRounds, isFlapping } from '../../../breaks/timeline/flapping.js';
import { transientCauseOf } from '../../../breaks/timeline/outages.js';
import type { Streak } from '../../../breaks/timeline/streaks.js';
import type { IncidentMarker } from '../../../incidents/incident-marker.js';
import { holdsTextOf, withheldMarker } from '../../../incidents/incident-marker.js';
import { onlyOne } from '../../../incidents/our-issue.js';
import { hasRcaLabel } from '../../../incidents/selection.js';
import { mentions } from '../../../markdown/escape.js';
import { withMarker, withoutMarker } from '../../../markdown/marker.js';
import type { Project } from '../../../model/pipeline.js';
import { withoutShard } from '../../../model/variant.js';
import type { Action } from '../../../publish/actions.js';
import type { Settings } from '../../context.js';
import type { BrokenPipeline, BrokenPipelineView } from '../view.js';
import { brokenPipelineView, titleFailure } from '../view.js';
import type { whoHears } from './on-duty.js';
import type { KnownIncident, NewBreaks } from './unreported.js';

/** Later ones are only noted in the marker, which keeps the description short. */
const PIPELINES_DESCRIBED = 10;
const CLUSTERS_KEPT = 50;

/** New breaks, with what an incident says about their pipeline. */
export type DescribedBreaks = NewBreaks & BrokenPipeline & { hears: ReturnType<typeof whoHears> };

/** In which kind of incident a project's logs may be quoted. */
export interface LogAudience {
  open: boolean;
  /** GitLab failed to list the members, so `open` may be false for no other reason. */
  unknown: boolean;
  confidential: boolean;
  /** Those who read a confidential incident once they are assigned to it, and may not read the logs. */
  barred: string[];
}

export interface Tracker {
  home: Project;
  audiences: ReadonlyMap<number, LogAudience>;
}

/** An incident of the bot's as it is going to be. */
interface Draft {
  existing: KnownIncident | null;
  marker: IncidentMarker;
  /** The marker's links, with any branch that it hides. */
  links: BreakLink[];
  title?: string;
  assignees: string[];
  text: string;
  confidential: boolean;
}

type MayQuote = (project: Project) => boolean;

/** Adds each new break to the open incident that it belongs to, or opens one. */
export function decideIncidents(
  news: DescribedBreaks[],
  incidents: KnownIncident[],
  { home, audiences }: Tracker,
  settings: Settings,
): Action[] {
  const drafts = incidents.flatMap((existing): Draft[] => {
    const { issue, marker, links } = existing;
    if (!marker || issue.closed) return [];
    const { confidential } = issue;
    const assignees = issue.assignees.map(({ username }) => username);
    return [{ existing, marker, links, assignees, text: withoutMarker(issue.description), confidential }];
  });
  const quotableIn =
    (confidential: boolean, assignees: string[]): MayQuote =>
    ({ id }) => {
      const audience = audiences.get(id);
      if (!audience || !confidential) return Boolean(audience?.open);
      return audience.confidential && !assignees.some((name) => audience.barred.includes(name));
    };
  const changed = new Set<Draft>();
  for (const each of news) {
    const confidential = !audiences.get(each.timeline.project.id)?.open;
    const assignees = each.hears.assignee ? [each.hears.assignee] : [];
    const host = drafts.findLast((draft) => belongsTo(each, draft, confidential, settings));
    if (!host && each.mayWait) continue;
    const draft = host
      ? Object.assign(host, joined(host, each, quotableIn(host.confidential, host.assignees), settings))
      : {
          ...opened(each, quotableIn(confidential, assignees), confidential, settings),
          links: [],
          confidential,
          assignees,
        };
    draft.links = [...draft.links, linkTo(each)];
    if (!host) drafts.push(draft);
    changed.add(draft);
  }
  return [...discardDoubles(incidents), ...[...changed].map((draft) => actionFor(draft, home, settings))];
}

function belongsTo(
  { timeline, streaks, outage }: NewBreaks,
  { marker, links, existing, ...draft }: Draft,
  confidential: boolean,
  { scheme }: Settings,
): boolean {
  const isAmong = (all: Streak[]): Streak[] => linkedStreaks(all, links, 0);
  if (outage.length > 0)
    return (
      Boolean(marker.cause) &&
      draft.confidential === confidential &&
      isAmong(outage.map((each) => each.streak)).length > 0
    );
  if (projectsOf(marker) > 1 || !links.some(isOn(timeline.branch))) return false;
  const staysRed = isAmong(timeline.streaks).some((earlier) => streaks.some((later) => overlaps(earlier, later)));
  const recurs = clustersOf(streaks).some((cluster) => marker.clusters.includes(cluster));
  const flaps = streaks.every((each) => isFlapping(each, earlierRounds(each, timeline.streaks)));
  return staysRed || (recurs && (flaps || !(existing && hasRcaLabel(existing.issue, scheme))));
}

function opened(
  news: DescribedBreaks,
  mayQuote: MayQuote,
  confidential: boolean,
  { templates }: Settings,
): Pick<Draft, 'existing' | 'marker' | 'title' | 'text'> {
  const { branch, project } = news.timeline;
  const empty = {
    project: branch.projectId,
    branch: mayQuote(project) ? branch.ref : '',
    pipelines: [],
    jobs: [],
    clusters: [],
    breaks: [],
    cause: causeOf(news.streaks),
  };
  const view = { ...brokenPipelineView(news, mayQuote), failure: titleFailure(news, mayQuote, confidential) };
  const [title, description] = mayQuote(project)
    ? [templates.renderTitle('incident-title', view), templates.render('incident', view)]
    : [templates.renderTitle('withheld-title', { projects: [project.path] }), linksOnly(view, templates)];
  const notified = mentions(news.hears.mentions);
  const onDuty =
    notified && templates.render('on-duty', { mentions: notified, assigned: Boolean(news.hears.assignee) });
  const text = [description, onDuty].filter(Boolean).join('\n\n');
  return { existing: null, marker: withBreaks(empty, news, mayQuote), title, text };
}

function joined(draft: Draft, news: DescribedBreaks, mayQuote: MayQuote, { templates }: Settings): Partial<Draft> {
  const marker = withBreaks(draft.marker, news, mayQuote);
  const view = brokenPipelineView(news, mayQuote);
  const { project } = news.timeline;
  // It has been made public. Its own task takes the private text out too, but this edit may come first, or undo that.
  if (!mayQuote(project) && holdsTextOf(project, draft.marker, draft.text)) {
    const title = templates.renderTitle('withheld-title', { projects: [project.path] });
    return { marker: withheldMarker(marker), title, text: templates.render('withheld', {}) };
  }
  if (projectsOf(marker) > projectsOf(draft.marker)) {
    const outage = { projects: projectsOf(marker), cause: marker.cause };
    const named = mayQuote(project) ? view : { time: view.time, ...linksIn(view), branch: null };
    const line = templates.render('outage-project', { ...named, first: outage.projects === 2 });
    const title = templates.renderTitle('outage-title', { ...named, ...outage });
    return { marker, title, text: `${draft.text}${outage.projects === 2 ? '\n\n' : '\n'}${line}` };
  }
  const isNew = !draft.marker.pipelines.includes(news.pipeline.id) && projectsOf(marker) === 1;
  const described = isNew && draft.marker.pipelines.length < PIPELINES_DESCRIBED && mayQuote(project);
  return { marker, text: described ? `${draft.text}\n\n${templates.render('broken-pipeline', view)}` : draft.text };
}

function linksOnly(view: BrokenPipelineView, templates: Settings['templates']): string {
  return templates.render('withheld-incident', linksIn(view));
}

function linksIn({ project, pipeline: { id, url } }: BrokenPipelineView): object {
  return { project, pipeline: { id, url } };
}

function withBreaks(marker: IncidentMarker, news: DescribedBreaks, mayQuote: MayQuote): IncidentMarker {
  const { timeline, pipeline, streaks, failed } = news;
  const named = mayQuote(timeline.project) ? failed.filter(({ project }) => mayQuote(project)) : [];
  return {
    ...marker,
    pipelines: [...new Set([...marker.pipelines, pipeline.id])],
    jobs: [...new Set(named.map(({ job }) => withoutShard(job.name)))],
    clusters: [...new Set([...marker.clusters, ...clustersOf(streaks)])].slice(0, CLUSTERS_KEPT),
    breaks: [...marker.breaks, { ...linkTo(news), ...(!mayQuote(timeline.project) && { ref: '' }) }],
    cause: marker.cause === causeOf(streaks) ? marker.cause : null,
  };
}

function linkTo({ timeline, pipeline, streaks }: NewBreaks): BreakLink {
  return linkToStreaks(timeline.branch, pipeline, streaks, timeline.streaks);
}

function actionFor(
  { existing, marker, title, assignees: [assignee], text, confidential }: Draft,
  home: Project,
  { config }: Settings,
): Action {
  const description = withMarker('incident', marker, text);
  if (existing) return { type: 'edit-issue', issue: existing.ref, change: { description, title } };
  const issue = {
    type: 'incident',
    title: title ?? '',
    description,
    labels: config.openIncidents.labels,
    assignee,
    confidential,
  } as const;
  return { type: 'create-issue', projectId: home.id, issue };
}

/** A write whose outcome was unknown may have landed after all. */
function discardDoubles(incidents: KnownIncident[]): Action[] {
  const ours = incidents.flatMap(({ marker, ...incident }) => (marker ? [{ ...incident, data: marker }] : []));
  const origins = ours.map(({ data }) =>
    JSON.stringify([data.pipelines[0], data.breaks[0]?.jobIds?.[0], data.breaks[0]?.apartFrom]),
  );
  return [...new Set(origins)].flatMap(
    (origin) => onlyOne(ours.filter((_, index) => origins[index] === origin)).discards,
  );
}

function projectsOf({ breaks }: IncidentMarker): number {
  return new Set(breaks.map(({ projectId }) => projectId)).size;
}

/** By the logs alone: a failure that seems to be lasting turns out to be an outage when the next project has it. */
function causeOf(streaks: Streak[]): string | null {
  const [cause = null, ...others] = new Set(streaks.map(({ first }) => transientCauseOf(first.attempt.verdict)));
  return others.length === 0 ? cause : null;
}

function clustersOf(streaks: Streak[]): string[] {
  return streaks.flatMap(({ first: { failure, attempt } }) => (failure.leading && attempt.verdict.cluster) || []);
}
