import { DAY, HOUR, MINUTE } from './time.js';

export function toTenths(value: number): number {
  return Math.round(value * 10) / 10;
}

/** In the unit symbols `min`, `h` and `d`, which need no translating. */
export function formatDuration(ms: number): string {
  if (ms < HOUR) return `${Math.round(ms / MINUTE)} min`;
  return ms < 2 * DAY ? `${toTenths(ms / HOUR)} h` : `${toTenths(ms / DAY)} d`;
}
