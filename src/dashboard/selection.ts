import { DateTime } from 'luxon';
import { z } from 'zod';
import type { Place } from '../history/types.js';
import type { Instant, Period } from '../model/time.js';
import { DAY } from '../model/time.js';
import { parseWeek, weekOf, weeksUpTo } from '../reports/week.js';

export const PERIODS = { '7d': 'Last 7 days', '28d': 'Last 28 days', '12w': 'Last 12 weeks' };
export const DEFAULT_PERIOD = '12w';

const text = z.preprocess((value) => value || undefined, z.string().max(500).optional());
const querySchema = z.object({
  period: text,
  project: text,
  branch: text,
  id: text,
  kind: text,
  cause: text,
  category: text,
  confidence: text,
  unlabelled: text,
  page: z.coerce.number().int().min(1).max(100_000).optional(),
});
export type Query = z.output<typeof querySchema>;

/** The address is wrong. The message is for the reader. */
export class BadRequest extends Error {}

/** A period that can be named in the URL: a day, a week, or one of `PERIODS`. */
export interface NamedPeriod extends Period {
  id: string;
  /** For an axis. */
  short: string;
}

/** The filters that the URL holds. */
export interface Selection {
  query: Query;
  period: NamedPeriod;
  title: string;
  /** The period cut into days or weeks. */
  buckets: NamedPeriod[];
  /** As long a period, just before it. */
  before: Period;
  place: Place;
  /** A relative address, so that it works under any sub-path, which keeps the filters. */
  link(page: string, changes?: Query): string;
}

export function readSelection(
  raw: unknown,
  projects: { id: number; path: string }[],
  now: Instant,
  zone: string,
): Selection {
  const parsed = querySchema.safeParse(raw);
  if (!parsed.success)
    throw new BadRequest(`The address has a wrong value for "${parsed.error.issues[0]?.path.join('.')}".`);
  const query = parsed.data;
  const { project, branch, period: id = DEFAULT_PERIOD } = query;
  const projectId = projects.find(({ path }) => path === project)?.id;
  if (project !== undefined && projectId === undefined) throw new BadRequest(`No pipeline of ${project} is recorded.`);

  const buckets = bucketsOf(id, now, zone);
  const [start, end] = [buckets[0]?.start ?? now, buckets.at(-1)?.end ?? now];
  const days = Math.round((end - start) / DAY);
  return {
    query,
    period: { id, short: id, start, end },
    title: Object.hasOwn(PERIODS, id) ? PERIODS[id as keyof typeof PERIODS] : id,
    buckets,
    before: { start: DateTime.fromMillis(start, { zone }).minus({ days }).toMillis(), end: start },
    place: { projectIds: projectId === undefined ? undefined : [projectId], branch },
    link(page, changes = {}) {
      const entries = Object.entries({ period: query.period, project, branch, ...changes });
      const search = new URLSearchParams();
      for (const [key, value] of entries) if (value !== undefined) search.set(key, String(value));
      return `./${page}${search.size > 0 ? `?${search}` : ''}`;
    },
  };
}

function bucketsOf(id: string, now: Instant, zone: string): NamedPeriod[] {
  const daysFrom = (first: DateTime, count: number): NamedPeriod[] =>
    Array.from({ length: count }, (_, index) => first.plus({ days: index }).startOf('day')).map((day) => ({
      id: day.toFormat('yyyy-MM-dd'),
      short: day.toFormat('MM-dd'),
      start: day.toMillis(),
      end: day.plus({ days: 1 }).startOf('day').toMillis(),
    }));

  if (id === '12w') return weeksUpTo(weekOf(now, zone), 12, zone).map((week) => ({ ...week, short: week.id.slice(5) }));
  if (id === '7d' || id === '28d') {
    const count = Number.parseInt(id, 10);
    return daysFrom(DateTime.fromMillis(now, { zone }).minus({ days: count - 1 }), count);
  }
  const week = parseWeek(id, zone);
  if (week) return daysFrom(DateTime.fromMillis(week.start, { zone }), 7);
  const day = DateTime.fromFormat(id, 'yyyy-MM-dd', { zone });
  if (day.isValid) return daysFrom(day, 1);
  throw new BadRequest('The period should be 7d, 28d, 12w, a week such as 2026-W51, or a day such as 2026-12-14.');
}
