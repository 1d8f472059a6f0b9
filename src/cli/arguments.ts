import { InvalidArgumentError } from 'commander';
import { DAY, HOUR, type Instant } from '../model/time.js';

const UNITS: Record<string, number> = { h: HOUR, d: DAY, w: 7 * DAY };

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

/** A time ago, such as `30d`, or an ISO 8601 date, which is UTC unless it says otherwise. */
export function pastInstant(text: string): Instant {
  const [, count, unit = ''] = /^(\d{1,4})([hdw])$/i.exec(text) ?? [];
  if (count) return Date.now() - Number(count) * (UNITS[unit.toLowerCase()] ?? 0);
  const [, day, time = 'T00:00', zone = 'Z'] = /^(\d{4}-\d\d-\d\d)(T[\d:.]+)?(Z|[+-]\d\d:\d\d)?$/.exec(text) ?? [];
  const instant = Date.parse(`${day}${time}${zone}`);
  // Date.parse would roll 30 February over into March.
  if (!Number.isNaN(instant) && new Date(`${day}T00:00Z`).toISOString().startsWith(`${day}`)) return instant;
  throw new InvalidArgumentError('Expected a time ago such as 12h, 30d or 4w, or a date such as 2026-12-01.');
}
