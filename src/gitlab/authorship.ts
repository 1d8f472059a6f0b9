import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { readMarker } from '../markdown/marker.js';
import type { IssueRef, User } from '../model/incident.js';
import { type Api, PER_PAGE } from './api.js';
import { unlessDenied } from './errors.js';

/** It takes over what every deleted user wrote, a stranger's forged markers included. */
const GHOST = /^ghost\d*$/i;
/** More than one, since an incident or its thread may have been deleted. */
const THREADS_ASKED = 5;

const notesSchema = z.object({
  notes: z.array(z.object({ id: z.int(), author: z.object({ id: z.int(), username: z.string() }).nullish() })),
});

/** An issue, or a note on an issue or a merge request. */
export type Post = IssueRef & { noteId?: number };
export type RecordedThread = Required<Post>;

/** What the database keeps. */
export interface BotMemory {
  /** Null until somebody has posted, and in a database from a release that did not keep them. */
  users(): Promise<number[] | null>;
  addUsers(ids: number[]): Promise<void>;
  addPost(post: Post): Promise<void>;
  hasPost(post: Post): Promise<boolean>;
  latestThreads(limit: number): Promise<RecordedThread[]>;
}

/**
 * Knows the bot's posts after its token was replaced. A user counts by posting with this database, never by holding a
 * token or by writing a marker. Single posts are remembered too, since GitLab hands a deleted user's to the ghost.
 */
export class Authorship {
  readonly #remembered = new LRUCache<string, true>({ max: 10_000 });
  #threadAuthors: Promise<number[]> | undefined;

  constructor(
    private readonly api: Api,
    private readonly me: () => Promise<User>,
    private readonly memory?: BotMemory,
  ) {}

  /** The ids of all who have posted as the bot. Read each time, since another replica may have a newer token. */
  async users(): Promise<number[]> {
    const recorded = await this.memory?.users();
    if (recorded) return recorded;
    this.#threadAuthors ??= this.#learnFromThreads().catch((error) => {
      this.#threadAuthors = undefined;
      throw error;
    });
    return this.#threadAuthors;
  }

  /** The user is recorded first, since a write can land without an answer. */
  async post<Result>(send: () => Promise<Result>, postOf: (result: Result) => Post): Promise<Result> {
    await this.memory?.addUsers([...(await this.users()), (await this.me()).id]);
    const result = await send();
    await this.memory?.addPost(postOf(result));
    return result;
  }

  /** The author of a post, with `postedAsBot` if the bot wrote it under a user that is gone or not known. */
  async authorOf<Author extends User | null>(post: Post, author: Author, text: string): Promise<Author> {
    if (!author || !this.memory || !readMarker(text) || this.#remembered.has(keyOf(post, author))) return author;
    if (!(await this.users()).includes(author.id))
      return (await this.memory.hasPost(post)) ? { ...author, postedAsBot: true } : author;
    await this.memory.addPost(post);
    this.#remembered.set(keyOf(post, author), true);
    return author;
  }

  /** Earlier releases kept the ids of their threads' notes, and GitLab says who wrote those. */
  async #learnFromThreads(): Promise<number[]> {
    const { api, memory } = this;
    const ids = new Set<number>();
    for (const { projectId, iid, noteId } of (await memory?.latestThreads(THREADS_ASKED)) ?? []) {
      const reply = api.rest.IssueDiscussions.all(projectId, iid, { perPage: PER_PAGE });
      const discussions = (await unlessDenied(api.readList(notesSchema, 'discussion', reply))) ?? [];
      const author = discussions.flatMap(({ notes }) => notes).find(({ id }) => id === noteId)?.author;
      if (author && !GHOST.test(author.username)) ids.add(author.id);
    }
    await memory?.addUsers([...ids]);
    return [...ids];
  }
}

function keyOf({ projectId, iid, noteId }: Post, author: User): string {
  return `${projectId}:${iid}:${noteId}:${author.id}`;
}
