import { existsSync } from 'node:fs';
import { readConnection, readEnvironment } from '../config/environment.js';
import type { Context } from '../features/context.js';
import { NotWatched, noSuchProject } from '../features/explain/address.js';
import { MissingHomeError } from '../gitlab/errors.js';
import { UsageError } from '../model/errors.js';
import { sqliteFile } from '../store/database.js';
import { findCheckout } from './checkout.js';
import { warn } from './output/terminal.js';
import { withApp } from './with-app.js';

/**
 * Runs a command that only reads, and so needs neither `RCA_PROJECT` nor the bot's database.
 * Whoever runs it may read the project that they name, watched or not.
 */
export function withReader<Result>(
  named: string | undefined,
  read: (context: Context, hasDatabase: boolean) => Promise<Result>,
): Promise<Result> {
  const { env } = process;
  const { url } = readConnection(env);
  const project = env.RCA_PROJECT?.trim() || named || findCheckout(url)?.projectPath;
  if (!project) throw new UsageError(`Set RCA_PROJECT, or run this in a checkout that has a remote on ${url}.`);
  const readWith = async (home: string, further: string[] = []): Promise<Result> => {
    const environment = readEnvironment({
      ...env,
      RCA_PROJECT: home,
      RCA_WATCH: [env.RCA_WATCH, named, ...further].join(','),
    });
    // Many a checkout has a folder called `data`, which must not get a database.
    const hasDatabase = environment.databaseUrl !== null || existsSync(sqliteFile(environment.dataDir));
    return withApp({ environment, inMemory: !hasDatabase }, ({ context }) => read(context, hasDatabase)).catch(
      (error) => {
        if (!(error instanceof NotWatched) || further.includes(error.path)) throw error;
        return readWith(home, [...further, error.path]);
      },
    );
  };
  return readWith(project).catch((error) => {
    if (!(error instanceof MissingHomeError)) throw error;
    if (!env.RCA_PROJECT?.trim()) throw noSuchProject(project);
    if (!named || named === project) throw error;
    warn(`${error.message} Going on without what its incidents have settled.`);
    return readWith(named);
  });
}
