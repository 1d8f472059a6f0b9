import type { BreakRecord } from '../history/break-record.js';
import { formatDuration } from '../model/duration.js';
import { groupedBy } from '../model/grouped.js';
import type { Instant } from '../model/time.js';
import { durationOf, isFailing, nameOf } from './break-rows.js';
import { localTime, type PageRequest } from './page.js';

const MOST_BRANCHES = 20;
/** Of one branch. More would be a solid bar. */
const MOST_BREAKS = 200;
const MOST_LANES = 4;
const TICKS = 7;
/** Drawn twice. A break of a minute has to show in twelve weeks, and on a phone to fit a finger. Widths are in percent. */
const SIZES = [
  { name: 'timeline', leastWidth: 0.8, laneHeight: 16 },
  { name: 'phone-timeline', leastWidth: 4.5, laneHeight: 26 },
];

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
    const lasted = (each: BreakRecord): number => durationOf(each, now) ?? 0;
    const longest = new Set(own.toSorted((a, b) => lasted(b) - lasted(a)).slice(0, MOST_BREAKS));
    const drawn = own
      .filter((each) => longest.has(each) || isFailing(each, now))
      .map((each) => ({
        from: percent(each.since),
        until: percent(Math.min(each.endsAt, now)),
        href: link('break', { id: each.breakId }),
        state: isFailing(each, now) ? 'failing' : each.transientCause ? 'transient' : 'lasting',
        description: `${nameOf(each)}: from ${localTime(request, each.since)}, for ${formatDuration(lasted(each))}`,
      }));
    const pictures = SIZES.map(({ name, leastWidth, laneHeight }) => {
      const laneEnds: number[] = [];
      const bars = drawn.map(({ from, until, ...bar }) => {
        const x = Math.min(from, 100 - leastWidth);
        const width = Math.max(leastWidth, until - x);
        const free = laneEnds.findIndex((end) => end <= x);
        const lane = free >= 0 ? free : Math.min(laneEnds.length, MOST_LANES - 1);
        laneEnds[lane] = Math.max(laneEnds[lane] ?? 0, x + width);
        return { ...bar, x: x.toFixed(2), width: width.toFixed(2), y: 2 + lane * laneHeight };
      });
      return { name, bars, barHeight: laneHeight - 2, height: 2 + laneEnds.length * laneHeight };
    });
    return {
      project,
      branch,
      href: link('breaks', { project, branch }),
      pictures,
      drawn: drawn.length,
      count: own.length,
    };
  };
  return {
    branches: branches.slice(0, MOST_BRANCHES).map(timelineOf),
    future: now < period.end && percent(now).toFixed(2),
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
