import { z } from 'zod';
import type { IssueRef } from '../model/incident.js';
import type { Project } from '../model/pipeline.js';
import type { Audience } from '../model/visibility.js';
import type { Api } from './api.js';
import { optional } from './issue-payloads.js';

/** The worst is then assumed: that anybody reads the issues, and only members the logs. */
const UNREADABLE = 'unreadable';
const AUDIENCE_OF: Record<string, Audience> = { [UNREADABLE]: 'everyone', public: 'everyone', internal: 'signed-in' };

const projectSchema: z.ZodType<Project> = z
  .object({
    id: z.int(),
    path_with_namespace: z.string(),
    web_url: z.string(),
    visibility: z.string().nullish().catch(UNREADABLE),
    issues_access_level: optional(z.string()),
    builds_access_level: z.string().nullish().catch('private'),
    default_branch: optional(z.string()),
    ci_config_path: optional(z.string()),
    public_jobs: z.boolean().nullish().catch(false),
  })
  .transform((project) => {
    const audience = AUDIENCE_OF[project.visibility ?? ''] ?? 'members';
    const logsRestricted =
      project.visibility === UNREADABLE || project.builds_access_level === 'private' || project.public_jobs === false;
    return {
      id: project.id,
      path: project.path_with_namespace,
      url: project.web_url,
      defaultBranch: project.default_branch ?? null,
      ciConfigPath: project.ci_config_path || '.gitlab-ci.yml',
      issueAudience: project.issues_access_level === 'private' ? 'members' : audience,
      logAudience: logsRestricted ? 'members' : audience,
    };
  });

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
