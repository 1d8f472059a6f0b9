import { Worker } from 'node:worker_threads';
import { type Environment, readEnvironment, secretsOf } from '../config/environment.js';
import { SECOND } from '../model/time.js';
import { priorityOf, Queue } from '../queue/queue.js';
import { serve as startServer } from '../server/serve.js';
import type { ListenerServices, Tasks } from '../server/tasks.js';
import { type Caller, callerOf } from '../server/thread-calls.js';
import { Checkpoints } from '../store/checkpoints.js';
import { openDatabase } from '../store/database.js';
import { createLogger } from '../telemetry/logger.js';
import type { TaskThread } from './task-thread.js';

const STOP_DEADLINE = 9 * SECOND;

/** This thread only listens. The tasks run in another, so that nothing they compute delays a webhook. */
export async function serve({ dryRun }: { dryRun?: boolean }): Promise<void> {
  const thread = new Worker(new URL('task-thread.js', import.meta.url), { workerData: { dryRun } });
  try {
    await listenUntilStopped(callerOf<TaskThread>(thread), dryRun);
  } finally {
    await thread.terminate();
  }
}

async function listenUntilStopped({ remote, ended }: Caller<TaskThread>, dryRun?: boolean): Promise<void> {
  const incidentTypes = await remote('incidentTypes')();
  const stopRequested = new Promise<string>((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  const environment = readEnvironment(process.env);
  const log = createLogger(secretsOf(environment));
  const tasks: Tasks = {
    start: remote('start'),
    stop: remote('stop'),
    enqueue: remote('enqueue'),
    wake: remote('wake'),
    damage: remote('damage'),
    metrics: remote('metrics'),
    renderPage: remote('renderPage'),
    answer: remote('answer'),
    viewerOf: remote('viewerOf'),
  };
  // A dry run's database is in the memory of the task thread.
  const store = dryRun
    ? { enqueue: tasks.enqueue, probe: async () => {}, close: async () => {} }
    : await connect(environment);
  try {
    const server = await startServer({ environment, incidentTypes, store, tasks, log, now: Date.now });
    log.info({ dryRun }, `Listening on ${server.url}`);
    if (!environment.webhookSecret) log.warn('GITLAB_WEBHOOK_SECRET is not set: no webhooks, only the sweep.');

    const reason = await Promise.race([stopRequested, ended]);
    if (reason instanceof Error) log.error({ err: reason.cause }, reason.message);
    else log.info(`Stopping on ${reason}`);
    // The leases then run out by themselves.
    setTimeout(() => {
      log.error('Gave up waiting for a clean stop.');
      process.exit(1);
    }, STOP_DEADLINE).unref();
    // If the task thread has ended, this fails the command once the webhooks under way are answered.
    await server.close();
    await remote('close')();
  } finally {
    await store.close();
  }
}

/** The listener's own connection, to a database that the task thread has migrated. */
async function connect(environment: Environment): Promise<ListenerServices['store'] & { close(): Promise<void> }> {
  const db = await openDatabase(environment, async () => {});
  const queue = new Queue(db, Date.now);
  return {
    enqueue: (task) => queue.enqueue(task, priorityOf(task)),
    probe: () => new Checkpoints(db).set('ready', Date.now()),
    close: () => queue.close().finally(() => db.destroy()),
  };
}
