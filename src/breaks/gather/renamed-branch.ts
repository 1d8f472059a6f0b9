import { PER_PAGE } from '../../gitlab/api.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import type { Pipeline, Project } from '../../model/pipeline.js';

/** The first pipeline of the default branch, as long as that branch is young enough to have just got its name. */
export async function firstOfDefaultBranch(reader: GitLabReader, project: Project): Promise<Pipeline | null> {
  const listed = project.defaultBranch ? await reader.pipelines(project.id, { ref: project.defaultBranch }) : [];
  return listed.length < PER_PAGE ? (listed.at(-1) ?? null) : null;
}

/** GitLab records no rename. The sign is that the default branch begins after this pipeline, and has its commit. */
export async function becameDefaultBranch(
  reader: GitLabReader,
  project: Project,
  last: Pick<Pipeline, 'id' | 'sha'> | undefined,
): Promise<boolean> {
  const first = last && (await firstOfDefaultBranch(reader, project));
  if (!first || first.id < last.id) return false;
  return (await unlessDenied(reader.compare(project.id, first.sha, last.sha)))?.commits.length === 0;
}
