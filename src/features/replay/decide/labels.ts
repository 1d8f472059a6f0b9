import type { BreakLink } from '../../../breaks/timeline/break-links.js';
import { linkedStreaks } from '../../../breaks/timeline/break-links.js';
import type { Streak } from '../../../breaks/timeline/streaks.js';
import type { Attribution } from '../../../diagnosis/suspects.js';
import type { IncidentRecord } from '../../../history/incident-record.js';
import { incidentRecord } from '../../../incidents/incident-record.js';
import type { Issue, LabelEvent } from '../../../model/incident.js';
import { type LabelScheme, UNKNOWN_CAUSE } from '../../../model/root-cause.js';
import type { Instant } from '../../../model/time.js';
import { blamesEnvironment } from '../../../model/verdict-kinds.js';
import type { Episode } from './episodes.js';
import type { ReplayedBreak } from './replayed-break.js';

export interface PastIncident {
  issue: Issue;
  /** Null if GitLab failed to send them. */
  labelEvents: LabelEvent[] | null;
  links: BreakLink[];
  /** Who broke it, by a bisection or by a person's word. */
  attributions?: Attribution[];
}

export interface LinkingIncident extends PastIncident {
  /** It links other breaks too, and its label could be about any of them. */
  shared: boolean;
}

const beganIn = ({ first }: Streak, { pipelineId, jobIds }: BreakLink): boolean =>
  jobIds?.includes(first.attempt.job.id) ?? [first.pipeline.id, first.attempt.job.pipelineId].includes(pipelineId);

const lasted = ({ first, fix }: Streak): boolean =>
  !blamesEnvironment(first.attempt.verdict) && fix?.pipeline !== first.pipeline;

/** Of the breaks that an incident links, its label is about a lasting one, and of those about one that began there. */
export function incidentsByEpisode(episodes: Episode[], incidents: PastIncident[]): Map<Episode, LinkingIncident[]> {
  const episodeOf = new Map(
    episodes.flatMap((episode) => [...episode.streaks, ...episode.elsewhere].map((each) => [each, episode] as const)),
  );
  const all = [...episodeOf.keys()];
  const preferring = (streaks: Streak[], test: (each: Streak) => boolean): Streak[] =>
    streaks.some(test) ? streaks.filter(test) : streaks;

  const found = new Map<Episode, LinkingIncident[]>();
  for (const incident of incidents) {
    const linked = linkedStreaks(all, incident.links, 0);
    const meant = preferring(preferring(linked, lasted), (each) => incident.links.some((link) => beganIn(each, link)));
    const episodesOf = (streaks: Streak[]): Set<Episode> =>
      new Set(streaks.flatMap((each) => episodeOf.get(each) ?? []));
    const about = episodesOf(meant);
    for (const episode of episodesOf(linked))
      found.set(episode, [
        ...(found.get(episode) ?? []),
        { ...incident, shared: about.size > 1 || !about.has(episode) },
      ]);
  }
  return found;
}

/** The first label that a person gave one of a break's incidents, or else why the first of them has none to offer. */
export function labelOf(incidents: LinkingIncident[], scheme: LabelScheme): ReplayedBreak['label'] {
  const labels = incidents.map(({ issue, labelEvents, shared }): ReplayedBreak['label'] => {
    if (!labelEvents) return 'unreadable';
    const { cause, labelledByPerson } = incidentRecord({ issue, labelEvents, thread: null }, scheme, []);
    if (cause === null) return 'no_label';
    if (shared) return 'shared_incident';
    if (!labelledByPerson) return 'labelled_by_bot';
    return cause === UNKNOWN_CAUSE ? 'labelled_unknown' : { cause, incident: { iid: issue.iid, url: issue.url } };
  });
  return labels.find((label) => typeof label !== 'string') ?? labels[0] ?? 'no_incident';
}

/** The incident with the labels that it had at the time. It counts as closed: whether it was open changes no guess. */
export function incidentAsOf(at: Instant, { issue, labelEvents }: PastIncident, scheme: LabelScheme): IncidentRecord {
  const events = (labelEvents ?? []).filter((event) => event.at <= at).sort((a, b) => a.at - b.at);
  const labels = [...new Map(events.map(({ label, added }) => [label, added]))].flatMap(([label, added]) =>
    added ? [label] : [],
  );
  const then = { ...issue, labels, closed: { at, by: null, superseded: false } };
  return incidentRecord({ issue: then, labelEvents: events, thread: null }, scheme, []);
}
