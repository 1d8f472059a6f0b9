import { messageOf } from '../model/errors.js';
import { SECOND } from '../model/time.js';
import { checkIntegrity } from '../store/inspect.js';
import { type Listener, listen } from './listen.js';
import { createRoutes } from './routes.js';
import type { ListenerServices } from './tasks.js';

/** GitLab never sends a webhook again, so those under way are answered first. */
const ANSWER_GRACE = 2 * SECOND;

/** A larger SQLite file would hold the start up. `doctor` checks one of any size. */
const CHECKED_AT_START = 256 * 2 ** 20;

/** Starts the routes and the tasks. Closing stops both, and leaves the database to its owner. */
export async function serve(services: ListenerServices): Promise<Listener> {
  const { environment, tasks, log } = services;
  const { host, port } = environment;
  await checkIntegrity(environment, CHECKED_AT_START).catch((error) => log.error(messageOf(error)));
  const http = await listen(createRoutes(services), host, port).catch((error) => {
    throw new Error(`Cannot listen on ${host}:${port} (${messageOf(error)}). Check HOST and PORT.`);
  });
  await tasks.start().catch(async (error) => {
    await http.close();
    throw error;
  });
  return {
    url: http.url,
    async close(): Promise<void> {
      const answered = http.close(ANSWER_GRACE);
      await tasks.stop().finally(() => answered);
    },
  };
}
