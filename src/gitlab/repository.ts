import { z } from 'zod';
import { type Commit, type MergeRequest, revertedIn, undoneIn } from '../model/change.js';
import type { FileDiff } from '../model/diff.js';
import type { Pipeline } from '../model/pipeline.js';
import { userSchema } from './accounts.js';
import { type Api, PER_PAGE } from './api.js';
import { pipelineSchema } from './ci.js';
import { diffsSchema } from './diffs.js';
import { unlessDenied } from './errors.js';
import { instant } from './issue-payloads.js';

const MAX_FILE = 3 * 2 ** 20;
/** Older servers answer 500 when asked for more. */
export const DIFFS_PER_PAGE = 30;

const mergeRequestPayload = z.object({
  iid: z.int(),
  title: z.string().nullish(),
  description: z.string().nullish(),
  web_url: z.string().nullish(),
  author: userSchema.nullish(),
  state: z.string().nullish(),
  sha: z.string().nullish(),
  created_at: instant.nullish(),
  source_branch: z.string().nullish(),
  target_branch: z.string(),
  source_project_id: z.int().nullish(),
  target_project_id: z.int().nullish(),
  merged_at: instant.nullish(),
  closed_at: instant.nullish(),
  assignees: userSchema.array().nullish(),
  diff_refs: z.object({ base_sha: z.string().nullish(), head_sha: z.string().nullish() }).nullish(),
  merge_commit_sha: z.string().nullish(),
  squash_commit_sha: z.string().nullish(),
});

const commitPayload = z.object({
  id: z.string(),
  title: z.string().nullish(),
  message: z.string().nullish(),
  committed_date: instant.nullish(),
  parent_ids: z.array(z.string()).nullish(),
});

export interface Diffs {
  diffs: FileDiff[];
  /** False if files are missing. */
  complete: boolean;
}

/** Commits, merge requests and files. Each method makes one call, so a list is its first page. */
export class Repository {
  readonly #api: Api;
  readonly #mergeRequest: z.ZodType<MergeRequest>;
  readonly #commit: z.ZodType<Commit>;
  readonly #pipeline: z.ZodType<Pipeline>;
  readonly #diffs: z.ZodType<FileDiff[]>;

  constructor(api: Api) {
    this.#api = api;
    this.#pipeline = pipelineSchema(api.redact);
    this.#diffs = diffsSchema(api.redact);
    this.#mergeRequest = mergeRequestPayload.transform((request) => ({
      iid: request.iid,
      title: api.redact(request.title ?? ''),
      url: request.web_url ?? '',
      author: request.author ?? null,
      state: request.state ?? '',
      sha: request.sha ?? null,
      createdAt: request.created_at ?? null,
      sourceBranch: request.source_branch ?? '',
      targetBranch: request.target_branch,
      // The source project is null once a fork has been deleted.
      fromFork: request.source_project_id !== undefined && request.source_project_id !== request.target_project_id,
      ...(request.source_project_id &&
        request.source_project_id !== request.target_project_id && { forkId: request.source_project_id }),
      mergedAt: request.merged_at ?? null,
      closedAt: request.state === 'closed' ? (request.closed_at ?? 0) : null,
      assignees: request.assignees ?? [],
      diff:
        request.diff_refs?.base_sha && request.diff_refs.head_sha
          ? { base: request.diff_refs.base_sha, head: request.diff_refs.head_sha }
          : null,
      mergeCommitSha: request.merge_commit_sha ?? null,
      squashCommitSha: request.squash_commit_sha ?? null,
      reverts: revertedIn(api.redact(request.title ?? ''), request.description ?? ''),
      undoes: undoneIn(api.redact(request.title ?? ''), request.description ?? ''),
    }));
    this.#commit = commitPayload.transform((commit) => ({
      sha: commit.id,
      title: api.redact(commit.title ?? ''),
      parents: commit.parent_ids ?? [],
      committedAt: commit.committed_date ?? null,
      reverts: revertedIn(api.redact(commit.title ?? ''), commit.message ?? ''),
    }));
  }

  async file(projectId: number, path: string, ref: string): Promise<string | null> {
    const address = `projects/${projectId}/repository/files/${encodeURIComponent(path)}/raw`;
    return (await unlessDenied(this.#api.bytes(address, { ref }, MAX_FILE)))?.toString() ?? null;
  }

  /** The commits that brought a change of the file to the branch, newest first. */
  commitsOfFile(projectId: number, path: string, branch: string): Promise<Commit[]> {
    const query = { ref_name: branch, path, first_parent: 'true', per_page: PER_PAGE };
    return this.#api.readList(this.#commit, 'commit', this.#api.get(`projects/${projectId}/repository/commits`, query));
  }

  mergeRequest(projectId: number, iid: number): Promise<MergeRequest> {
    return this.#api.read(this.#mergeRequest, 'merge request', this.#api.rest.MergeRequests.show(projectId, iid));
  }

  mergeRequestDiffs(projectId: number, iid: number, page: number): Promise<FileDiff[]> {
    const reply = this.#api.get(`projects/${projectId}/merge_requests/${iid}/diffs`, {
      per_page: DIFFS_PER_PAGE,
      page,
    });
    return this.#api.read(this.#diffs, 'diff', reply);
  }

  /** Newest first, as they were before any rebase at the merge. */
  mergeRequestCommits(projectId: number, iid: number): Promise<Commit[]> {
    const reply = this.#api.get(`projects/${projectId}/merge_requests/${iid}/commits`, { per_page: PER_PAGE });
    return this.#api.readList(this.#commit, 'commit', reply);
  }

  /** Newest first. `query` is in GitLab's own terms. */
  mergeRequests(projectId: number, query: Record<string, string | number>): Promise<MergeRequest[]> {
    const reply = this.#api.get(`projects/${projectId}/merge_requests`, { ...query, per_page: PER_PAGE });
    return this.#api.readList(this.#mergeRequest, 'merge request', reply);
  }

  mergeRequestsWith(projectId: number, sha: string): Promise<MergeRequest[]> {
    return this.#api.readList(
      this.#mergeRequest,
      'merge request',
      this.#api.get(`projects/${projectId}/repository/commits/${encodeURIComponent(sha)}/merge_requests`),
    );
  }

  /** Newest first. GitLab silently leaves out those in a fork that the token cannot read. */
  mergeRequestPipelines(projectId: number, iid: number): Promise<Pipeline[]> {
    const reply = this.#api.get(`projects/${projectId}/merge_requests/${iid}/pipelines`, { per_page: PER_PAGE });
    return this.#api.readList(this.#pipeline, 'pipeline', reply);
  }

  commit(projectId: number, sha: string): Promise<Commit> {
    return this.#api.read(this.#commit, 'commit', this.#api.rest.Commits.show(projectId, sha));
  }

  /** The commits that `to` has and `from` lacks, oldest first, and the files that they change. */
  async compare(projectId: number, from: string, to: string): Promise<Diffs & { commits: Commit[] }> {
    const schema = z.object({
      commits: this.#commit.array(),
      diffs: this.#diffs.nullish(),
      compare_timeout: z.boolean().nullish(),
    });
    const { commits, diffs, compare_timeout } = await this.#api.read(
      schema,
      'comparison',
      this.#api.rest.Repositories.compare(projectId, from, to),
    );
    return { commits, diffs: diffs ?? [], complete: !compare_timeout };
  }
}
