import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Account, type BotIdentity, isAmong, type User } from '../model/incident.js';
import type { Api } from './api.js';
import { Authorship, type BotMemory } from './authorship.js';
import { GitLabError, unlessDenied } from './errors.js';

// Token users and service accounts, GitLab's internal users, and ordinary accounts named like a bot.
const BOT_NAME = /^(?:project|group)_\d+_bot|^service_account|^ghost$|[-_.]bot\d*$/i;

export const userSchema = z
  .object({ id: z.int(), username: z.string(), bot: z.boolean().catch(false) })
  .transform(({ id, username, bot }): User => ({ id, username, bot: bot || BOT_NAME.test(username) }));

export interface KnownBots {
  formerBots: Account[];
  otherBots: Account[];
  memory?: BotMemory;
}

/** Who the bot is, and who else is one. Only a user's own record says so, hence the look-ups. */
export class Accounts {
  readonly authorship: Authorship;
  readonly #botFlags: LRUCache<number, { bot: boolean }>;
  #me: User | undefined;

  constructor(
    private readonly api: Api,
    private readonly known: KnownBots,
  ) {
    this.authorship = new Authorship(api, () => this.me(), known.memory);
    this.#botFlags = new LRUCache({
      max: 5000,
      fetchMethod: async (id) => {
        const user = await unlessDenied(api.read(userSchema, 'user', api.rest.Users.show(id)));
        return { bot: user?.bot ?? false };
      },
    });
  }

  async me(): Promise<User> {
    this.#me ??= await this.api.read(userSchema, 'user', this.api.rest.Users.showCurrentUser()).catch((error) => {
      if (!(error instanceof GitLabError && error.status === 404)) throw error;
      throw new GitLabError(
        `GITLAB_URL: expected GitLab's own address, without a group or project after it. ${error.message}`,
        null,
      );
    });
    return this.#me;
  }

  async identity(): Promise<BotIdentity> {
    const { id, username } = await this.me();
    const earlier = (await this.authorship.users()).filter((each) => each !== id);
    return { id, username, former: [...new Set([...this.known.formerBots, ...earlier])] };
  }

  /** A person whose token once ran the bot is a person again, so the remembered users are not listed here. */
  async withBotFlag(user: User): Promise<User> {
    const listed = isAmong([(await this.me()).id, ...this.known.formerBots, ...this.known.otherBots], user);
    return { ...user, bot: user.bot || listed || (await this.#isFlagged(user)) };
  }

  /** Whether a user or a group has this name, so that a mention of it reaches somebody. */
  async exists(name: string): Promise<boolean> {
    const users = await this.api.read(z.unknown().array(), 'user', this.api.get('users', { username: name }));
    if (users.length > 0) return true;
    return (
      (await unlessDenied(this.api.get(`groups/${encodeURIComponent(name)}`, { with_projects: 'false' }))) !== null
    );
  }

  /** This endpoint has a low limit of its own, and ten minutes without any thread would be too high a price. */
  async #isFlagged({ id }: User): Promise<boolean> {
    try {
      return (await this.#botFlags.forceFetch(id)).bot;
    } catch (error) {
      if (error instanceof GitLabError && error.status === 429) return false;
      throw error;
    }
  }
}
