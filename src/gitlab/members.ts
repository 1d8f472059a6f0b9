import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { HOUR } from '../model/time.js';
import type { Api } from './api.js';
import { unlessDenied } from './errors.js';
import { optional } from './issue-payloads.js';

/** GitLab allows 200 calls a minute for member lists, and a call brings 100. */
const MOST_MEMBERS = 5000;
/** A deactivated account comes back by signing in, so only these are shut out. */
const SHUT_OUT = /blocked|banned/;

export interface Member {
  id: number;
  username: string;
  role: number;
  /** The membership waits for a seat, and gives no access until then. */
  awaiting: boolean;
}

const memberSchema = z.object({
  id: z.int(),
  username: z.string(),
  access_level: z.int(),
  state: optional(z.string()),
  membership_state: optional(z.string()),
});

/** Who belongs to a project, and what kind of account each has. */
export class Members {
  readonly #accountFacts = new LRUCache<string, { answer: boolean }>({ max: 2 * MOST_MEMBERS, ttl: HOUR });

  constructor(private readonly api: Api) {}

  /** With the inherited ones and those of invited groups. Null if there are too many to read. */
  async of(projectId: number): Promise<Member[] | null> {
    const members: Member[] = [];
    for await (const each of this.api.pages(memberSchema, 'member', `projects/${projectId}/members/all`, {})) {
      if (members.length === MOST_MEMBERS) return null;
      if (SHUT_OUT.test(each.state ?? '')) continue;
      const awaiting = each.membership_state === 'awaiting';
      members.push({ id: each.id, username: each.username, role: each.access_level, awaiting });
    }
    return members;
  }

  /** Inherited roles included. 0 for somebody to whom no membership gives access. */
  async roleOf(projectId: number, userId: number): Promise<number> {
    const reply = this.api.get(`projects/${projectId}/members/all/${userId}`);
    const member = await unlessDenied(this.api.read(memberSchema, 'member', reply));
    const hasAccess = member && !SHUT_OUT.test(member.state ?? '') && member.membership_state !== 'awaiting';
    return hasAccess ? member.access_level : 0;
  }

  /** As it is now. Null if GitLab does not tell. */
  async account(id: number): Promise<{ username: string; shutOut: boolean } | null> {
    const schema = memberSchema.pick({ username: true, state: true });
    const user = await unlessDenied(this.api.read(schema, 'user', this.api.rest.Users.show(id)));
    return user && { username: user.username, shutOut: SHUT_OUT.test(user.state ?? '') };
  }

  /** By GitLab's word alone, since anybody can take a name that looks like a token's. */
  isBot(id: number): Promise<boolean> {
    return this.#remembered(`bot ${id}`, async () => {
      const reply = this.api.rest.Users.show(id);
      return (await unlessDenied(this.api.read(z.object({ bot: optional(z.boolean()) }), 'user', reply)))?.bot === true;
    });
  }

  /** An external user sees no internal project. Only administrators get the flag, but anybody can filter by it. */
  isExternal(username: string): Promise<boolean> {
    return this.#remembered(`external ${username}`, async () => {
      const reply = this.api.get('users', { username, exclude_external: 'true' });
      return !(await unlessDenied(this.api.readList(z.unknown(), 'user', reply)))?.length;
    });
  }

  async #remembered(key: string, ask: () => Promise<boolean>): Promise<boolean> {
    const known = this.#accountFacts.get(key);
    if (known) return known.answer;
    const answer = await ask();
    this.#accountFacts.set(key, { answer });
    return answer;
  }
}
