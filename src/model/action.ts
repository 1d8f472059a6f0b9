import type { ThreadRecord } from './thread-record.js';
import type { Instant } from './time.js';

/** A reply in the thread. `data` goes into the reply's marker. */
export type Reply =
  | { kind: 'reminder'; mentions: string[]; data: { hours: number } }
  | { kind: 'close-reminder'; mentions: string[]; data: { hours: number | null; reopensClosure: Instant | null } }
  | { kind: 'obstacle-question'; mentions: string[]; data: Record<string, never> };

/** What should happen to an incident, before it is put into words. */
export type Action =
  | { type: 'ensure-thread'; record: ThreadRecord }
  | { type: 'reply'; reply: Reply }
  | { type: 'reopen' }
  | { type: 'resolve' };

export interface Decision {
  actions: Action[];
  /** What the thread's marker holds once they are carried out. */
  record: ThreadRecord;
  lookAgainAt: Instant | null;
}
