import { existsSync } from 'node:fs';

export const DEFAULT_CONFIG_FILE = 'rca-bot.yml';

/** Apart from the loader, so that a command can ask without paying for the parser and the schema. */
export function findConfigFile(env: NodeJS.ProcessEnv): string | null {
  return env.RCA_CONFIG || ([DEFAULT_CONFIG_FILE, 'rca-bot.yaml'].find(existsSync) ?? null);
}
