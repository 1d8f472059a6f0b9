import {
  Commits,
  type Gitlab,
  IssueDiscussions,
  IssueLabelEvents,
  Issues,
  Jobs,
  MergeRequests,
  Pipelines,
  ProjectHooks,
  ProjectLabels,
  ProjectMembers,
  Projects,
  Repositories,
  Users,
} from '@gitbeaker/rest';
import type { z } from 'zod';
import type { Connection } from '../config/environment.js';
import { tagMasks } from '../logs/redact/tags.js';
import { redact } from '../logs/redact.js';
import type { Redacted } from '../model/redacted.js';
import { GitLabError } from './errors.js';
import { bytesUpTo } from './replies.js';
import { Requester, type RequesterOptions } from './requester.js';

export const PER_PAGE = 100;

/** Building a schema costs more than checking a reply against it. */
const lists = new WeakMap<z.ZodType, z.ZodType>();

/** Gitbeaker's `Gitlab` class would set up all of its 200 resources. */
const RESOURCES = {
  Commits,
  IssueDiscussions,
  IssueLabelEvents,
  Issues,
  Jobs,
  MergeRequests,
  Pipelines,
  ProjectHooks,
  ProjectLabels,
  ProjectMembers,
  Projects,
  Repositories,
  Users,
};
type Rest = Pick<Gitlab, keyof typeof RESOURCES | 'requester'>;

/** Gitbeaker on the bot's own transport, with replies checked against a schema. */
export class Api {
  readonly rest: Rest;
  /** To be masked in whatever GitLab sends. */
  readonly secrets: string[];

  constructor(connection: Connection, options: RequesterOptions = {}) {
    this.secrets = [connection.token];
    const settings = {
      host: connection.url,
      token: connection.token,
      queryTimeout: null,
      requesterFn: new Requester(connection, options).forGitbeaker(),
    };
    const resources = Object.entries(RESOURCES).map(([name, Resource]) => [name, new Resource(settings)]);
    this.rest = { ...Object.fromEntries(resources), requester: new Projects(settings).requester };
  }

  redact = (text: string): Redacted => redact(text, this.secrets);
  /** For what is compared by its name. */
  redactName = (name: string): Redacted => tagMasks(name, this.redact(name));

  async read<Result>(schema: z.ZodType<Result>, what: string, reply: Promise<unknown>): Promise<Result> {
    const result = schema.safeParse(await reply);
    if (result.success) return result.data;
    const [issue] = result.error.issues;
    throw new GitLabError(`GitLab sent an unexpected ${what}: ${issue?.path.join('.')}: ${issue?.message}`, null);
  }

  readList<Item>(schema: z.ZodType<Item>, what: string, reply: Promise<unknown>): Promise<Item[]> {
    if (!lists.has(schema)) lists.set(schema, schema.array());
    return this.read(lists.get(schema) as z.ZodType<Item[]>, what, reply);
  }

  /** For endpoints that Gitbeaker has no method for. */
  async get(path: string, searchParams: Record<string, string | number> = {}): Promise<unknown> {
    return (await this.rest.requester.get(path, { searchParams })).body;
  }

  /** A whole download, or null once it has passed the limit. */
  async bytes(path: string, searchParams: Record<string, string>, limit: number): Promise<Buffer | null> {
    const { body } = await this.rest.requester.get(path, { searchParams, asStream: true });
    return bytesUpTo(limit, body as unknown as AsyncIterable<Uint8Array>);
  }

  /** One page at a time, so that a long list is never held whole. */
  async *pages<Item>(
    schema: z.ZodType<Item>,
    what: string,
    path: string,
    query: Record<string, string | number | boolean | undefined>,
  ): AsyncGenerator<Item> {
    for (let page = 1; ; page++) {
      const searchParams = { ...query, per_page: PER_PAGE, page };
      const { body, headers } = await this.rest.requester.get(path, { searchParams });
      yield* await this.readList(schema, what, Promise.resolve(body));
      if (!headers.link?.includes('rel="next"')) return;
    }
  }
}
