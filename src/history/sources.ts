import type { Config } from '../config/schema.js';
import type { GitLab } from '../gitlab/gitlab.js';
import type { Scope } from '../gitlab/scope.js';
import type { LabelScheme } from '../model/root-cause.js';
import type { Clock } from '../model/time.js';
import type { LogReader } from '../pipelines/log-reader.js';
import type { Reads } from '../pipelines/recent-reads.js';
import type { Logger } from '../telemetry/logger.js';
import { Clusterer } from './clusters/clusterer.js';
import type { HistoryStore } from './history-store.js';

export interface Sources {
  config: Config;
  scheme: LabelScheme;
  gitlab: GitLab;
  reads: Reads;
  scope: Scope;
  logs: LogReader;
  store: HistoryStore;
  log: Logger;
  now: Clock;
}

export type HistorySources = Pick<Sources, 'config' | 'store'>;

/** Made anew each time, since another process may have changed the association rules. */
export async function currentClusterer({ config, store }: HistorySources): Promise<Clusterer> {
  return new Clusterer(config.history.masks, await store.knownIssues.all(), config.teams);
}
