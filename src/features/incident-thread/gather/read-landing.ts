import { changeOfRequest } from '../../../diagnosis/gather/changes.js';
import type { Change } from '../../../diagnosis/suspects.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import type { Repository } from '../../../gitlab/repository.js';
import type { Commit, MergeRequest } from '../../../model/change.js';
import { isSameChange } from '../../../model/compare-diffs.js';
import type { Project } from '../../../model/pipeline.js';
import type { Landing } from '../decide/revert-plan.js';

export const NO_LANDING: Landing = { commit: null, insideAnother: false, carries: [] };

export async function landingOfCommit(repository: Repository, project: Project, sha: string): Promise<Landing> {
  return { ...NO_LANDING, commit: toRevert(await repository.commit(project.id, sha)) };
}

/**
 * GitLab fills in `merge_commit_sha` also for a merge request that it did not merge. After a fast-forward push that is
 * its last commit, and in a stack it is the merge commit of the merge request above.
 */
export async function landingOf(repository: Repository, project: Project, request: MergeRequest): Promise<Landing> {
  const { iid, sha: head, mergeCommitSha, squashCommitSha } = request;
  const wasPushed = mergeCommitSha === null || mergeCommitSha === head;
  const merge = wasPushed ? null : await repository.commit(project.id, mergeCommitSha);
  if (merge && (await isOwnMerge(repository, project, request, merge)))
    return { commit: toRevert(merge), insideAnother: false, carries: await carriedBy(repository, project, iid, merge) };
  if (squashCommitSha) return { ...NO_LANDING, commit: { sha: squashCommitSha, isMerge: false } };

  const [only, ...more] = await repository.mergeRequestCommits(project.id, iid);
  const commit = only && more.length === 0 && only.parents.length <= 1 ? toRevert(only) : null;
  return { commit, insideAnother: merge !== null, carries: [] };
}

async function isOwnMerge(
  repository: Repository,
  { id }: Project,
  { sha: head, squashCommitSha, diff }: MergeRequest,
  { sha, parents: [before, merged] }: Commit,
): Promise<boolean> {
  if (sha === squashCommitSha || (merged && (merged === head || merged === squashCommitSha))) return true;
  if (!before || !diff) return false;
  // An automatic rebase also merges another commit than the head. It rewrites the commits, and keeps the diff.
  const landed = await repository.compare(id, before, sha);
  if (landed.commits.some((commit) => commit.sha === head)) return false;
  const proposed = await unlessDenied(repository.compare(id, diff.base, diff.head));
  return Boolean(proposed?.complete && landed.complete && isSameChange(landed, proposed));
}

async function carriedBy(repository: Repository, project: Project, iid: number, { sha }: Commit): Promise<Change[]> {
  const requests = (await unlessDenied(repository.mergeRequestsWith(project.id, sha))) ?? [];
  return requests
    .filter((other) => other.iid !== iid && other.mergeCommitSha === sha)
    .map((other) => changeOfRequest(project, other));
}

function toRevert({ sha, parents }: Commit): Landing['commit'] {
  return { sha, isMerge: parents.length > 1 };
}
