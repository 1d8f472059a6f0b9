import { z } from 'zod';
import { unlessDenied } from '../gitlab/errors.js';
import type { GitLab } from '../gitlab/gitlab.js';
import { isReverted, type MergeRequest } from '../model/change.js';
import { undoes } from '../model/compare-diffs.js';
import type { Checkpoints } from '../store/checkpoints.js';

/** The commit to revert, and the branch that is to lose it. */
export interface RevertTarget {
  projectId: number;
  sha: string;
  /** Of the merge request that brought the commit. */
  iid: number | null;
  targetBranch: string;
}

export type BranchState =
  /** `foreign` is a branch that somebody else made or has pushed to, or of which that cannot be ruled out. */
  | { holds: 'no_branch' | 'foreign' }
  /** `wrong_revert` is the bot's own commit, with a diff that does not undo the change. */
  | { holds: 'nothing' | 'revert' | 'wrong_revert'; mayDelete: boolean };

/** A branch for a revert. Anybody can make one of that name, so the bot looks at whose it is before each step. */
export class RevertBranch {
  readonly #checkpoint: string;
  #ownCommit: string | null = null;

  constructor(
    private readonly gitlab: GitLab,
    private readonly checkpoints: Checkpoints,
    private readonly target: RevertTarget,
    readonly name: string,
  ) {
    this.#checkpoint = `branch:${target.projectId}:${name}`;
  }

  async state(): Promise<BranchState> {
    const { repository } = this.gitlab;
    const { projectId, sha, targetBranch } = this.target;
    const ahead = await unlessDenied(repository.compare(projectId, targetBranch, this.name));
    if (!ahead) return { holds: 'no_branch' };
    const [commit, ...more] = ahead.commits;
    if (!commit) return (await this.#madeByBot()) ? { holds: 'nothing', mayDelete: true } : { holds: 'foreign' };
    if (more.length > 0) return { holds: 'foreign' };

    const reverted = await repository.commit(projectId, sha);
    const owner = await this.#ownerOf(commit.sha, reverted.title);
    if (owner === 'person') return { holds: 'foreign' };
    // A first commit has no parent to compare with, and git reverts it to nothing.
    const [before] = reverted.parents;
    const isRight = !before || undoes(ahead, await repository.compare(projectId, before, sha));
    return { holds: isRight ? 'revert' : 'wrong_revert', mayDelete: owner === 'bot' };
  }

  /** GitLab's filter also matches the branches of forks. */
  async openRequest(): Promise<MergeRequest | null> {
    const query = { state: 'opened', source_branch: this.name };
    const requests = await this.gitlab.repository.mergeRequests(this.target.projectId, query);
    return requests.find(({ fromFork }) => !fromFork) ?? null;
  }

  /** An empty branch does not show who made it, so that is noted first. */
  async create(): Promise<void> {
    await this.checkpoints.set(this.#checkpoint, true);
    await this.gitlab.mergeRequests.createBranch(this.target.projectId, this.name, this.target.targetBranch);
  }

  async commitRevert(): Promise<void> {
    this.#ownCommit = await this.gitlab.mergeRequests.revertCommit(this.target.projectId, this.target.sha, this.name);
  }

  /** Deletes it, if it holds nobody else's work even now. */
  async discard(): Promise<void> {
    const state = await this.state();
    if ('mayDelete' in state && state.mayDelete && !(await this.openRequest()))
      await this.gitlab.mergeRequests.deleteBranch(this.target.projectId, this.name);
  }

  /** Once the bot is done with the name, a later branch that has it may be anybody's. */
  release(): Promise<void> {
    return this.checkpoints.remove(this.#checkpoint);
  }

  /** `unsure` is a revert of this very change that may be the bot's. It can be used, and is never deleted. */
  async #ownerOf(commit: string, revertedTitle: string): Promise<'bot' | 'person' | 'unsure'> {
    if (commit === this.#ownCommit) return 'bot';
    const { projectId, sha, iid } = this.target;
    const origin = await this.gitlab.mergeRequests.commitOrigin(projectId, commit);
    if (origin.isOwn) return 'bot';
    if (!origin.undoes || !isReverted(origin.undoes, { iid, shas: [sha], title: revertedTitle })) return 'person';
    return origin.isOwn === null || (await this.#madeByBot()) ? 'unsure' : 'person';
  }

  /** The database knows at once. GitLab's events come a little later, and outlive the database. */
  async #madeByBot(): Promise<boolean> {
    const creator = await this.gitlab.mergeRequests.branchCreator(this.target.projectId, this.name);
    if (creator !== null) return creator === (await this.gitlab.accounts.me()).id;
    return (await this.checkpoints.get(this.#checkpoint, z.boolean())) ?? false;
  }
}
