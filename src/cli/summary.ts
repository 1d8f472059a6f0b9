import { UsageError } from '../model/errors.js';
import { parseWeek, weekBefore, weekOf } from '../reports/week.js';
import { print } from './output/terminal.js';
import { drain, withApp } from './with-app.js';

export function summary(options: { week?: string; dryRun?: boolean }): Promise<void> {
  let written = false;
  const report = (text: string): void => {
    written = true;
    print(text);
  };
  return withApp({ dryRun: options.dryRun, report }, async (app) => {
    const { config, store, now } = app.context;
    const zone = config.timezone;
    const week = options.week === undefined ? weekBefore(weekOf(now(), zone), zone) : parseWeek(options.week, zone);
    if (!week) throw new UsageError(`--week: expected an ISO week such as 2026-W51, not "${options.week}"`);
    if (week.start > now()) throw new UsageError(`--week: ${week.id} has not begun`);

    await store.queue.enqueue({ kind: 'summary', week: week.id }, 'prompt');
    await drain(app, ['summary']);
    if (!written) print(`The summary of ${week.id} is up to date.`);
  });
}
