/** Milliseconds since the epoch. */
export type Instant = number;
export type Clock = () => Instant;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function earliest(...instants: (Instant | null)[]): Instant | null {
  const known = instants.filter((instant) => instant !== null);
  return known.length > 0 ? Math.min(...known) : null;
}

/** UTC days since the epoch. */
export function dayOf(instant: Instant): number {
  return Math.floor(instant / DAY);
}

/** From its first instant up to, and without, its end. */
export interface Period {
  start: Instant;
  end: Instant;
}

export function isoTime(instant: Instant): string {
  return new Date(instant).toISOString();
}
