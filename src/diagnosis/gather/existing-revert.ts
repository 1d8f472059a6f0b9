import { isUnavailable, unlessDenied } from '../../gitlab/errors.js';
import type { GitLab } from '../../gitlab/gitlab.js';
import { locateChange } from '../../gitlab/locate-change.js';
import type { Scope } from '../../gitlab/scope.js';
import { isReland, isReverted, type MergeRequest } from '../../model/change.js';
import { isOurs } from '../../model/incident.js';
import type { Analysis, JudgedBreak } from '../analysis.js';
import { type Change, isAccused } from '../suspects.js';

/** The open merge request that reverts a failing break's accused change. Null too if GitLab does not tell. */
export async function openRevertOf(
  { gitlab, scope }: { gitlab: GitLab; scope: Scope },
  { guess, branch, fixedBy, origin }: JudgedBreak,
): Promise<Analysis['openRevert']> {
  const accused = guess.suspects.slice(0, 1).find(isAccused);
  if (!accused || !branch || fixedBy || origin) return null;
  try {
    const project = (await locateChange(scope, accused.url))?.project;
    if (!project) return null;
    const revert = await unlessDenied(existingRevert(gitlab, project.id, branch, accused));
    return revert?.state === 'opened' ? { reference: `${project.path}!${revert.iid}`, url: revert.url } : null;
  } catch (error) {
    if (!isUnavailable(error)) throw error;
    return null;
  }
}

export async function existingRevert(
  { repository, accounts }: GitLab,
  projectId: number,
  branch: string,
  change: Change,
): Promise<(MergeRequest & { isOwn: boolean }) | null> {
  const all = await repository.mergeRequests(projectId, { target_branch: branch, search: 'Revert', in: 'title' });
  const revertsOf = (reverted: Pick<Change, 'iid' | 'title' | 'shas'>): MergeRequest[] =>
    all.filter(({ undoes, iid }) => undoes && iid > (reverted.iid ?? 0) && isReverted(undoes, reverted));
  const identity = await accounts.identity();
  const standing: (MergeRequest & { isOwn: boolean })[] = [];
  for (const revert of revertsOf(change)) {
    const isOwn = isOurs(identity, revert.author);
    // Anybody can open a merge request from a fork, and call it a revert.
    if (revert.fromFork && revert.state !== 'merged') continue;
    if (revertsOf(revert).some(({ state }) => state === 'merged')) continue;
    // An earlier release opened whatever it found on the branch.
    const commits =
      isOwn && revert.state === 'opened' ? await repository.mergeRequestCommits(projectId, revert.iid) : [];
    if (commits.length > 0 && !commits.some(({ title, reverts }) => reverts || isReland(title))) continue;
    standing.push({ ...revert, isOwn });
  }
  return standing.find(({ state }) => state !== 'closed') ?? standing.find(({ isOwn }) => isOwn) ?? null;
}
