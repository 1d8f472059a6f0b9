import { z } from 'zod';
import { secretTokenOf, signingKeyOf } from '../config/environment.js';
import type { Instant } from '../model/time.js';
import { type Api, PER_PAGE } from './api.js';
import { unlessDenied } from './errors.js';
import { instant, optional } from './issue-payloads.js';
import { MemberRights } from './rights.js';

export const ROLES = { guest: 10, planner: 15, reporter: 20, developer: 30, maintainer: 40, owner: 50 } as const;

export const HOOK_EVENTS = ['issues', 'confidential_issues', 'note', 'confidential_note', 'pipeline', 'job'] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

export interface Hook {
  id: number;
  url: string;
  name: string | null;
  events: HookEvent[];
  /** GitLab has stopped calling it, after failures. */
  disabled: boolean;
}

export interface HookSpec {
  url: string;
  name: string;
  secret: string;
  events: readonly HookEvent[];
}

export interface LabelSpec {
  name: string;
  color: string;
  description: string;
}

export interface TokenInfo {
  scopes: string[];
  /** A fine-grained token has permissions in place of scopes. */
  fineGrained: boolean;
  expiresAt: Instant | null;
}

const hookSchema: z.ZodType<Hook> = z
  .looseObject({ id: z.int(), url: z.string(), name: optional(z.string()), alert_status: optional(z.string()) })
  .transform((hook) => ({
    id: hook.id,
    url: hook.url,
    name: hook.name,
    events: HOOK_EVENTS.filter((event) => hook[`${event}_events`] === true),
    disabled: /disabled/.test(hook.alert_status ?? ''),
  }));

const access = z.object({ access_level: z.int() });

/** What `setup` creates and `doctor` inspects. */
export class Administration {
  constructor(private readonly api: Api) {}

  async token(): Promise<TokenInfo> {
    const schema = z.object({
      scopes: z.array(z.string()),
      granular: optional(z.boolean()),
      expires_at: instant.nullish(),
    });
    const token = await this.api.read(schema, 'token', this.api.get('personal_access_tokens/self'));
    return { scopes: token.scopes, fineGrained: token.granular ?? false, expiresAt: token.expires_at ?? null };
  }

  /** Reads one item of a list, to see whether the token may. Null if the list is empty, or has no numbers for ids. */
  async firstId(path: string, query: Record<string, string> = {}): Promise<number | null> {
    const listed = z.array(z.object({ id: z.int() })).safeParse(await this.api.get(path, { ...query, per_page: 1 }));
    return listed.data?.[0]?.id ?? null;
  }

  /** Inherited roles included. Denied for a user who is no member. */
  async accessLevel(projectId: number, userId: number): Promise<number> {
    const reply = this.api.rest.ProjectMembers.show(projectId, userId, { includeInherited: true });
    return (await this.api.read(access, 'member', reply)).access_level;
  }

  /** Whether GitLab would let this user run the jobs of a branch: a Developer who may merge or push to it. */
  async mayRunJobs(projectId: number, userId: number, branch: string): Promise<boolean> {
    return (await this.#rightsOf(projectId, userId))?.mayMergeOrPush(branch) ?? false;
  }

  /** Whether the user may run a job of this environment. Null if that depends on rules that the token may not read. */
  async mayDeploy(projectId: number, userId: number, environment: string): Promise<boolean | null> {
    const rights = await this.#rightsOf(projectId, userId);
    return rights ? rights.mayDeploy(environment) : false;
  }

  /** Null below Developer. */
  async #rightsOf(projectId: number, id: number): Promise<MemberRights | null> {
    const role = (await unlessDenied(this.accessLevel(projectId, id))) ?? 0;
    if (role < ROLES.developer) return null;
    return new MemberRights(this.api, projectId, { id, role, isMaintainer: role >= ROLES.maintainer });
  }

  /** Such as `free` or `premium`, and `default` on a self-managed GitLab. GitLab may tell it to Owners only. */
  async plan(namespace: string): Promise<string | null> {
    const reply = this.api.get(`namespaces/${encodeURIComponent(namespace)}`);
    return (
      (await unlessDenied(this.api.read(z.object({ plan: optional(z.string()) }), 'namespace', reply)))?.plan ?? null
    );
  }

  /** Such as `17.2.1-ee`. */
  async version(): Promise<string> {
    return (await this.api.read(z.object({ version: z.string() }), 'version', this.api.get('version'))).version;
  }

  /** The labels of the project and of its groups. */
  async labelNames(projectId: number): Promise<string[]> {
    const reply = this.api.rest.ProjectLabels.all(projectId, { perPage: PER_PAGE });
    const labels = await this.api.read(z.object({ name: z.string() }).array(), 'label', reply);
    return labels.map((label) => label.name);
  }

  async createLabel(projectId: number, { name, color, description }: LabelSpec): Promise<void> {
    await this.api.rest.ProjectLabels.create(projectId, name, color, { description });
  }

  hooks(projectId: number): Promise<Hook[]> {
    return this.api.readList(hookSchema, 'hook', this.api.rest.ProjectHooks.all(projectId, { perPage: PER_PAGE }));
  }

  /** Creates the hook, or updates the one with this id. */
  async saveHook(projectId: number, hookId: number | null, { url, name, secret, events }: HookSpec): Promise<void> {
    const body = {
      url,
      name,
      [signingKeyOf(secret) ? 'signing_token' : 'token']: secret,
      push_events: false,
      ...Object.fromEntries(HOOK_EVENTS.map((event) => [`${event}_events`, events.includes(event)])),
    };
    const { requester } = this.api.rest;
    const hooks = `projects/${projectId}/hooks`;
    const reply = await (hookId === null
      ? requester.post(hooks, { body })
      : requester.put(`${hooks}/${hookId}`, { body }));
    const schema = z.object({ id: z.int(), signing_token_present: optional(z.boolean()) });
    const saved = await this.api.read(schema, 'hook', Promise.resolve(reply.body));
    // Before 19.0, GitLab ignores a signing token without a word.
    if (signingKeyOf(secret) && !saved.signing_token_present)
      await requester.put(`${hooks}/${saved.id}`, { body: { url, token: secretTokenOf(secret) } });
  }

  /** The outcomes of the latest deliveries, newest first: a status code, or GitLab's word for a failure to connect. */
  async recentDeliveries(projectId: number, hookId: number): Promise<string[]> {
    const schema = z.object({ response_status: z.coerce.string() }).array();
    const deliveries = await this.api.read(
      schema,
      'delivery',
      this.api.get(`projects/${projectId}/hooks/${hookId}/events`),
    );
    return deliveries.map((delivery) => delivery.response_status);
  }
}
