import { readStorage } from '../../config/environment.js';
import { type LoadedConfig, loadConfig } from '../../config/load-config.js';
import { openStore, type Store } from '../../features/store.js';

export type History = LoadedConfig & { store: Store };

export const NO_HISTORY =
  'No failures are recorded for that time. `rca-bot backfill` loads the past, and `serve` or `sweep` keeps it up.';

/** Runs a command that needs the database and not GitLab. */
export async function withHistory(command: (history: History) => Promise<void>): Promise<void> {
  const loaded = loadConfig(process.env);
  const store = await openStore({ ...readStorage(process.env), now: Date.now });
  try {
    await command({ ...loaded, store });
  } finally {
    await store.close();
  }
}
