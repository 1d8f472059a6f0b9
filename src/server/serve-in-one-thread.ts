import type { App } from '../app.js';
import type { Listener } from './listen.js';
import { serve } from './serve.js';
import { tasksOf } from './tasks.js';

/** For a simulation, in which the bot shares its clock with the caller. */
export function serveInOneThread(app: App): Promise<Listener> {
  const { config, store, log, now } = app.context;
  const tasks = tasksOf(app);
  return serve({
    environment: app.environment,
    incidentTypes: config.incidents.types,
    store: { enqueue: tasks.enqueue, probe: () => store.checkpoints.set('ready', now()) },
    tasks,
    log,
    now,
  });
}
