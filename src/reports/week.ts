import { DateTime } from 'luxon';
import { minutesOfDay } from '../config/schema.js';
import type { Instant } from '../model/time.js';

/** An ISO week in a time zone, from Monday's first instant up to the next Monday's. */
export interface Week {
  /** Such as `2026-W51`. */
  id: string;
  start: Instant;
  end: Instant;
  firstDay: string;
  lastDay: string;
}

export function weekOf(instant: Instant, zone: string): Week {
  const monday = DateTime.fromMillis(instant, { zone }).startOf('week');
  return {
    id: monday.toFormat("kkkk-'W'WW"),
    start: monday.toMillis(),
    end: monday.plus({ weeks: 1 }).startOf('day').toMillis(),
    firstDay: monday.toFormat('yyyy-MM-dd'),
    lastDay: monday.plus({ days: 6 }).toFormat('yyyy-MM-dd'),
  };
}

export function weekBefore(week: Week, zone: string): Week {
  return weekOf(week.start - 1, zone);
}

/** So many weeks, oldest first, ending in this one. */
export function weeksUpTo(week: Week, count: number, zone: string): Week[] {
  return count <= 1 ? [week] : [...weeksUpTo(weekBefore(week, zone), count - 1, zone), week];
}

/** Null unless the text names a week that its year has. */
export function parseWeek(text: string, zone: string): Week | null {
  const [, year, number] = /^(\d{4})-?W(\d{1,2})$/i.exec(text.trim()) ?? [];
  if (!year) return null;
  const day = DateTime.fromObject({ weekYear: Number(year), weekNumber: Number(number), weekday: 3 }, { zone });
  return day.isValid ? weekOf(day.toMillis(), zone) : null;
}

/** The week that the latest Monday's summary, scheduled for the time of day `at`, was to cover. */
export function latestDueWeek(now: Instant, at: string, zone: string): Week {
  const local = DateTime.fromMillis(now, { zone });
  const ended = weekBefore(weekOf(now, zone), zone);
  const tooEarly = local.weekday === 1 && local.hour * 60 + local.minute < minutesOfDay(at);
  return tooEarly ? weekBefore(ended, zone) : ended;
}
