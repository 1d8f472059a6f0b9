import { unlessDenied } from '../../gitlab/errors.js';
import type { Commit, MergeRequest } from '../../model/change.js';
import { MINUTE } from '../../model/time.js';
import type { CommitRange } from './ranges.js';

/** How far above a commit the tip of its merge request is looked for. */
const COMMITS_AHEAD = 20;
/** A rebase writes all its commits at once. */
const REBASED_WITHIN = 5 * MINUTE;

/**
 * The merge request that brought a commit of the branch, or null for a direct push. `later` are the commits after it.
 * After a rebase at the merge, GitLab knows only the tip, so the others are recognised by their place and title.
 */
export async function mergeRequestOf(
  { reader, project, branch }: CommitRange,
  commit: Commit,
  later: Commit[],
): Promise<MergeRequest | null> {
  const own = mergedInto(branch, commit, await reader.mergeRequestsWith(project.id, commit.sha));
  if (own || commit.parents.length > 1) return own;
  for (const [index, tip] of later.slice(0, COMMITS_AHEAD).entries()) {
    const apart = tip.committedAt && commit.committedAt ? Math.abs(tip.committedAt - commit.committedAt) : 0;
    if (apart > REBASED_WITHIN || tip.parents.length > 1) return null;
    const request = mergedInto(branch, tip, await reader.mergeRequestsWith(project.id, tip.sha));
    if (!request) continue;
    const commits = isFastForwarded(request)
      ? await unlessDenied(reader.mergeRequestCommits(project.id, request.iid))
      : null;
    return commits?.[index + 1]?.title === commit.title ? request : null;
  }
  return null;
}

export function isFastForwarded({ mergeCommitSha, squashCommitSha }: MergeRequest): boolean {
  return mergeCommitSha === null && squashCommitSha === null;
}

/** A commit is also listed under merge requests that merely contain it, such as a later one into a release branch. */
function mergedInto(branch: string, { sha, parents }: Commit, requests: MergeRequest[]): MergeRequest | null {
  const isLanding = ({ mergeCommitSha, squashCommitSha }: MergeRequest): boolean =>
    sha === mergeCommitSha || sha === squashCommitSha;
  const merged = requests.filter(({ mergedAt, targetBranch }) => mergedAt !== null && targetBranch === branch);
  // One that was merged before the branch was renamed keeps the old name as its target.
  const landed = (merged.length > 0 ? merged : requests).filter(isLanding);
  // Every merge request of a stack names the merge commit of the top one.
  const landing = landed.find((request) => request.sha === parents[1]) ?? landed[0];
  return landing ?? merged.toSorted((a, b) => (a.mergedAt ?? 0) - (b.mergedAt ?? 0))[0] ?? null;
}
