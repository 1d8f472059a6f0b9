import { type Call, found, type Routes } from './call.js';
import { pipelinePayload, timestamp, userPayload } from './payloads.js';
import type { SimCommit, SimMergeRequest } from './records.js';
import { historyOf, tipOf } from './repositories.js';

function commitPayload({ sha, title, body, parents }: SimCommit): object {
  return {
    id: sha,
    short_id: sha.slice(0, 8),
    title,
    message: body ? `${title}\n\n${body}` : title,
    parent_ids: parents.map((parent) => parent.sha),
  };
}

function diffsOf(commits: Iterable<SimCommit>): object[] {
  return [...new Set([...commits].flatMap(({ files }) => files))].map((path) => ({
    old_path: path,
    new_path: path,
    diff: '',
  }));
}

function mergeRequestPayload(request: SimMergeRequest): object {
  const { merged } = request;
  return {
    iid: request.iid,
    title: request.title,
    description: request.description ?? '',
    web_url: request.url,
    author: userPayload(request.author),
    state: merged ? 'merged' : 'opened',
    target_branch: 'main',
    source_project_id: request.source?.id ?? null,
    target_project_id: request.project.id,
    sha: tipOf(request).sha,
    merged_at: timestamp(merged?.at),
    updated_at: timestamp(request.updatedAt),
    merge_commit_sha: merged?.mergeCommit?.sha ?? null,
    squash_commit_sha: merged?.squashCommit?.sha ?? null,
  };
}

function commitOf(call: Call, param: string): SimCommit {
  return found(call.project().commits.get(call.param(param) ?? ''));
}

function mergeRequestOf(call: Call): SimMergeRequest {
  return found(call.project().mergeRequests.find(({ iid }) => call.allows('iid', iid)));
}

export const repositoryRoutes: Routes = {
  'GET /projects/:project/repository/files/:path/raw': (call) =>
    Buffer.from(found(call.project().files[call.param('path') ?? ''])),
  'GET /projects/:project/repository/commits/:sha': (call) => commitPayload(commitOf(call, 'sha')),
  'GET /projects/:project/repository/commits/:sha/merge_requests': (call) => {
    const commit = commitOf(call, 'sha');
    const holds = ({ commits, merged }: SimMergeRequest): boolean =>
      [...commits, merged?.mergeCommit, merged?.squashCommit].includes(commit);
    return call.page(call.project().mergeRequests.filter(holds), mergeRequestPayload);
  },
  'GET /projects/:project/repository/compare': (call) => {
    const commits = historyOf(commitOf(call, 'to'), historyOf(commitOf(call, 'from')));
    return { commits: [...commits].map(commitPayload), diffs: diffsOf(commits), compare_timeout: false };
  },
  'GET /projects/:project/merge_requests': (call) => {
    const matching = call
      .project()
      .mergeRequests.filter(
        (request) =>
          call.allows('state', request.merged ? 'merged' : 'opened') &&
          call.allows('target_branch', 'main') &&
          call.within('updated', request.updatedAt),
      );
    return call.page(
      matching.sort((a, b) => b.updatedAt - a.updatedAt || b.iid - a.iid),
      mergeRequestPayload,
    );
  },
  'GET /projects/:project/merge_requests/:iid': (call) => {
    const request = mergeRequestOf(call);
    return { ...mergeRequestPayload(request), diff_refs: { base_sha: request.base.sha, head_sha: tipOf(request).sha } };
  },
  'GET /projects/:project/merge_requests/:iid/diffs': (call) =>
    call.page(diffsOf(mergeRequestOf(call).commits), (diff) => diff),
  // Silently without those that the user may not see, and without any once the fork is gone.
  'GET /projects/:project/merge_requests/:iid/pipelines': (call) => {
    const { pipelines, source } = mergeRequestOf(call);
    return call.page(
      pipelines.filter(({ project }) => source && call.world.canSee(call.user, project)).reverse(),
      pipelinePayload,
    );
  },
};
