import type { App } from '../app.js';
import { messageOf } from '../model/errors.js';
import { SECOND } from '../model/time.js';
import { checkIntegrity } from '../store/inspect.js';
import { type Listener, listen } from './listen.js';
import { createRoutes } from './routes.js';
import { startSchedules } from './schedules.js';

/** How long running tasks get to finish at shutdown, before they are handed back to the queue. */
const SHUTDOWN_GRACE = 5 * SECOND;
/** GitLab never sends a webhook again, so those under way are answered first. */
const ANSWER_GRACE = 2 * SECOND;

/** A larger SQLite file would hold the start up. `doctor` checks one of any size. */
const CHECKED_AT_START = 256 * 2 ** 20;

/** Starts the routes, the worker and the schedules. Closing stops them, and leaves the app to its owner. */
export async function serve(app: App): Promise<Listener> {
  const { host, port } = app.environment;
  await checkIntegrity(app.environment, CHECKED_AT_START).catch((error) => app.context.log.error(messageOf(error)));
  const http = await listen(createRoutes(app), host, port).catch((error) => {
    throw new Error(`Cannot listen on ${host}:${port} (${messageOf(error)}). Check HOST and PORT.`);
  });
  const stopSchedules = await startSchedules(app);
  const working = app.worker.run();
  return {
    url: http.url,
    async close(): Promise<void> {
      app.worker.stop();
      const patience = setTimeout(app.abort, SHUTDOWN_GRACE);
      await Promise.all([http.close(ANSWER_GRACE), stopSchedules(), working]);
      clearTimeout(patience);
    },
  };
}
