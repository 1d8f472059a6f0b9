import { SECOND } from '../model/time.js';
import { serve as startServer } from '../server/serve.js';
import { print } from './output/terminal.js';
import { withApp } from './with-app.js';

const STOP_DEADLINE = 9 * SECOND;

export function serve({ dryRun }: { dryRun?: boolean }): Promise<void> {
  return withApp({ dryRun, report: dryRun ? print : undefined }, async (app) => {
    const stopRequested = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
    const server = await startServer(app);
    const { log } = app.context;
    log.info({ dryRun }, `Listening on ${server.url}`);
    if (!app.environment.webhookSecret) log.warn('GITLAB_WEBHOOK_SECRET is not set: no webhooks, only the sweep.');
    log.info(`Stopping on ${await stopRequested}`);
    // Only a database that does not answer can take this long. The leases then run out by themselves.
    setTimeout(() => {
      log.error('Gave up waiting for a clean stop.');
      process.exit(1);
    }, STOP_DEADLINE).unref();
    await server.close();
  });
}
