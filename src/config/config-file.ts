import { existsSync } from 'node:fs';

export const DEFAULT_CONFIG_FILE = 'rca-bot.yml';

/** Apart from the loader, so that a command can ask without paying for the parser and the schema. */
export function findConfigFile(env: NodeJS.ProcessEnv): string | null {
  return env.RCA_CONFIG || (existsSync(DEFAULT_CONFIG_FILE) ? DEFAULT_CONFIG_FILE : null);
}
