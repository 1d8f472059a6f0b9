import { type App, type AppOptions, createApp } from '../app.js';
import { readEnvironment } from '../config/environment.js';
import { type LoadedConfig, loadConfig } from '../config/load-config.js';
import { ignoredInTemplates } from '../features/check-templates.js';
import type { TaskKind } from '../model/task.js';

type Options = Partial<AppOptions> & { loaded?: LoadedConfig };

/** The bot that the environment and the configuration file describe. */
export async function openApp({ loaded = loadConfig(process.env), ...options }: Options): Promise<App> {
  const app = await createApp({
    ...loaded,
    ...options,
    environment: options.environment ?? readEnvironment(process.env),
  });
  app.context.templates.onFallback = (problem) => app.context.log.warn(problem);
  try {
    // `doctor` brings a configuration of its own, and reports these itself.
    const ignored = options.config
      ? []
      : [...loaded.ignored(), ...ignoredInTemplates(loaded.config.templates, loaded.scheme)];
    for (const { finding, fix } of ignored) app.context.log.warn(`${finding} ${fix}`);
    return app;
  } catch (error) {
    await app.close();
    throw error;
  }
}

export async function withApp<Result>(options: Options, command: (app: App) => Promise<Result>): Promise<Result> {
  const app = await openApp(options);
  try {
    return await command(app);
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
