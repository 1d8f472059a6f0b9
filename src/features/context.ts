import type { BreakSources } from '../breaks/gather/sources.js';
import type { Templates } from '../markdown/templates.js';
import type { Writer } from '../publish/writer.js';
import type { Store } from './store.js';

/** What a decision may use of the context. */
export type Settings = Pick<Context, 'config' | 'scheme' | 'templates'>;

/** What a task works with. It reads through `gitlab` and hands its actions to `publish`. */
export interface Context extends BreakSources {
  store: Store;
  templates: Templates;
  /** Changes with any setting or template that could change what an incident should get. */
  fingerprint: string;
  writer: Writer;
  hasSignIn: boolean;
}
