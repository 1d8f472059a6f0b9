import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Account, type BotIdentity, isAmong, type User } from '../model/incident.js';
import type { Api } from './api.js';
import { unlessDenied } from './errors.js';

// Token users and service accounts, GitLab's internal users, and ordinary accounts named like a bot.
const BOT_NAME = /^(?:project|group)_\d+_bot|^service_account|^ghost$|[-_.]bot\d*$/i;

export const userSchema = z
  .object({ id: z.int(), username: z.string(), bot: z.boolean().nullish() })
  .transform(({ id, username, bot }): User => ({ id, username, bot: bot === true || BOT_NAME.test(username) }));

export interface KnownBots {
  formerBots: Account[];
  otherBots: Account[];
}

/** Who the bot is, and who else is one. Only a user's own record says so, hence the look-ups. */
export class Accounts {
  readonly #botFlags: LRUCache<number, { bot: boolean }>;
  #me: User | undefined;

  constructor(
    private readonly api: Api,
    private readonly known: KnownBots,
  ) {
    this.#botFlags = new LRUCache({
      max: 5000,
      fetchMethod: async (id) => {
        const user = await unlessDenied(api.read(userSchema, 'user', api.rest.Users.show(id)));
        return { bot: user?.bot ?? false };
      },
    });
  }

  async me(): Promise<User> {
    this.#me ??= await this.api.read(userSchema, 'user', this.api.rest.Users.showCurrentUser());
    return this.#me;
  }

  async identity(): Promise<BotIdentity> {
    const { id, username } = await this.me();
    return { id, username, former: this.known.formerBots };
  }

  async withBotFlag(user: User): Promise<User> {
    const listed = isAmong([(await this.me()).id, ...this.known.formerBots, ...this.known.otherBots], user);
    return { ...user, bot: user.bot || listed || (await this.#botFlags.forceFetch(user.id)).bot };
  }
}
