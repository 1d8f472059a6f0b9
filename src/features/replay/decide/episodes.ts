import type { Break, Timeline } from '../../../breaks/timeline/breaks.js';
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
  breaks: [Break, ...Break[]];
  /** The rest of an outage that began here, which counts once. */
  elsewhere: Break[];
}

/** Those that began at or after `since`, oldest first. */
export function episodesIn<Of extends ProjectTimeline>(timelines: Of[], since: Instant): Episode<Of>[] {
  const all = timelines
    .flatMap((timeline) => timeline.breaks.map((each) => ({ timeline, branch: timeline.branch, break: each })))
    .filter((each) => each.break.since >= since)
    .sort((a, b) => a.break.since - b.break.since);

  const episodes = new Map<string, Episode<Of>>();
  const counted = new Set<Break>();
  for (const each of all) {
    if (counted.has(each.break)) continue;
    counted.add(each.break);
    const key = `${each.break.first.pipeline.id} ${each.break.fix?.pipeline.id}`;
    const episode = episodes.get(key) ?? { timeline: each.timeline, breaks: [each.break], elsewhere: [] };
    if (episodes.has(key)) episode.breaks.push(each.break);
    episodes.set(key, episode);
    for (const { break: other } of outageAround(each, all)) {
      if (!counted.has(other)) episode.elsewhere.push(other);
      counted.add(other);
    }
  }
  return [...episodes.values()];
}

export function fixedAt({ breaks, elsewhere }: Episode): Instant | null {
  const ends = [...breaks, ...elsewhere].map(({ fix }) => fix?.at ?? null);
  return ends.reduce((last, end) => (last === null || end === null ? null : Math.max(last, end)));
}
