// The thread in which `serve` does everything but listen.
import { parentPort, workerData } from 'node:worker_threads';
import type { Config } from '../config/schema.js';
import { type Tasks, tasksOf } from '../server/tasks.js';
import { answerCalls } from '../server/thread-calls.js';
import { print } from './output/terminal.js';
import { openApp } from './with-app.js';

export type TaskThread = Tasks & {
  /** Answers once the configuration is loaded and the database is migrated. */
  incidentTypes(): Promise<Config['incidents']['types']>;
  close(): Promise<void>;
};

async function open({ dryRun }: { dryRun?: boolean }): Promise<TaskThread> {
  const app = await openApp({ dryRun, report: dryRun ? print : undefined });
  return { ...tasksOf(app), incidentTypes: async () => app.context.config.incidents.types, close: app.close };
}

if (parentPort) answerCalls(parentPort, open(workerData));
