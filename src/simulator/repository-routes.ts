import { type Call, found, type Routes } from './call.js';
import { pipelinePayload, timestamp, userPayload } from './payloads.js';
import { Refusal, type SimCommit, type SimDiff, type SimMergeRequest } from './records.js';
import { historyOf, tipOf } from './repositories.js';

function commitPayload({ sha, title, body, author, parents, committedAt }: SimCommit): object {
  return {
    id: sha,
    short_id: sha.slice(0, 8),
    title,
    message: body ? `${title}\n\n${body}` : title,
    author_name: author?.username ?? 'Somebody',
    committed_date: timestamp(committedAt),
    parent_ids: parents.map((parent) => parent.sha),
  };
}

/** As servers up to 17.9 at least. */
const MAX_DIFFS_PER_PAGE = 30;

function diffsOf(commits: Iterable<SimCommit>): object[] {
  const byPath = new Map<string, SimDiff>();
  for (const { files, diffs } of commits) {
    for (const path of files) {
      const [earlier, own] = [byPath.get(path), diffs?.[path]];
      byPath.set(path, { ...earlier, ...own, diff: (earlier?.diff ?? '') + (own?.diff ?? '') });
    }
  }
  return [...byPath].map(([path, diff]) => ({ old_path: path, new_path: path, ...diff }));
}

function mergeRequestPayload(request: SimMergeRequest): object {
  const { merged } = request;
  return {
    iid: request.iid,
    title: request.title,
    description: request.description ?? '',
    web_url: request.url,
    author: userPayload(request.author),
    state: requestState(request),
    source_branch: request.sourceBranch ?? `topic-${request.iid}`,
    created_at: timestamp(request.createdAt ?? request.updatedAt),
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

function requestState({ merged, closed }: SimMergeRequest): string {
  return merged ? 'merged' : closed ? 'closed' : 'opened';
}

/** By its id, or by the name of a branch. */
export function commitOf(call: Call, param: string): SimCommit {
  const { commits, branches, head } = call.project();
  const name = call.param(param) ?? '';
  return found((name === 'main' ? head : null) ?? branches?.get(name) ?? commits.get(name));
}

export function mergeRequestOf(call: Call): SimMergeRequest {
  return found(call.project().mergeRequests.find(({ iid }) => call.allows('iid', iid)));
}

export const repositoryRoutes: Routes = {
  'GET /projects/:project/repository/files/:path/raw': (call) => {
    const [{ files, branches, commits, head }, path = '', ref = ''] = [
      call.project(),
      call.param('path'),
      call.param('ref'),
    ];
    const commit = branches?.get(ref) ?? commits.get(ref);
    return Buffer.from(found((commit === head ? undefined : commit?.contents?.[path]) ?? files[path]));
  },
  'GET /projects/:project/repository/commits': (call) => {
    const line: SimCommit[] = [];
    for (let commit: SimCommit | undefined = commitOf(call, 'ref_name'); commit; commit = commit.parents[0])
      line.push(commit);
    return call.page(
      line.filter(({ contents }) => contents?.[call.param('path') ?? ''] !== undefined),
      commitPayload,
    );
  },
  'GET /projects/:project/repository/commits/:sha': (call) => commitPayload(commitOf(call, 'sha')),
  'GET /projects/:project/repository/commits/:sha/merge_requests': (call) => {
    const commit = commitOf(call, 'sha');
    const holds = ({ commits, merged }: SimMergeRequest): boolean =>
      [...commits, merged?.mergeCommit, merged?.squashCommit, merged?.tip].includes(commit);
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
          call.allows('state', requestState(request)) &&
          call.allows('source_branch', request.sourceBranch ?? `topic-${request.iid}`) &&
          call.allows('author_id', request.author.id) &&
          call.within('created', request.createdAt ?? request.updatedAt) &&
          request.title.toLowerCase().includes(call.param('search')?.toLowerCase() ?? '') &&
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
  'GET /projects/:project/merge_requests/:iid/commits': (call) =>
    call.page(mergeRequestOf(call).commits.toReversed(), commitPayload),
  'GET /projects/:project/merge_requests/:iid/diffs': (call) => {
    if (Number(call.param('per_page')) > MAX_DIFFS_PER_PAGE) throw new Refusal(500, '500 Internal Server Error');
    return call.page(diffsOf(mergeRequestOf(call).commits), (diff) => diff);
  },
  // Silently without those that the user may not see, and without any once the fork is gone.
  'GET /projects/:project/merge_requests/:iid/pipelines': (call) => {
    const { pipelines, source } = mergeRequestOf(call);
    return call.page(
      pipelines.filter(({ project }) => source && call.world.canSee(call.user, project)).reverse(),
      pipelinePayload,
    );
  },
};
