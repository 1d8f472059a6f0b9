import { queueBackfill } from '../../features/sweep/backfill.js';
import { DAY, type Instant, SECOND } from '../../model/time.js';
import { counted, print, warn } from '../output/terminal.js';
import { drain, withApp } from '../with-app.js';

const PROGRESS_INTERVAL = 5 * SECOND;

export function backfill({ since, callsPerMinute }: { since: Instant; callsPerMinute: number }): Promise<void> {
  return withApp({ callsPerMinute }, async (app) => {
    const { context, worker } = app;
    const { enabled, retentionDays } = context.config.history;
    if (!enabled) warn('history.enabled is off, so only incidents are loaded.');
    else if (since < context.now() - (retentionDays + 1) * DAY)
      warn(`Pipelines are loaded for the last ${retentionDays} days only (history.retentionDays).`);

    const { pipelines, incidents } = await queueBackfill(context, since);
    const what = `${counted(pipelines, 'pipeline')} and ${counted(incidents, 'incident')}`;
    process.stderr.write(`Loading ${what}\n`);
    const total = pipelines + incidents;
    const progress = setInterval(
      () => process.stderr.write(`Loaded ${Math.min(worker.done, total)} of ${total}\n`),
      PROGRESS_INTERVAL,
    );
    await drain(app, ['ingest', 'record']).finally(() => clearInterval(progress));
    print(`Loaded ${what}.`);
  });
}
