import { z } from 'zod';
import { ANY_ENVIRONMENT } from '../model/environment.js';
import { type Api, PER_PAGE } from './api.js';
import { GitLabError, isDenied, unlessDenied } from './errors.js';
import { optional } from './issue-payloads.js';

const TIERS = ['production', 'staging', 'testing', 'development', 'other'];

/** It names a role, or on Premium a user, a group or a deploy key. */
const grantSchema = z.object({
  access_level: optional(z.int()),
  user_id: optional(z.int()),
  group_id: optional(z.int()),
  deploy_key_id: optional(z.int()),
});
export type Grant = z.output<typeof grantSchema>;
export const grants = grantSchema.array().catch([]);

const rule = z.object({ deploy_access_levels: grants }).transform((each) => each.deploy_access_levels);
const oneOrMore = z.union([rule.array(), rule.transform((one) => [one])]);
const place = z.object({ path_with_namespace: z.string(), namespace: optional(z.object({ kind: z.string() })) });
const environmentSchema = z.object({ name: z.string(), tier: optional(z.string()) });

/** Who may deploy to an environment. A project protects it by its name, and each group above by its tier. */
export async function environmentRules(
  api: Api,
  projectId: number,
  name: string,
): Promise<{ rules: Grant[][]; complete: boolean }> {
  const { path_with_namespace: path, namespace } = await api.read(place, 'project', api.rest.Projects.show(projectId));
  const folders = namespace?.kind === 'user' ? [] : path.split('/').slice(0, -1);
  const groups = folders.map((_, depth) => encodeURIComponent(folders.slice(0, depth + 1).join('/')));
  const tiers = await tiersOf(api, projectId, name);
  const own = `projects/${projectId}/protected_environments`;
  const addresses = [
    name === ANY_ENVIRONMENT ? own : `${own}/${encodeURIComponent(name)}`,
    ...groups.flatMap((group) => tiers.map((tier) => `groups/${group}/protected_environments/${tier}`)),
  ];
  const rules: Grant[][] = [];
  let complete = true;
  for (const address of addresses) {
    try {
      rules.push(...(await api.read(oneOrMore, 'protected environment', api.get(address, { per_page: PER_PAGE }))));
    } catch (error) {
      if (!(error instanceof GitLabError && isDenied(error))) throw error;
      // 403 comes for every name, protected or not. 404 means that there is no rule, unless the group itself is hidden.
      const isHidden = namespace?.kind === 'group' && /Group Not Found/i.test(error.message);
      if (error.status === 403 || isHidden) complete = false;
    }
  }
  return { rules, complete };
}

/** An environment whose tier is not known may have any. */
async function tiersOf(api: Api, projectId: number, name: string): Promise<string[]> {
  if (name === ANY_ENVIRONMENT) return TIERS;
  const reply = api.get(`projects/${projectId}/environments`, { name });
  const listed = await unlessDenied(api.readList(environmentSchema, 'environment', reply));
  const tier = listed?.find((each) => each.name === name)?.tier;
  return tier && TIERS.includes(tier) ? [tier] : TIERS;
}
