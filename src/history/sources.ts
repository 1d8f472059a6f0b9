import type { Config } from '../config/schema.js';
import type { Store } from '../features/store.js';
import type { GitLab } from '../gitlab/gitlab.js';
import type { Scope } from '../gitlab/scope.js';
import type { Clock } from '../model/time.js';
import type { Logger } from '../telemetry/logger.js';
import { Clusterer } from './clusters/clusterer.js';
import type { LogReader } from './log-reader.js';

export interface EvidenceSources {
  config: Config;
  gitlab: GitLab;
  scope: Scope;
  logs: LogReader;
  store: Store;
  log: Logger;
  now: Clock;
}

export type HistorySources = Pick<EvidenceSources, 'config' | 'store'>;

/** Made anew each time, since another process may have changed the association rules. */
export async function currentClusterer({ config, store }: HistorySources): Promise<Clusterer> {
  return new Clusterer(config.history.masks, await store.knownIssues.all());
}
