import { findChangeLinks, findCiLinks, findIssueLink } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { UsageError } from '../../model/errors.js';
import { mergeRequestOfRef, mergeRequestUrl, type Project, pipelineUrl } from '../../model/pipeline.js';
import type { Context } from '../context.js';

export interface Checkout {
  /** The project that the work is for. In a fork's checkout, that of the remote `upstream`. */
  projectPath: string;
  /** The projects to which the branch may have been pushed, likeliest first. */
  pushedTo: string[];
  /** Null on a detached head. */
  branch: string | null;
  /** The remote branch that it tracks. */
  tracked: string | null;
  sha: string;
}

/** The answer needs a further project, such as a fork. Whoever holds the token may add it. */
export class NotWatched extends Error {
  constructor(readonly path: string) {
    super(`${path} is not watched.`);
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

export async function projectIfVisible({ scope }: Context, path: string): Promise<Project | null> {
  const project = await scope.locate({ path });
  if (project === 'not_watched') throw new NotWatched(path);
  return project === 'forbidden' ? null : project;
}

export async function projectNamed({ scope }: Context, path: string): Promise<Project> {
  const project = await scope.locate({ path });
  if (typeof project === 'string') throw noSuchProject(path);
  return project;
}

export function noSuchProject(path: string): Error {
  return new Error(`GitLab has no project ${path} that GITLAB_TOKEN can see.`);
}

/** The branch's open merge request or, without one, its latest pipeline. */
export async function addressOfCheckout(context: Context, checkout: Checkout): Promise<string> {
  const { branch, tracked, sha } = checkout;
  const main = await projectNamed(context, checkout.projectPath);
  const fetched = tracked && mergeRequestOfRef(tracked);
  if (fetched) return mergeRequestUrl(main, fetched.iid);

  const reader = await context.reads.reader();
  for (const path of checkout.pushedTo) {
    const project = await projectIfVisible(context, path);
    if (!project) continue;
    // A new branch often tracks the default one, whose pipelines are not its own.
    const names = [branch, tracked === project.defaultBranch ? null : tracked].filter((name) => name !== null);
    for (const ref of new Set(names)) {
      const request = ref === project.defaultBranch ? null : await openMergeRequest(context, project, ref, main);
      if (request) return request;
      const latest = (await reader.pipelines(project.id, { ref })).find(({ status }) => status !== 'skipped');
      if (latest) return pipelineUrl(project, latest.id);
    }
    const [ofCommit] = branch || !sha ? [] : await reader.pipelines(project.id, { sha });
    if (ofCommit) return pipelineUrl(project, ofCommit.id);
  }
  throw new Error(`${checkout.pushedTo[0]} has no pipeline for ${branch ?? 'this commit'}. Has it been pushed?`);
}

/** A fork's merge request is in the project that it was forked from. Other forks may have a branch of the same name. */
async function openMergeRequest(context: Context, source: Project, ref: string, main: Project): Promise<string | null> {
  for (const path of new Set([source.path, main.path, source.forkOf ?? source.path])) {
    const target = await projectIfVisible(context, path);
    if (!target) continue;
    const query = { state: 'opened', source_branch: ref };
    const open = (await unlessDenied(context.gitlab.repository.mergeRequests(target.id, query))) ?? [];
    const request = open.find(({ fromFork, forkId }) => (fromFork ? forkId : target.id) === source.id);
    if (request) return mergeRequestUrl(target, request.iid);
  }
  return null;
}
