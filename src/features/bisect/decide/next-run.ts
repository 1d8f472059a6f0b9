import type { Config } from '../../../config/schema.js';
import type { Bisection } from '../../../diagnosis/bisection.js';
import { probeBranch } from '../../../model/probe.js';
import { HOUR, type Instant, MINUTE, SECOND } from '../../../model/time.js';
import { type Move, nextMove } from './search.js';

/** A probe that has not finished by then has no runner. */
export const LONGEST_RUN = 6 * HOUR;
const POLL = { least: 5 * SECOND, most: 5 * MINUTE };

export type Running = Bisection & { current: NonNullable<Bisection['current']> };
export type Ending = Exclude<Move, { kind: 'run' }> | { kind: 'break_limit' | 'day_limit'; left: number };

export function isRunning(bisection: Bisection): bisection is Running {
  return bisection.current !== null;
}

export function branchOf({ failure, runs, current }: Running, { bisect }: Config): string {
  return probeBranch(bisect.branchPrefix, failure, runs.length + 1, current.step);
}

/** The bisection with its next run, or how it ends. `runsToday` are those of the whole project. */
export function withNextRun(
  bisection: Bisection,
  runsToday: number,
  { bisect }: Config,
  now: Instant,
): Running | Ending {
  const { changes, runs, discarded } = bisection;
  const move = nextMove(
    changes.map(([, odds]) => odds),
    runs.slice(discarded),
  );
  if (move.kind !== 'run') return move;
  const { step, left } = move;
  if (runs.length >= bisect.maxRunsPerBreak) return { kind: 'break_limit', left };
  if (runsToday >= bisect.maxRunsPerDay) return { kind: 'day_limit', left };
  return { ...bisection, current: { step, left, since: now } };
}

/** The probe's own event may be lost, or come before the incident listens for it. */
export function pollAt({ current }: Running, now: Instant): Instant {
  return now + Math.min(Math.max(Math.round((now - current.since) / 2), POLL.least), POLL.most);
}
