import type { Streak, Timeline } from '../../../breaks/timeline/streaks.js';
import { outageAround } from '../../../breaks/timeline/outages.js';
import type { Project } from '../../../model/pipeline.js';
import type { Instant } from '../../../model/time.js';

export interface ProjectTimeline extends Timeline {
  project: Project;
}

/** The breaks that began in one pipeline and ended in one. Only a diagnosis can tell whether people would count several. */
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

  const episodes = new Map<string, Episode<Of>>();
  const counted = new Set<Streak>();
  for (const each of all) {
    if (counted.has(each.streak)) continue;
    counted.add(each.streak);
    const key = `${each.streak.first.pipeline.id} ${each.streak.fix?.pipeline.id}`;
    const episode = episodes.get(key) ?? { timeline: each.timeline, streaks: [each.streak], elsewhere: [] };
    if (episodes.has(key)) episode.streaks.push(each.streak);
    episodes.set(key, episode);
    for (const { streak: other } of outageAround(each, all)) {
      if (!counted.has(other)) episode.elsewhere.push(other);
      counted.add(other);
    }
  }
  return [...episodes.values()];
}

export function fixedAt({ streaks, elsewhere }: Episode): Instant | null {
  const ends = [...streaks, ...elsewhere].map(({ fix }) => fix?.at ?? null);
  return ends.reduce((last, end) => (last === null || end === null ? null : Math.max(last, end)));
}
