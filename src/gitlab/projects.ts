import { z } from 'zod';
import type { Project } from '../model/pipeline.js';
import type { Audience } from '../model/visibility.js';
import type { Api } from './api.js';

const AUDIENCE_OF: Record<string, Audience> = { public: 'everyone', internal: 'signed-in' };

const projectSchema: z.ZodType<Project> = z
  .object({
    id: z.int(),
    path_with_namespace: z.string(),
    web_url: z.string(),
    visibility: z.string().nullish(),
    issues_access_level: z.string().nullish(),
    builds_access_level: z.string().nullish(),
    default_branch: z.string().nullish(),
    ci_config_path: z.string().nullish(),
    public_jobs: z.boolean().nullish(),
  })
  .transform((project) => {
    const audience = AUDIENCE_OF[project.visibility ?? ''] ?? 'members';
    const logsRestricted = project.builds_access_level === 'private' || project.public_jobs === false;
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

  async groupPath(pathOrId: string): Promise<string> {
    const reply = this.api.get(`groups/${encodeURIComponent(pathOrId)}`, { with_projects: 'false' });
    return (await this.api.read(z.object({ full_path: z.string() }), 'group', reply)).full_path;
  }

  inGroup(groupPath: string): AsyncGenerator<Project> {
    const query = { include_subgroups: true, with_shared: false, archived: false };
    return this.api.pages(projectSchema, 'project', `groups/${encodeURIComponent(groupPath)}/projects`, query);
  }
}
