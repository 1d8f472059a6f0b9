import { z } from 'zod';
import type { Api } from './api.js';
import { GitLabError, isDenied, unlessDenied } from './errors.js';
import { optional } from './issue-payloads.js';

/** Where a job runs. */
export interface Target {
  branch: string;
  environment?: string | null;
}

/** It names a role, or on Premium a user, a group or a deploy key. */
const grantSchema = z.object({
  access_level: optional(z.int()),
  user_id: optional(z.int()),
  group_id: optional(z.int()),
  deploy_key_id: optional(z.int()),
});
type Grant = z.output<typeof grantSchema>;

const grants = grantSchema.array().catch([]);
const branchRule = z.object({ name: z.string(), push_access_levels: grants, merge_access_levels: grants });
const branchSummary = z.object({
  protected: z.boolean(),
  developers_can_push: z.boolean(),
  developers_can_merge: z.boolean(),
});

/** In a rule's name, `*` stands for anything, slashes included. */
function covers(rule: string, branch: string): boolean {
  return new RegExp(`^${rule.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`).test(branch);
}

/** What GitLab lets one member of a project do. Where the token may not read a rule, it takes a Maintainer. */
export class MemberRights {
  constructor(
    private readonly api: Api,
    private readonly projectId: number,
    private readonly member: { id: number; role: number; isMaintainer: boolean },
  ) {}

  async mayMergeOrPush(branch: string): Promise<boolean> {
    const path = `projects/${this.projectId}/protected_branches`;
    const rules: z.output<typeof branchRule>[] = [];
    try {
      for await (const rule of this.api.pages(branchRule, 'protected branch', path, {}))
        if (covers(rule.name, branch)) rules.push(rule);
    } catch (error) {
      if (!isDenied(error)) throw error;
      return this.member.isMaintainer || this.#isOpenToDevelopers(branch);
    }
    // Of several rules, the most permissive one counts.
    return (
      rules.length === 0 ||
      this.#isGranted(rules.flatMap((rule) => [...rule.push_access_levels, ...rule.merge_access_levels]))
    );
  }

  async mayDeploy(environment: string): Promise<boolean> {
    const reply = this.api.get(`projects/${this.projectId}/protected_environments/${encodeURIComponent(environment)}`);
    try {
      const rule = await this.api.read(z.object({ deploy_access_levels: grants }), 'protected environment', reply);
      return await this.#isGranted(rule.deploy_access_levels);
    } catch (error) {
      if (!isDenied(error)) throw error;
      // 404 is an environment without protection, as all are on Free.
      return (error instanceof GitLabError && error.status === 404) || this.member.isMaintainer;
    }
  }

  async #isOpenToDevelopers(name: string): Promise<boolean> {
    const reply = this.api.get(`projects/${this.projectId}/repository/branches/${encodeURIComponent(name)}`);
    const branch = await unlessDenied(this.api.read(branchSummary, 'branch', reply));
    return branch !== null && (!branch.protected || branch.developers_can_push || branch.developers_can_merge);
  }

  async #isGranted(all: Grant[]): Promise<boolean> {
    const { id, role } = this.member;
    for (const { access_level, user_id, group_id, deploy_key_id } of all) {
      // Such a grant carries a role too, which means nothing. The role 0 is nobody.
      const isByName = Boolean(user_id ?? group_id ?? deploy_key_id);
      if (isByName ? user_id === id : access_level && role >= access_level) return true;
      if (group_id && (await unlessDenied(this.api.get(`groups/${group_id}/members/${id}`)))) return true;
    }
    return false;
  }
}
