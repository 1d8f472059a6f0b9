import type { GitLab } from '../gitlab/gitlab.js';
import type { FileEdit } from '../gitlab/merge-requests.js';
import type { Diffs } from '../gitlab/repository.js';
import { type Commit, isReverted, type Reverted } from '../model/change.js';
import { undoes } from '../model/compare-diffs.js';

export interface Revert {
  sha: string;
  /** Of the merge request that brought the commit. */
  iid: number | null;
}

/** The one commit of a merge request of the bot's. */
export interface BranchChange {
  /** Returns the new commit's id, if GitLab tells it. */
  commit(branch: string): Promise<string | null>;
  /** Whether a commit's message says that it is this change. */
  isNamedBy(commit: Commit, undone: Reverted | null): Promise<boolean>;
  /** Whether a branch that is `ahead` by these diffs makes exactly this change. */
  isMadeBy(branch: string, ahead: Diffs): Promise<boolean>;
}

export function branchChange(gitlab: GitLab, projectId: number, change: Revert | FileEdit): BranchChange {
  return 'sha' in change ? reverting(gitlab, projectId, change) : editing(gitlab, projectId, change);
}

function reverting({ repository, mergeRequests }: GitLab, projectId: number, { sha, iid }: Revert): BranchChange {
  return {
    commit: (branch) => mergeRequests.revertCommit(projectId, sha, branch),
    async isNamedBy(_commit, undone) {
      if (!undone) return false;
      return isReverted(undone, { iid, shas: [sha], title: (await repository.commit(projectId, sha)).title });
    },
    async isMadeBy(_branch, ahead) {
      // A first commit has no parent to compare with, and git reverts it to nothing.
      const [before] = (await repository.commit(projectId, sha)).parents;
      return !before || undoes(ahead, await repository.compare(projectId, before, sha));
    },
  };
}

function editing({ repository, mergeRequests }: GitLab, projectId: number, edit: FileEdit): BranchChange {
  const textOn = (branch: string): Promise<string | null> => repository.file(projectId, edit.path, branch);
  return {
    // The whole file is written, which would undo any change to it since it was read.
    commit: async (branch) =>
      (await textOn(branch)) === edit.before ? mergeRequests.commitFile(projectId, branch, edit) : null,
    isNamedBy: async ({ title }) => title === edit.message,
    // GitLab may store other line ends than it was sent.
    isMadeBy: async (branch, { diffs }) =>
      diffs.every(({ path }) => path === edit.path) &&
      (await textOn(branch))?.replaceAll('\r\n', '\n') === edit.after.replaceAll('\r\n', '\n'),
  };
}
