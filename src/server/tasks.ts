import type { App } from '../app.js';
import type { Environment } from '../config/environment.js';
import type { Config } from '../config/schema.js';
import type { RenderPage } from '../dashboard/routes.js';
import { messageOf } from '../model/errors.js';
import type { Task } from '../model/task.js';
import { type Clock, SECOND } from '../model/time.js';
import { priorityOf } from '../queue/queue.js';
import { checkKnownDamage } from '../store/inspect.js';
import type { Logger } from '../telemetry/logger.js';
import { type Answer, answersOf } from './api.js';
import { taskMetrics } from './metrics.js';
import { startSchedules } from './schedules.js';
import { type ViewerOf, viewersOf } from './viewers.js';

/** How long running tasks get to finish at shutdown, before they are handed back to the queue. */
const SHUTDOWN_GRACE = 5 * SECOND;

/** What the listener asks of the rest of the bot. Arguments and results are plain data, so that it can be another thread. */
export type Tasks = {
  /** Starts the schedules and the worker. */
  start(): Promise<void>;
  stop(): Promise<void>;
  /** For a listener that cannot reach the database itself. */
  enqueue(task: Task): Promise<void>;
  /** A webhook has queued something. */
  wake(): Promise<void>;
  /** What a task's query has found wrong with SQLite's file, if anything. */
  damage(): Promise<string | null>;
  metrics(): Promise<string>;
  renderPage: RenderPage;
  viewerOf: ViewerOf;
  answer: Answer;
};

export interface ListenerServices {
  environment: Environment;
  incidentTypes: Config['incidents']['types'];
  store: {
    enqueue(task: Task): Promise<void>;
    /** A write, since a database that can only be read takes no webhook. */
    probe(): Promise<void>;
  };
  tasks: Tasks;
  log: Logger;
  now: Clock;
}

export function tasksOf(app: App): Tasks {
  const { context, worker } = app;
  let stopSchedules = async (): Promise<void> => {};
  let working: Promise<void> | undefined;
  return {
    async start(): Promise<void> {
      stopSchedules = await startSchedules(app);
      working = worker.run();
    },
    async stop(): Promise<void> {
      worker.stop();
      const patience = setTimeout(app.abort, SHUTDOWN_GRACE);
      await Promise.all([stopSchedules(), working]);
      clearTimeout(patience);
    },
    enqueue: (task) => context.store.queue.enqueue(task, priorityOf(task)),
    wake: async () => worker.wake(),
    damage: () => checkKnownDamage(app.environment).then(() => null, messageOf),
    metrics: () => taskMetrics(app),
    // Imported on first use: the chart library is large, and many installations never open a page.
    renderPage: async (name, query, root, viewer) =>
      (await import('../dashboard/render-page.js')).renderPage({ ...context, viewer }, name, query, root),
    viewerOf: viewersOf(context),
    answer: answersOf(context),
  };
}
