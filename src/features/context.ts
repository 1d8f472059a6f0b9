import type { EvidenceSources } from '../history/sources.js';
import type { Templates } from '../markdown/templates.js';
import type { LabelScheme } from '../model/root-cause.js';
import type { Instant } from '../model/time.js';
import type { Writer } from '../publish/writer.js';

/** What a task works with. It reads through `gitlab` and writes through `writer`. */
export interface Context extends EvidenceSources {
  scheme: LabelScheme;
  templates: Templates;
  /** Changes with any setting or template that could change what an incident should get. */
  fingerprint: string;
  writer: Writer;
}

export interface Outcome {
  lookAgainAt?: Instant | null;
  /** The task put others in the queue, which a one-off command should wait for. */
  queuedMore?: boolean;
}
