import type { BranchPipeline } from '../../../breaks/timeline/branch-pipeline.js';
import { isScheduled } from '../../../breaks/timeline/branch-pipeline.js';
import type { BreakLink } from '../../../breaks/timeline/break-links.js';
import { isOn, linkedStreaks } from '../../../breaks/timeline/break-links.js';
import type { BranchStreak } from '../../../breaks/timeline/outages.js';
import { outagesByStreak, transientCause } from '../../../breaks/timeline/outages.js';
import type { Streak, Timeline } from '../../../breaks/timeline/streaks.js';
import { lastFailedAt, RECENT } from '../../../breaks/timeline/streaks.js';
import type { Config } from '../../../config/schema.js';
import type { IncidentMarker } from '../../../incidents/incident-marker.js';
import type { Issue, IssueRef } from '../../../model/incident.js';
import type { Project } from '../../../model/pipeline.js';
import type { Instant } from '../../../model/time.js';

export interface GuardedTimeline extends Timeline {
  project: Project;
}

/** Any master-broken incident, with the breaks that it points at. */
export interface KnownIncident {
  ref: IssueRef;
  issue: Issue;
  /** Null unless the bot opened it. */
  marker: IncidentMarker | null;
  links: BreakLink[];
}

/** Breaks that surfaced in one pipeline, and go into one incident. */
export interface NewBreaks {
  timeline: GuardedTimeline;
  pipeline: BranchPipeline;
  streaks: Streak[];
  /** The breaks of the outage that they are part of, in every project. */
  outage: BranchStreak[];
  /** Known flakes open no incident at first, though they join an open one that they belong to. */
  mayWait?: boolean;
}

/** The first pipeline in which a failing break counts: of a source that is guarded, and with no retry under way. */
export function surfacedIn(each: Streak, { openIncidents }: Config, now: Instant): BranchPipeline | undefined {
  if (each.fix || lastFailedAt(each) < now - RECENT) return undefined;
  return each.occurrences.find(
    ({ pipeline, attempt }) =>
      openIncidents.sources.includes(pipeline.source ?? 'push') && attempt.retry === null && !attempt.retrying,
  )?.pipeline;
}

/** The failing breaks that are in no incident, oldest first. */
export function unreportedBreaks(
  timelines: GuardedTimeline[],
  incidents: KnownIncident[],
  config: Config,
  now: Instant,
): NewBreaks[] {
  const everywhere = timelines.flatMap(({ branch, streaks }) => streaks.map((each) => ({ branch, streak: each })));
  const outages = outagesByStreak(everywhere);
  const groups = new Map<string, NewBreaks>();
  for (const timeline of timelines) {
    // The bot's own incidents name each break that joins them.
    const reported = new Set(
      incidents.flatMap(({ issue, marker, links }) =>
        linkedStreaks(timeline.streaks, links, marker ? 0 : (issue.closed?.at ?? now)),
      ),
    );
    for (const each of timeline.streaks) {
      const pipeline = surfacedIn(each, config, now);
      if (!pipeline || reported.has(each) || mayReachBackTo(incidents, each, timeline)) continue;
      const outage = outages.get(each) ?? [];
      const key = `${pipeline.id} ${outage.length > 0 && transientCause(each)}`;
      groups.set(key, { timeline, pipeline, outage, streaks: [...(groups.get(key)?.streaks ?? []), each] });
    }
  }
  return [...groups.values()].sort((a, b) => a.pipeline.id - b.pipeline.id);
}

/** A marker may hide its branches' names. The timeline that has the pipeline knows them. */
export function withBranches(links: BreakLink[], timelines: Timeline[]): BreakLink[] {
  return links.map((link) => {
    const has = ({ branch, pipelines }: Timeline): boolean =>
      branch.projectId === link.projectId && pipelines.some(({ id }) => id === link.pipelineId);
    return { ...link, ref: link.ref || (timelines.find(has)?.branch.ref ?? '') };
  });
}

/** A break whose start has not been read yet may be the one that an open incident is about. */
function mayReachBackTo(
  incidents: KnownIncident[],
  { first, lastPass }: Streak,
  { branch, pipelines }: Timeline,
): boolean {
  const linked = incidents.flatMap(({ issue, links }) =>
    issue.closed ? [] : links.filter(isOn(branch)).map(({ pipelineId }) => pipelineId),
  );
  return (
    !isScheduled(first.pipeline) &&
    linked.some((id) => id > (lastPass?.id ?? 0) && id < first.pipeline.id && !pipelines.some((each) => each.id === id))
  );
}
