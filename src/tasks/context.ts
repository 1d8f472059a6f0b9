import type { Config } from '../config/schema.js';
import type { EvidenceSources } from '../evidence/analyse.js';
import type { LabelScheme } from '../model/root-cause.js';
import type { Clock, Instant } from '../model/time.js';
import type { Templates } from '../render/templates.js';
import type { Store } from '../store/store.js';
import type { Logger } from '../telemetry/logger.js';
import type { Writer } from './writer.js';

/** What a task works with. It reads through `gitlab` and writes through `writer`. */
export interface Context extends EvidenceSources {
  config: Config;
  scheme: LabelScheme;
  templates: Templates;
  /** Changes with any setting or template that could change what an incident should get. */
  fingerprint: string;
  store: Store;
  writer: Writer;
  log: Logger;
  now: Clock;
}

export interface Outcome {
  lookAgainAt?: Instant | null;
  /** The task put others in the queue, which a one-off command should wait for. */
  queuedMore?: boolean;
}
