import { isOn, linkedBreaks, linkToBreaks, overlaps } from '../../../breaks/timeline/break-links.js';
import type { Break } from '../../../breaks/timeline/breaks.js';
import { transientCause } from '../../../breaks/timeline/outages.js';
import type { IncidentMarker } from '../../../incidents/incident-marker.js';
import { onlyOne } from '../../../incidents/our-issue.js';
import { hasRcaLabel } from '../../../incidents/selection.js';
import { mentions } from '../../../markdown/escape.js';
import { withMarker, withoutMarker } from '../../../markdown/marker.js';
import type { Project } from '../../../model/pipeline.js';
import { withoutShard } from '../../../model/variant.js';
import { Readers } from '../../../model/visibility.js';
import type { Action } from '../../../publish/actions.js';
import type { Settings } from '../../context.js';
import type { BrokenPipeline } from '../view.js';
import { brokenPipelineView } from '../view.js';
import type { whoHears } from './on-duty.js';
import type { KnownIncident, NewBreaks } from './unreported.js';

/** Later ones are only noted in the marker, which keeps the description short. */
const PIPELINES_DESCRIBED = 10;
const CLUSTERS_KEPT = 50;

/** New breaks, with what an incident says about their pipeline. */
export type DescribedBreaks = NewBreaks & BrokenPipeline & { hears: ReturnType<typeof whoHears> };

/** An incident of the bot's as it is going to be. */
interface Draft {
  existing: KnownIncident | null;
  marker: IncidentMarker;
  title?: string;
  assignee?: string;
  text: string;
  confidential: boolean;
}

/** Adds each new break to the open incident that it belongs to, or opens one. */
export function decideIncidents(
  news: DescribedBreaks[],
  incidents: KnownIncident[],
  home: Project,
  settings: Settings,
): Action[] {
  const drafts = incidents.flatMap((existing): Draft[] => {
    const { issue, marker } = existing;
    return marker && !issue.closed
      ? [{ existing, marker, text: withoutMarker(issue.description), confidential: issue.confidential }]
      : [];
  });
  const changed = new Set<Draft>();
  for (const each of news) {
    const confidential = !Readers.of(home, settings.config).mayQuote(each.timeline.project);
    const host = drafts.findLast((draft) => belongsTo(each, draft, confidential, settings));
    const draft = host
      ? Object.assign(host, joined(host, each, home, settings))
      : opened(each, confidential, home, settings);
    if (!host) drafts.push(draft);
    changed.add(draft);
  }
  return [...discardDoubles(incidents), ...[...changed].map((draft) => actionFor(draft, home, settings))];
}

function belongsTo(
  { timeline, breaks, outage }: NewBreaks,
  { marker, existing, ...draft }: Draft,
  confidential: boolean,
  { scheme }: Settings,
): boolean {
  const isAmong = (all: Break[]): Break[] => linkedBreaks(all, marker.breaks, 0);
  if (outage.length > 0)
    return (
      Boolean(marker.cause) &&
      draft.confidential === confidential &&
      isAmong(outage.map((each) => each.break)).length > 0
    );
  if (projectsOf(marker) > 1 || !marker.breaks.some(isOn(timeline.branch))) return false;
  const staysRed = isAmong(timeline.breaks).some((earlier) => breaks.some((later) => overlaps(earlier, later)));
  const recurs = clustersOf(breaks).some((cluster) => marker.clusters.includes(cluster));
  return staysRed || (recurs && !(existing && hasRcaLabel(existing.issue, scheme)));
}

function opened(news: DescribedBreaks, confidential: boolean, home: Project, { config, templates }: Settings): Draft {
  const { branch } = news.timeline;
  const readers = Readers.of(home, config, confidential);
  const view = brokenPipelineView(news, readers);
  const empty = {
    project: branch.projectId,
    branch: branch.ref,
    pipelines: [],
    jobs: [],
    clusters: [],
    breaks: [],
    cause: causeOf(news.breaks),
  };
  const title = templates.renderTitle('incident-title', view);
  const { assignee } = news.hears;
  const notified = mentions(news.hears.mentions);
  const text = [
    templates.render('incident', view),
    notified && templates.render('on-duty', { mentions: notified, assigned: Boolean(assignee) }),
  ];
  return {
    existing: null,
    marker: withBreaks(empty, news, readers),
    title,
    assignee,
    text: text.filter(Boolean).join('\n\n'),
    confidential,
  };
}

function joined(draft: Draft, news: DescribedBreaks, home: Project, { config, templates }: Settings): Partial<Draft> {
  const readers = Readers.of(home, config, draft.confidential);
  const marker = withBreaks(draft.marker, news, readers);
  const view = brokenPipelineView(news, readers);
  const { project } = news.timeline;
  // It has been made public. Its own task takes the private text out too, but this edit may come first, or undo that.
  if (draft.marker.jobs.length > 0 && project.id === marker.project && !readers.mayQuote(project)) {
    const title = templates.renderTitle('withheld-title', { projects: [project.path] });
    return { marker, title, text: templates.render('withheld', {}) };
  }
  if (projectsOf(marker) > projectsOf(draft.marker)) {
    const title = templates.renderTitle('outage-title', { ...view, projects: projectsOf(marker), cause: marker.cause });
    const line = templates.render('outage-project', { ...view, first: projectsOf(marker) === 2 });
    return { marker, title, text: `${draft.text}${projectsOf(marker) === 2 ? '\n\n' : '\n'}${line}` };
  }
  const isNew = !draft.marker.pipelines.includes(news.pipeline.id) && projectsOf(marker) === 1;
  const described = isNew && draft.marker.pipelines.length < PIPELINES_DESCRIBED && readers.mayQuote(project);
  return { marker, text: described ? `${draft.text}\n\n${templates.render('broken-pipeline', view)}` : draft.text };
}

function withBreaks(
  marker: IncidentMarker,
  { timeline, pipeline, breaks, failed }: DescribedBreaks,
  { mayQuote }: Readers,
): IncidentMarker {
  return {
    ...marker,
    pipelines: [...new Set([...marker.pipelines, pipeline.id])],
    jobs: [...new Set(failed.flatMap(({ job, project }) => (mayQuote(project) ? [withoutShard(job.name)] : [])))],
    clusters: [...new Set([...marker.clusters, ...clustersOf(breaks)])].slice(0, CLUSTERS_KEPT),
    breaks: [...marker.breaks, linkToBreaks(timeline.branch, pipeline, breaks, timeline.breaks)],
    cause: marker.cause === causeOf(breaks) ? marker.cause : null,
  };
}

function actionFor(
  { existing, marker, title, assignee, text, confidential }: Draft,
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

function causeOf(breaks: Break[]): string | null {
  const [cause = null, ...others] = new Set(breaks.map(transientCause));
  return others.length === 0 ? cause : null;
}

function clustersOf(breaks: Break[]): string[] {
  return breaks.flatMap(({ first: { failure, attempt } }) => (failure.leading && attempt.verdict.cluster) || []);
}
