import cron, { type TaskContext } from 'node-cron';
import type { App } from '../app.js';
import { minutesOfDay } from '../config/schema.js';
import type { Context } from '../features/context.js';
import { missedSummaryWeek } from '../features/weekly-summary/post-summary.js';
import { messageOf } from '../model/errors.js';
import { type Instant, SECOND } from '../model/time.js';

/** Queues a sweep, and the latest Monday's summary unless it has been posted. */
export async function queueScheduledWork(context: Context): Promise<void> {
  const { config, store } = context;
  await store.queue.enqueue({ kind: 'sweep' }, 'routine');
  const week = config.summary.enabled ? await missedSummaryWeek(context) : null;
  if (week) await store.queue.enqueue({ kind: 'summary', week }, 'routine');
}

/** Every replica's schedule fires for the same time, and the first to say so does the work. */
export async function fireSchedule(context: Context, scheduledAt: Instant): Promise<void> {
  const second = Math.floor(scheduledAt / SECOND) * SECOND;
  if (await context.store.checkpoints.advance('schedule', second)) await queueScheduledWork(context);
}

/** Fires now, with every sweep and on Monday, so a Monday that was slept through is made up. Returns how to stop. */
export async function startSchedules({ context, worker }: App): Promise<() => Promise<void>> {
  const { config, log } = context;
  const say = (problem: unknown): void => log.warn(`Schedules: ${messageOf(problem)}`);
  const fire = ({ date }: TaskContext): Promise<void> =>
    fireSchedule(context, date.getTime()).then(() => worker.wake(), say);

  await queueScheduledWork(context).catch(say);
  const minutes = minutesOfDay(config.summary.at);
  const monday = `${minutes % 60} ${Math.floor(minutes / 60)} * * 1`;
  const options = { timezone: config.timezone, logger: { info: say, warn: say, error: say, debug: (): void => {} } };
  const schedules = [config.sweepSchedule, monday].map((expression) => cron.schedule(expression, fire, options));
  return async () => void (await Promise.all(schedules.map((schedule) => schedule.destroy())));
}
