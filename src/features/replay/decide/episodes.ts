import { breaksOf } from '../../../breaks/timeline/breaks.js';
import { outagesByStreak } from '../../../breaks/timeline/outages.js';
import type { Streak, Timeline } from '../../../breaks/timeline/streaks.js';
import { groupedBy } from '../../../model/grouped.js';
import type { Project } from '../../../model/pipeline.js';
import type { Instant } from '../../../model/time.js';

export interface ProjectTimeline extends Timeline {
  project: Project;
}

/** A break, before a diagnosis has had the chance to part it. */
export interface Episode<Of extends ProjectTimeline = ProjectTimeline> {
  timeline: Of;
  /** The earliest first. */
  streaks: [Streak, ...Streak[]];
  /** The rest of an outage that began here, which counts once. */
  elsewhere: Streak[];
}

/** Those that began at or after `since`, oldest first. */
export function episodesIn<Of extends ProjectTimeline>(timelines: Of[], since: Instant): Episode<Of>[] {
  const all = timelines
    .flatMap((timeline) => timeline.streaks.map((each) => ({ timeline, branch: timeline.branch, streak: each })))
    .filter((each) => each.streak.since >= since)
    .sort((a, b) => a.streak.since - b.streak.since);

  const outages = outagesByStreak(all);
  const isCountedElsewhere = ({ streak }: (typeof all)[number]): boolean => {
    const first = outages.get(streak)?.[0]?.streak;
    return first !== undefined && first !== streak;
  };
  const byTimeline = groupedBy(
    all.filter((each) => !isCountedElsewhere(each)),
    ({ timeline }) => timeline,
  );
  return [...byTimeline]
    .flatMap(([timeline, own]) =>
      breaksOf(own.map(({ streak }) => streak)).map(({ streaks }) => ({
        timeline,
        streaks,
        elsewhere: streaks.flatMap((each) => outages.get(each)?.slice(1) ?? []).map(({ streak }) => streak),
      })),
    )
    .sort((a, b) => a.streaks[0].since - b.streaks[0].since);
}

export function fixedAt({ streaks, elsewhere }: Episode): Instant | null {
  const ends = [...streaks, ...elsewhere].map(({ fix }) => fix?.at ?? null);
  return ends.reduce((last, end) => (last === null || end === null ? null : Math.max(last, end)));
}
