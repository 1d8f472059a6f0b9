import { GitLabError, isDenied, unlessDenied } from '../gitlab/errors.js';
import type { GitLab } from '../gitlab/gitlab.js';
import type { MergeRequestDraft } from '../gitlab/merge-requests.js';
import type { MergeRequest } from '../model/change.js';

export interface RevertRequest extends MergeRequestDraft {
  projectId: number;
  sha: string;
}

export type RevertResult = { outcome: 'opened'; request: MergeRequest | null } | { outcome: 'conflict' | 'forbidden' };

/** Makes a branch, reverts on it and opens the merge request. Each step is skipped if an earlier try got that far. */
export async function openRevert({ repository, mergeRequests }: GitLab, revert: RevertRequest): Promise<RevertResult> {
  const { projectId, sha, ...request } = revert;
  const { sourceBranch, targetBranch } = request;
  const opened = async (): Promise<MergeRequest | undefined> =>
    (await repository.mergeRequests(projectId, { state: 'opened', source_branch: sourceBranch }))[0];
  const hasRevert = async (): Promise<boolean> =>
    (await repository.compare(projectId, targetBranch, sourceBranch)).commits.length > 0;

  let outcome: 'conflict' | 'forbidden' = 'forbidden';
  try {
    if (!(await opened())) {
      // 400 if it exists, and 409 below if the merge request does.
      await mergeRequests.createBranch(projectId, sourceBranch, targetBranch).catch(passOver(400));
      if (!(await hasRevert())) await mergeRequests.revertCommit(projectId, sha, sourceBranch).catch(passOver(400));
      if (!(await hasRevert())) outcome = 'conflict';
      else await mergeRequests.create(projectId, request).catch(passOver(409));
    }
    if (outcome !== 'conflict') return { outcome: 'opened', request: (await opened()) ?? null };
  } catch (error) {
    if (!isDenied(error)) throw error;
  }
  await unlessDenied(mergeRequests.deleteBranch(projectId, sourceBranch));
  return { outcome };
}

function passOver(status: number): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof GitLabError && error.status === status)) throw error;
  };
}
