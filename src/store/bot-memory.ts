import { type RawBuilder, sql } from 'kysely';
import { z } from 'zod';
import type { BotMemory, Post, RecordedThread } from '../gitlab/authorship.js';
import type { Instant } from '../model/time.js';
import { Checkpoints } from './checkpoints.js';
import type { Database } from './tables.js';

const USERS = 'bot-users';

const nameOf = ({ projectId, iid, noteId }: Post): string =>
  noteId === undefined ? `posted:issue:${projectId}:${iid}` : `posted:note:${noteId}`;

/** Who has posted as the bot with this database, and what. */
export class StoredBotMemory implements BotMemory {
  readonly #checkpoints: Checkpoints;

  constructor(
    private readonly db: Database,
    private readonly readOnly = false,
  ) {
    this.#checkpoints = new Checkpoints(db);
  }

  users(): Promise<number[] | null> {
    return this.#checkpoints.get(USERS, z.int().array());
  }

  async addUsers(ids: number[]): Promise<void> {
    const known = await this.users();
    if (this.readOnly || ids.every((id) => known?.includes(id))) return;
    await this.#checkpoints.set(USERS, [...new Set([...(known ?? []), ...ids])]);
  }

  async addPost(post: Post): Promise<void> {
    if (!this.readOnly) await this.#checkpoints.setIfAbsent(nameOf(post), true);
  }

  async hasPost(post: Post): Promise<boolean> {
    if (await this.#checkpoints.get(nameOf(post), z.boolean())) return true;
    if (post.noteId === undefined) return false;
    const thread = this.#threads().where('project_id', '=', post.projectId).where('iid', '=', post.iid);
    return (await thread.executeTakeFirst())?.noteId === post.noteId;
  }

  latestThreads(limit: number): Promise<RecordedThread[]> {
    return this.#threads().orderBy('thread_note_id', 'desc').limit(limit).execute();
  }

  /**
   * Deletes the copies of the thread's and of chat's state for the incidents that were closed before this time, unless
   * a task still has something to do for one. That the bot posted the thread is kept.
   */
  async forgetThreadsClosedBefore(instant: Instant): Promise<void> {
    // Until then, these rows are how the bot learns who it was.
    if (!(await this.users())) return;
    const key = (prefix: string): RawBuilder<string> => sql`${sql.lit(prefix)} || project_id || ':' || iid`;
    const expired = sql`closed_at < ${instant} and not exists (select 1 from tasks where tasks.key = ${key('incident:')})`;
    await this.db.transaction().execute(async (db) => {
      await sql`insert into checkpoints (name, value) select 'posted:note:' || thread_note_id, 'true'
        from incident_records join checkpoints on name = ${key('thread:')}
        where thread_note_id is not null and ${expired} on conflict do nothing`.execute(db);
      for (const prefix of ['thread:', 'announced:'])
        await sql`delete from checkpoints where name in (select ${key(prefix)} from incident_records where ${expired})`.execute(
          db,
        );
    });
  }

  /** `backfill` records threads too, with anybody's token. Only the task that posts one leaves its checkpoint. */
  #threads() {
    return this.db
      .selectFrom('incident_records')
      .innerJoin('checkpoints', (join) => join.on('name', '=', sql<string>`'thread:' || project_id || ':' || iid`))
      .select(['project_id as projectId', 'iid', 'thread_note_id as noteId'])
      .where('thread_note_id', 'is not', null)
      .$narrowType<{ noteId: number }>();
  }
}
