import cron from 'node-cron';
import type { App } from '../app.js';
import { minutesOfDay } from '../config/schema.js';
import { messageOf } from '../model/errors.js';
import { missedSummaryWeek } from '../tasks/post-summary.js';

/** Queues a sweep, and the weekly summary if it is owed, now and on schedule. Returns how to stop. */
export async function startSchedules({ context, worker }: App): Promise<() => Promise<void>> {
  const { config, store, log } = context;

  const queueSummary = async (): Promise<void> => {
    const week = config.summary.enabled ? await missedSummaryWeek(context) : null;
    if (week) await store.queue.enqueue({ kind: 'summary', week }, 'routine');
  };
  // Cron skips a time that a suspended or busy process slept through, so every sweep checks on the summary too.
  const queueSweep = async (): Promise<void> => {
    await store.queue.enqueue({ kind: 'sweep' }, 'routine');
    await queueSummary();
  };
  const firing = (queue: () => Promise<void>) => (): Promise<void> =>
    queue().then(
      () => worker.wake(),
      (error) => log.error(`Cannot queue scheduled work: ${messageOf(error)}`),
    );

  await firing(queueSweep)();
  const minutes = minutesOfDay(config.summary.at);
  const say = (message: string | Error): void => log.warn(messageOf(message));
  const options = { timezone: config.timezone, logger: { info: say, warn: say, error: say, debug: (): void => {} } };
  const schedules = [
    cron.schedule(config.sweepSchedule, firing(queueSweep), options),
    cron.schedule(`${minutes % 60} ${Math.floor(minutes / 60)} * * 1`, firing(queueSummary), options),
  ];
  return async () => void (await Promise.all(schedules.map((schedule) => schedule.destroy())));
}
