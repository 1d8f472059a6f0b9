import { z } from 'zod';
import { protects } from '../model/branch-name.js';
import type { Api } from './api.js';
import { isDenied, unlessDenied } from './errors.js';
import { environmentRules, type Grant, grants } from './protections.js';

const branchRule = z.object({ name: z.string(), push_access_levels: grants, merge_access_levels: grants });
const branchSummary = z.object({
  protected: z.boolean(),
  developers_can_push: z.boolean(),
  developers_can_merge: z.boolean(),
});

/** What GitLab lets one member of a project do. */
export class MemberRights {
  constructor(
    private readonly api: Api,
    private readonly projectId: number,
    private readonly member: { id: number; role: number; isMaintainer: boolean },
  ) {}

  /** Where the token may not read the rules, it takes a Maintainer. */
  async mayMergeOrPush(branch: string): Promise<boolean> {
    const path = `projects/${this.projectId}/protected_branches`;
    const rules: z.output<typeof branchRule>[] = [];
    try {
      for await (const rule of this.api.pages(branchRule, 'protected branch', path, {}))
        if (protects(rule.name, branch)) rules.push(rule);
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

  /** Every rule must allow it: the project's, and its groups'. Null if none forbids it, and some could not be read. */
  async mayDeploy(environment: string): Promise<boolean | null> {
    const { rules, complete } = await environmentRules(this.api, this.projectId, environment);
    for (const rule of rules) if (!(await this.#isGranted(rule))) return false;
    return complete || null;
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
