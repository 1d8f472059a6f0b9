import { z } from 'zod';
import { unlessDenied } from '../gitlab/errors.js';
import type { GitLab } from '../gitlab/gitlab.js';
import type { Commit, MergeRequest } from '../model/change.js';
import type { Checkpoints } from '../store/checkpoints.js';
import type { BranchChange } from './branch-change.js';

export type BranchState =
  /** `foreign` is a branch that somebody else made or has pushed to, or of which that cannot be ruled out. */
  | { holds: 'no_branch' | 'foreign' }
  /** `wrong_change` is the bot's own commit, with another diff than it should have. */
  | { holds: 'nothing' | 'change' | 'wrong_change'; mayDelete: boolean };

/** The branch of a merge request of the bot's. Anybody can make one of that name, so the bot looks at whose it is before each step. */
export class RequestBranch {
  readonly #checkpoint: string;
  #ownCommit: string | null = null;

  constructor(
    private readonly gitlab: GitLab,
    private readonly checkpoints: Checkpoints,
    private readonly target: { projectId: number; targetBranch: string },
    private readonly change: BranchChange,
    readonly name: string,
  ) {
    this.#checkpoint = `branch:${target.projectId}:${name}`;
  }

  async state(): Promise<BranchState> {
    const { repository } = this.gitlab;
    const { projectId, targetBranch } = this.target;
    const ahead = await unlessDenied(repository.compare(projectId, targetBranch, this.name));
    if (!ahead) return { holds: 'no_branch' };
    const [commit, ...more] = ahead.commits;
    if (!commit) return (await this.#madeByBot()) ? { holds: 'nothing', mayDelete: true } : { holds: 'foreign' };
    if (more.length > 0) return { holds: 'foreign' };

    const owner = await this.#ownerOf(commit);
    if (owner === 'person') return { holds: 'foreign' };
    const isRight = await this.change.isMadeBy(this.name, ahead);
    return { holds: isRight ? 'change' : 'wrong_change', mayDelete: owner === 'bot' };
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

  async commit(): Promise<void> {
    this.#ownCommit = await this.change.commit(this.name);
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

  /** `unsure` is this very change in a commit that may be the bot's. It can be used, and is never deleted. */
  async #ownerOf(commit: Commit): Promise<'bot' | 'person' | 'unsure'> {
    if (commit.sha === this.#ownCommit) return 'bot';
    const origin = await this.gitlab.mergeRequests.commitOrigin(this.target.projectId, commit.sha);
    if (origin.isOwn) return 'bot';
    if (!(await this.change.isNamedBy(commit, origin.undoes))) return 'person';
    return origin.isOwn === null || (await this.#madeByBot()) ? 'unsure' : 'person';
  }

  /** The database knows at once. GitLab's events come a little later, and outlive the database. */
  async #madeByBot(): Promise<boolean> {
    const creator = await this.gitlab.mergeRequests.branchCreator(this.target.projectId, this.name);
    if (creator !== null) return creator === (await this.gitlab.accounts.me()).id;
    return (await this.checkpoints.get(this.#checkpoint, z.boolean())) ?? false;
  }
}
