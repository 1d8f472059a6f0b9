import { findChangeLinks, findCiLinks, findIssueLink } from '../../gitlab/ci-links.js';
import { UsageError } from '../../model/errors.js';
import { type Project, pipelineUrl } from '../../model/pipeline.js';
import type { Context } from '../context.js';

export interface Checkout {
  projectPath: string;
  /** Null on a detached head. */
  branch: string | null;
  /** The remote branch that it tracks. */
  upstream: string | null;
  sha: string;
}

/** A merge request's pipeline ran in a project that is not watched. Whoever holds the token may add it. */
export class RanInFork extends Error {
  constructor(readonly fork: string) {
    super(`Its pipeline ran in the fork ${fork}, which is not watched.`);
  }
}

export function wrongAddress(address: string, gitlabUrl: string): UsageError {
  return new UsageError(
    `Expected the address of a merge request, pipeline, job or incident on ${gitlabUrl}, not ${address}`,
  );
}

/** By its address, or by a reference such as `acme/app!12`. */
export function mergeRequestAt(address: string, bases: string[]): { projectPath: string; iid: number } | null {
  const [link] = findChangeLinks(address, bases);
  return link?.projectPath && 'iid' in link ? { projectPath: link.projectPath, iid: link.iid } : null;
}

export function projectAt(address: string, bases: string[]): string | undefined {
  return (findCiLinks(address, bases)[0] ?? mergeRequestAt(address, bases) ?? findIssueLink(address, bases))
    ?.projectPath;
}

export async function projectNamed({ scope }: Context, path: string): Promise<Project> {
  const project = await scope.locate({ path });
  if (typeof project === 'string') throw new Error(`GitLab has no project ${path} that GITLAB_TOKEN can see.`);
  return project;
}

/** The branch's open merge request or, without one, its latest pipeline. */
export async function addressOfCheckout(context: Context, checkout: Checkout): Promise<string> {
  const { branch, upstream, sha } = checkout;
  const project = await projectNamed(context, checkout.projectPath);
  const reader = await context.reads.reader();
  // A new branch often tracks the default one, whose pipelines are not its own.
  const names = [branch, upstream === project.defaultBranch ? null : upstream].filter((name) => name !== null);
  for (const ref of new Set(names)) {
    const query = { state: 'opened', source_branch: ref };
    const open = ref === project.defaultBranch ? [] : await context.gitlab.repository.mergeRequests(project.id, query);
    const request = open.find(({ fromFork }) => !fromFork);
    if (request) return `${project.url}/-/merge_requests/${request.iid}`;
    const latest = (await reader.pipelines(project.id, { ref })).find(({ status }) => status !== 'skipped');
    if (latest) return pipelineUrl(project, latest.id);
  }
  const [ofCommit] = branch || !sha ? [] : await reader.pipelines(project.id, { sha });
  if (ofCommit) return pipelineUrl(project, ofCommit.id);
  throw new Error(`${project.path} has no pipeline for ${branch ?? 'this commit'}. Has it been pushed?`);
}
