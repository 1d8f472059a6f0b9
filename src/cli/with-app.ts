import { type App, type AppOptions, createApp } from '../app.js';
import { readEnvironment } from '../config/environment.js';
import { loadConfig } from '../config/load-config.js';
import type { TaskKind } from '../model/task.js';

/** Runs a command with the bot that the environment and the configuration file describe. */
export async function withApp(options: Partial<AppOptions>, command: (app: App) => Promise<void>): Promise<void> {
  const app = await createApp({
    ...loadConfig(process.env),
    ...options,
    environment: options.environment ?? readEnvironment(process.env),
  });
  try {
    await command(app);
  } finally {
    await app.close();
  }
}

/** Works off what is due, and fails the command if any of it failed. */
export async function drain({ worker }: App, kinds: TaskKind[]): Promise<void> {
  const errors = await worker.drain(kinds);
  if (errors.length > 0)
    throw new Error(errors.length === 1 ? errors[0] : `${errors.length} tasks failed. The first: ${errors[0]}`);
}
