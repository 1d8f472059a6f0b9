import { DateTime } from 'luxon';
import { type Config, minutesOfDay, WEEKDAYS } from '../../../config/schema.js';
import type { Instant } from '../../../model/time.js';

type WorkingHours = Config['reminders']['workingHours'];

/** The first instant at or after `from` that lies within working hours. */
export function nextWorkingTime(from: Instant, hours: WorkingHours, zone: string): Instant {
  if (!hours.enabled) return from;
  const opens = minutesOfDay(hours.from);
  const closes = minutesOfDay(hours.to);
  const at = (day: DateTime, minutes: number): Instant =>
    day.set({ hour: Math.floor(minutes / 60), minute: minutes % 60 }).toMillis();

  // Starts a day early, since yesterday's night shift may still be running.
  for (let day = DateTime.fromMillis(from, { zone }).startOf('day').minus({ days: 1 }); ; day = day.plus({ days: 1 })) {
    const works = hours.days.some((name) => WEEKDAYS.indexOf(name) + 1 === day.weekday);
    const end = at(closes > opens ? day : day.plus({ days: 1 }), closes);
    if (works && from < end) return Math.max(from, at(day, opens));
  }
}
