import { DateTime } from 'luxon';
import { z } from 'zod';
import type { Config } from '../config/schema.js';
import { SEARCH_LENGTH } from '../history/search/search.js';
import { NOBODY, OUTAGES } from '../history/teams.js';
import type { Place } from '../history/types.js';
import { type Clock, DAY, type Instant, type Period } from '../model/time.js';
import { projectsWithCode, type Viewer } from '../model/viewer.js';
import { FIX_OUTCOMES } from '../reports/break-figures.js';
import { parseWeek, weekOf, weeksUpTo } from '../reports/week.js';

export const PERIODS = { '7d': 'Last 7 days', '28d': 'Last 28 days', '12w': 'Last 12 weeks' };
export const DEFAULT_PERIOD = '12w';

const given = (value: unknown): unknown => (typeof value === 'string' ? value.trim() : value) || undefined;
const text = z.preprocess(
  given,
  z
    .string()
    .max(500)
    .regex(/^[^\0]*$/)
    .optional(),
);
const flag = z
  .preprocess(given, z.stringbool().optional())
  .transform((isOn) => (isOn ? '1' : undefined))
  .optional();
const pasted = z
  .preprocess(given, z.string().optional())
  .transform((value) => value?.replaceAll('\0', '').slice(0, SEARCH_LENGTH))
  .optional();
const querySchema = z.object({
  period: text,
  project: text,
  branch: text,
  id: text,
  kind: text,
  cause: text,
  category: text,
  confidence: text,
  labelled: flag,
  unlabelled: flag,
  team: text,
  /** A row of the projects' table, which unlike `project` leaves out the outages. */
  share: text,
  fix: z.preprocess(given, z.enum([...FIX_OUTCOMES, 'fixed']).optional()),
  q: pasted,
  sort: text,
  order: z.preprocess(given, z.enum(['asc', 'desc']).optional()),
  page: z.preprocess(given, z.coerce.number().int().min(1).optional()),
});
export type Query = z.output<typeof querySchema>;

/** A period that can be named in the URL: a day, a week, or one of `PERIODS`. */
export interface NamedPeriod extends Period {
  id: string;
  /** For an axis. */
  short: string;
}

/** The filters that the URL holds. */
export interface Selection {
  /** Without whatever was wrong. */
  query: Query;
  /** What was wrong with the address, for the reader. */
  problem: string | null;
  period: NamedPeriod;
  title: string;
  /** The period cut into days or weeks. */
  buckets: NamedPeriod[];
  /** As long a period, just before it. */
  before: Period;
  /** The projects that the viewer may see. */
  readable: Place;
  /** What the filters leave of those. Every query goes by one of the two. */
  place: Place;
  root: string;
  /** A relative address, so that it works under any sub-path, which keeps the filters. */
  link(page: string, changes?: Query): string;
}

interface SelectionOptions {
  projects: { id: number; path: string }[];
  teams: string[];
  viewer?: Viewer | undefined;
  config: Pick<Config, 'teams' | 'timezone'>;
  now: Clock;
  /** The way from the requested address to the dashboard's folder. */
  root: string;
}

export function readableBy(viewer: Viewer | undefined): Place {
  return { projectIds: viewer?.projects.map(({ id }) => id) };
}

export function readSelection(raw: object, options: SelectionOptions): Selection {
  const { projects, teams, viewer, config, root } = options;
  const [readable, now, zone] = [readableBy(viewer), options.now(), config.timezone];
  const wrong = querySchema.safeParse(raw).error?.issues.map(({ path }) => path[0]) ?? [];
  const query = querySchema.parse(Object.fromEntries(Object.entries(raw).filter(([key]) => !wrong.includes(key))));
  const problems = wrong.map((key) => `The address has a wrong value for "${String(key)}".`);

  const wanted = query.project?.replace(/^\/|\/$/g, '').toLowerCase();
  const project = projects.find(({ path }) => path.toLowerCase() === wanted);
  if (wanted && !project)
    problems.push(
      `Nothing of the project ${query.project} is recorded${readable.projectIds ? ' that you may read' : ''}.`,
    );
  query.project = project?.path;

  const typed = query.team?.replace(/^@/, '').toLowerCase();
  if (query.team && !teams.includes(query.team))
    query.team = teams.find((name) => name.toLowerCase() === typed) ?? query.team;

  let buckets = bucketsOf(query.period ?? DEFAULT_PERIOD, now, zone);
  if (buckets.length === 0) {
    problems.push('The period should be 7d, 28d, 12w, a week such as 2026-W51, or a day such as 2026-12-14.');
    query.period = undefined;
    buckets = bucketsOf(DEFAULT_PERIOD, now, zone);
  }

  const { branch, team, period: id = DEFAULT_PERIOD } = query;
  const [start, end] = [buckets[0]?.start ?? now, buckets.at(-1)?.end ?? now];
  const days = Math.round((end - start) / DAY);
  const projectIds = project ? [project.id] : readable.projectIds;
  // Filtering by a name from CODEOWNERS would confirm it, so that covers only the projects whose code they may read.
  const isCodeOwner = team && ![NOBODY, OUTAGES, ...Object.keys(config.teams)].includes(team);
  const withCode = viewer && isCodeOwner && projectsWithCode(viewer);
  return {
    query,
    problem: [...new Set(problems)].join(' ') || null,
    period: { id, short: id, start, end },
    title: Object.hasOwn(PERIODS, id) ? PERIODS[id as keyof typeof PERIODS] : id,
    buckets,
    before: { start: DateTime.fromMillis(start, { zone }).minus({ days }).toMillis(), end: start },
    readable,
    place: { projectIds: withCode ? withCode.filter((id) => projectIds?.includes(id)) : projectIds, branch, team },
    root,
    link(page, changes = {}) {
      const entries = Object.entries({ period: query.period, project: query.project, branch, team, ...changes });
      const search = new URLSearchParams();
      for (const [key, value] of entries) if (value !== undefined) search.set(key, String(value));
      return `${root}${page}${search.size > 0 ? `?${search}` : ''}`;
    },
  };
}

/** None for a text that names no period. */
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
  return day.isValid ? daysFrom(day, 1) : [];
}
