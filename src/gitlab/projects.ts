import { z } from 'zod';
import type { Audience } from '../model/audience.js';
import type { IssueRef } from '../model/incident.js';
import type { Project } from '../model/pipeline.js';
import { ROLES } from './administration.js';
import type { Api } from './api.js';
import { optional } from './issue-payloads.js';

const OUTSIDERS_OF = { private: 'none', internal: 'signed-in', public: 'everyone' } as const;

/** Null for a value that cannot be read. */
const visibility = z.enum(['private', 'internal', 'public']).default('private').nullable().catch(null);
/** Only `enabled` lets in people who are no members. */
const accessLevel = z.string().default('enabled').nullable().catch(null);

const projectPayload = z.object({
  id: z.int(),
  path_with_namespace: z.string(),
  web_url: z.string(),
  default_branch: optional(z.string()),
  ci_config_path: optional(z.string()),
  forked_from_project: optional(z.object({ path_with_namespace: z.string() })),
  visibility,
  issues_access_level: accessLevel,
  merge_requests_access_level: accessLevel,
  repository_access_level: accessLevel,
  builds_access_level: accessLevel,
  public_jobs: z.boolean().default(true).catch(false),
});

/** Where a value cannot be read, the worst is assumed: that anybody reads the issues, and few read the rest. */
function audiencesOf(project: z.output<typeof projectPayload>): Project['audiences'] {
  const outsiders = OUTSIDERS_OF[project.visibility ?? 'private'];
  const audience = (level: string | null, roleIfEnabled: number, roleIfPrivate: number): Audience =>
    level === 'enabled' ? { outsiders, role: roleIfEnabled } : { outsiders: 'none', role: roleIfPrivate };
  const { guest, planner, reporter, developer } = ROLES;
  // A Guest reads the code of an internal project too, but only as any user who is not external does.
  const readsCode = project.visibility === 'public' ? guest : planner;
  const code = audience(project.repository_access_level, readsCode, outsiders === 'none' ? reporter : readsCode);
  // GitLab keeps these two from having more readers than the repository.
  const withinCode = (level: string | null): string | null =>
    project.repository_access_level === 'enabled' ? level : 'private';
  return {
    issues:
      project.issues_access_level === 'private'
        ? { outsiders: 'none', role: guest }
        : { outsiders: OUTSIDERS_OF[project.visibility ?? 'public'], role: guest },
    code,
    mergeRequests: audience(withinCode(project.merge_requests_access_level), readsCode, reporter),
    logs: project.public_jobs
      ? audience(withinCode(project.builds_access_level), guest, guest)
      : { outsiders: 'none', role: reporter },
    debugLogs: { outsiders: 'none', role: developer },
  };
}

const projectSchema: z.ZodType<Project> = projectPayload.transform((project) => ({
  id: project.id,
  path: project.path_with_namespace,
  url: project.web_url,
  defaultBranch: project.default_branch ?? null,
  ciConfigPath: project.ci_config_path || '.gitlab-ci.yml',
  audiences: audiencesOf(project),
  ...(project.builds_access_level === 'disabled' && { ciDisabled: true as const }),
  ...(project.forked_from_project && { forkOf: project.forked_from_project.path_with_namespace }),
}));

export class Projects {
  constructor(private readonly api: Api) {}

  show(pathOrId: string | number): Promise<Project> {
    return this.api.read(projectSchema, 'project', this.api.rest.Projects.show(pathOrId));
  }

  /** Asks the list of issues, as a second opinion on a 404. */
  async holdsIssue({ projectId, iid }: IssueRef): Promise<boolean> {
    const listed = this.api.pages(z.object({ iid: z.int() }), 'issue', `projects/${projectId}/issues`, {
      'iids[]': iid,
    });
    for await (const issue of listed) if (issue.iid === iid) return true;
    return false;
  }

  async groupPath(pathOrId: string): Promise<string> {
    const reply = this.api.get(`groups/${encodeURIComponent(pathOrId)}`, { with_projects: 'false' });
    return (await this.api.read(z.object({ full_path: z.string() }), 'group', reply)).full_path;
  }

  inGroup(groupPath: string): AsyncGenerator<Project> {
    const query = { include_subgroups: true, with_shared: false, archived: false };
    return this.api.pages(projectSchema, 'project', `groups/${encodeURIComponent(groupPath)}/projects`, query);
  }
}
