import { z } from 'zod';
import type { Clock, Instant } from '../model/time.js';
import { Checkpoints } from './checkpoints.js';
import type { Database } from './tables.js';

const PREFIX = 'problem ';
const problemSchema = z.object({
  kind: z.enum(['token', 'project', 'incident', 'task', 'chat']),
  /** Which one of its kind. */
  subject: z.string(),
  message: z.string(),
  since: z.number(),
});
export type Problem = z.infer<typeof problemSchema>;
export type ProblemKind = Problem['kind'];

/** What the bot has run into and cannot mend, kept so that it is logged once and `doctor` can show it. */
export class Problems {
  readonly #checkpoints: Checkpoints;

  constructor(
    private readonly db: Database,
    private readonly now: Clock,
  ) {
    this.#checkpoints = new Checkpoints(db);
  }

  /** Returns whether it is news. If not, only the message is brought up to date. */
  async note(kind: ProblemKind, subject: string, message: string): Promise<boolean> {
    const name = nameOf(kind, subject);
    const problem: Problem = { kind, subject, message, since: this.now() };
    if (await this.#checkpoints.setIfAbsent(name, problem)) return true;
    const known = await this.#checkpoints.get(name, problemSchema);
    if (known && known.message !== message) await this.#checkpoints.set(name, { ...known, message });
    return false;
  }

  clear(kind: ProblemKind, subject: string): Promise<void> {
    return this.#checkpoints.remove(nameOf(kind, subject));
  }

  /** Oldest first. */
  async all(): Promise<Problem[]> {
    const rows = await this.db.selectFrom('checkpoints').select('value').where('name', 'like', `${PREFIX}%`).execute();
    return rows
      .flatMap(({ value }) => problemSchema.safeParse(JSON.parse(value)).data ?? [])
      .sort((a, b) => a.since - b.since);
  }

  async forget(kind: ProblemKind, isOver: (subject: string, since: Instant) => boolean): Promise<void> {
    for (const problem of await this.all()) {
      if (problem.kind === kind && isOver(problem.subject, problem.since)) await this.clear(kind, problem.subject);
    }
  }
}

function nameOf(kind: ProblemKind, subject: string): string {
  return `${PREFIX}${kind} ${subject}`;
}
