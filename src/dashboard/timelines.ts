import type { BreakRecord } from '../history/break-record.js';
import { formatDuration } from '../model/duration.js';
import { groupedBy } from '../model/grouped.js';
import type { Instant } from '../model/time.js';
import { durationOf, isFailing } from './break-rows.js';
import { localTime, type PageRequest, webLink, withBothEnds } from './page.js';

const MOST_BRANCHES = 20;
/** Of one branch. More would be a solid bar. */
const MOST_BREAKS = 200;
const MOST_LANES = 4;
const LANE_HEIGHT = 16;
const TICKS = 7;
/** In percent: a break of a minute has to show in twelve weeks. */
const LEAST_WIDTH = 0.5;

/** For each branch, its breaks along the period, in percent of its length. Those that overlap are in different lanes. */
export function timelinesOf(request: PageRequest, breaks: BreakRecord[]): object {
  const { period, buckets, link } = request.selection;
  const now = request.now();
  const percent = (instant: Instant): number =>
    Math.min(100, Math.max(0, (100 * (instant - period.start)) / (period.end - period.start)));
  const failing = (some: BreakRecord[]): number => some.filter((each) => isFailing(each, now)).length;
  const branches = [...groupedBy(breaks, ({ projectId, branch }) => `${projectId} ${branch}`).values()].sort(
    (a, b) => failing(b) - failing(a) || b.length - a.length,
  );

  const timelineOf = (own: [BreakRecord, ...BreakRecord[]]): object => {
    const [{ projectPath: project, branch }] = own;
    const longest = new Set(own.toSorted((a, b) => durationOf(b, now) - durationOf(a, now)).slice(0, MOST_BREAKS));
    const laneEnds: number[] = [];
    const bars = own
      .filter((each) => longest.has(each) || isFailing(each, now))
      .map((each) => {
        const x = Math.min(percent(each.since), 100 - LEAST_WIDTH);
        const width = Math.max(LEAST_WIDTH, percent(Math.min(each.endsAt, now)) - x);
        const free = laneEnds.findIndex((end) => end <= x);
        const lane = free >= 0 ? free : Math.min(laneEnds.length, MOST_LANES - 1);
        laneEnds[lane] = Math.max(laneEnds[lane] ?? 0, x + width);
        return {
          ...{ x: x.toFixed(2), width: width.toFixed(2), y: 2 + lane * LANE_HEIGHT, url: webLink(each.pipelineUrl) },
          state: isFailing(each, now) ? 'failing' : each.transientCause ? 'transient' : 'lasting',
          description: `${withBothEnds(each.test ?? each.job ?? '')}: from ${localTime(request, each.since)}, for ${formatDuration(durationOf(each, now))}`,
        };
      });
    const href = link('breaks', { project, branch });
    return { project, branch, href, bars, count: own.length, height: 2 + laneEnds.length * LANE_HEIGHT };
  };
  return {
    branches: branches.slice(0, MOST_BRANCHES).map(timelineOf),
    moreBranches: Math.max(0, branches.length - MOST_BRANCHES),
    ticks: buckets
      .filter((_, index) => index % Math.ceil(buckets.length / TICKS) === 0)
      .map(({ id, short, start }) => ({
        name: short,
        x: percent(start).toFixed(2),
        href: link('breaks', { period: id }),
      })),
  };
}
