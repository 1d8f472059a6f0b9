import cron from 'node-cron';
import { z } from 'zod';
import type { App } from '../app.js';
import { minutesOfDay } from '../config/schema.js';
import type { Context } from '../features/context.js';
import { missedSummaryWeek } from '../features/weekly-summary/post-summary.js';
import { messageOf } from '../model/errors.js';
import { type Instant, MINUTE, SECOND } from '../model/time.js';

const LAST_FIRED = 'schedule';
/** How far apart the replicas' clocks may be. */
const CLOCK_SKEW = 2 * MINUTE;

/** Queues a sweep, and the latest Monday's summary unless it has been posted. */
export async function queueScheduledWork(context: Context): Promise<void> {
  const { config, store } = context;
  await store.queue.enqueue({ kind: 'sweep' }, 'routine');
  const week = config.summary.enabled ? await missedSummaryWeek(context) : null;
  if (week) await store.queue.enqueue({ kind: 'summary', week }, 'routine');
}

/** Every replica's schedule fires for the same time, and the first to say so does the work. */
export async function fireSchedule(context: Context, scheduledAt: Instant): Promise<void> {
  const { checkpoints } = context.store;
  const second = Math.floor(scheduledAt / SECOND) * SECOND;
  // A time that a wrong clock left there would hold every schedule back until it came.
  if (((await checkpoints.get(LAST_FIRED, z.number())) ?? 0) > second + CLOCK_SKEW)
    await checkpoints.remove(LAST_FIRED);
  if (await checkpoints.advance(LAST_FIRED, second)) await queueScheduledWork(context);
}

/**
 * The time to fire for, of those since the last look. After a jump of the clock or a long sleep that is now, whatever
 * the schedule: a sweep too many costs little.
 */
export function dueBetween(lastLook: Instant, now: Instant, matches: (date: Date) => boolean): Instant | null {
  if (Math.abs(now - lastLook) > MINUTE) return now;
  for (let second = Math.floor(now / SECOND) * SECOND; second > lastLook; second -= SECOND) {
    if (matches(new Date(second))) return second;
  }
  return null;
}

/** Fires now, with every sweep and on Monday, so a Monday that was slept through is made up. Returns how to stop. */
export async function startSchedules({ context, worker }: App): Promise<() => Promise<void>> {
  const { config, log } = context;
  const say = (problem: unknown): void => log.warn(`Schedules: ${messageOf(problem)}`);
  await queueScheduledWork(context).catch(say);

  const minutes = minutesOfDay(config.summary.at);
  const monday = `${minutes % 60} ${Math.floor(minutes / 60)} * * 1`;
  // They only match times. Their own timers skip a tick that is late, and sleep through a change of the clock.
  const schedules = [config.sweepSchedule, monday].map((expression) =>
    cron.createTask(expression, () => {}, { timezone: config.timezone }),
  );
  let lastLook = Date.now();
  const timer = setInterval(() => {
    const now = Date.now();
    const due = dueBetween(lastLook, now, (date) => schedules.some((schedule) => schedule.match(date)));
    lastLook = now;
    if (due !== null) fireSchedule(context, due).then(() => worker.wake(), say);
  }, SECOND);
  return async () => {
    clearInterval(timer);
    await Promise.all(schedules.map((schedule) => schedule.destroy()));
  };
}
