import { createHash } from 'node:crypto';
import { found } from './call.js';
import type { NewJob, Pipelines } from './pipelines.js';
import type { SimCommit, SimDiff, SimMergeRequest, SimPipeline, SimProject, SimUser } from './records.js';
import type { World } from './world.js';

export interface NewMergeRequest {
  title: string;
  author: SimUser;
  files: string[];
  diffs?: SimCommit['diffs'];
  /** The default is one. The files are changed by the first. */
  commits?: number;
  fork?: SimProject;
  /** It starts from the head of this one, and so holds its commits too. */
  stackedOn?: SimMergeRequest;
}

/**
 * `fast-forward` rebases the source branch first. `rebase` does so at the merge, leaving the merge request as it was, and
 * `semi-linear` then adds a merge commit. With `push`, somebody pushes the source branch to the default branch.
 */
export type MergeMethod = 'merge' | 'squash' | 'fast-forward' | 'rebase' | 'semi-linear' | 'push';

/** Commits and merge requests on each project's default branch. */
export class Repositories {
  readonly #world: World;
  readonly #pipelines: Pipelines;

  constructor(world: World, pipelines: Pipelines) {
    this.#world = world;
    this.#pipelines = pipelines;
  }

  /** A commit straight onto the default branch. */
  push(project: SimProject, title: string, files: string[]): SimCommit {
    project.head = this.#commit(project, title, project.head ? [project.head] : [], files);
    return project.head;
  }

  /** Branches from where the default branch is now. */
  open(
    project: SimProject,
    { title, author, files, diffs, commits = 1, fork, stackedOn }: NewMergeRequest,
  ): SimMergeRequest {
    const iid = project.mergeRequests.length + 1;
    const base = project.head ?? this.push(project, 'Initial commit', ['README.md']);
    const request: SimMergeRequest = {
      iid,
      project,
      source: fork ?? project,
      url: `${project.url}/-/merge_requests/${iid}`,
      title,
      author,
      base,
      commits: [...(stackedOn?.commits ?? [])],
      pipelines: [],
      updatedAt: this.#world.now(),
      merged: null,
    };
    for (let count = 0; count < commits; count++) {
      request.commits.push(this.#commit(project, title, [request.commits.at(-1) ?? base], count === 0 ? files : []));
    }
    Object.assign(request.commits[stackedOn?.commits.length ?? 0] ?? {}, { diffs });
    project.mergeRequests.push(request);
    return request;
  }

  /** `merge` and `train` test a commit whose parents are the default branch as it is now, then the source. */
  test(request: SimMergeRequest, jobs: NewJob[], mode: 'head' | 'merge' | 'train' = 'head'): SimPipeline {
    const { project, iid } = request;
    const tip = tipOf(request);
    const tested =
      mode === 'head' ? tip : this.#commit(project, `Merge ${request.title}`, [project.head ?? request.base, tip], []);
    const fields = { ref: `refs/merge-requests/${iid}/${mode}`, sha: tested.sha, source: 'merge_request_event' };
    const pipeline = this.#pipelines.run(request.source ?? project, jobs, fields);
    request.pipelines.push(pipeline);
    return pipeline;
  }

  merge(request: SimMergeRequest, method: MergeMethod = 'merge'): void {
    const { project, title } = request;
    const target = project.head ?? request.base;
    if (method === 'fast-forward' && target !== request.base) this.#rebase(request, target);
    const files = request.commits.flatMap((commit) => commit.files);
    const diffs = Object.assign({}, ...request.commits.map((commit) => commit.diffs));
    const squashCommit = method === 'squash' ? this.#commit(project, title, [target], files, diffs) : null;
    const tip = method === 'rebase' || method === 'semi-linear' ? this.#copies(request, target).at(-1) : undefined;
    const mergeCommit =
      method === 'merge' || method === 'semi-linear'
        ? this.#commit(project, `Merge branch into 'main'`, [target, tip ?? tipOf(request)], [])
        : method === 'push'
          ? tipOf(request)
          : null;
    project.head = mergeCommit ?? squashCommit ?? tip ?? tipOf(request);
    request.updatedAt = this.#world.now();
    const written = request.commits.flatMap(({ contents }) => (contents ? [contents] : []));
    if (written.length > 0) {
      Object.assign(project.head, { contents: Object.assign({}, ...written), committedAt: request.updatedAt });
      Object.assign(project.files, ...written);
    }
    request.merged = { at: request.updatedAt, mergeCommit, squashCommit, tip };
    // GitLab marks every merge request as merged whose head has arrived, and gives it this merge commit.
    for (const below of method === 'merge' ? project.mergeRequests : [])
      if (!below.merged && request.commits.includes(tipOf(below))) below.merged = request.merged;
  }

  /** Lands a revert as GitLab words it: of a merge request in a new one, and of a commit straight on the branch. */
  revert(change: SimMergeRequest): SimMergeRequest;
  revert(change: SimCommit): SimCommit;
  revert(change: SimMergeRequest | SimCommit): SimMergeRequest | SimCommit;
  revert(change: SimMergeRequest | SimCommit): SimMergeRequest | SimCommit {
    const title = `Revert "${change.title}"`;
    if ('sha' in change) {
      const project = found(this.#world.projects.find(({ commits }) => commits.has(change.sha)));
      return Object.assign(this.push(project, title, change.files), { body: `This reverts commit ${change.sha}` });
    }
    const files = change.commits.flatMap((commit) => commit.files);
    const request = this.open(change.project, { title, author: change.author, files });
    request.description = `This reverts merge request !${change.iid}`;
    tipOf(request).body = request.description;
    this.merge(request);
    return request;
  }

  /** The commit that undoes, on top of `onto`, all that another changed against its first parent. */
  revertCommit(project: SimProject, commit: SimCommit, onto: SimCommit, author?: SimUser): SimCommit {
    const request = project.mergeRequests.findLast(
      ({ merged }) => merged?.mergeCommit === commit || merged?.squashCommit === commit,
    );
    const undone = [...historyOf(commit, commit.parents[0] && historyOf(commit.parents[0]))];
    const files = [...new Set(undone.flatMap((each) => each.files))];
    const diffs = Object.fromEntries(
      files.map((path) => [path, inverse(undone.flatMap((each) => each.diffs?.[path] ?? []))]),
    );
    const body = request ? `This reverts merge request !${request.iid}` : `This reverts commit ${commit.sha}`;
    return Object.assign(this.#commit(project, `Revert "${commit.title}"`, [onto], files, diffs), { body, author });
  }

  /** A person's commit on a branch, which starts from the default branch if it is new. */
  pushTo(project: SimProject, branch: string, author: SimUser, title: string, files: string[]): SimCommit {
    project.branches ??= new Map();
    const parent = found(project.branches.get(branch) ?? project.head ?? undefined);
    const commit = Object.assign(this.#commit(project, title, [parent], files), { author });
    project.branches.set(branch, commit);
    return commit;
  }

  #rebase(request: SimMergeRequest, onto: SimCommit): void {
    request.commits = this.#copies(request, onto);
    request.base = onto;
  }

  #copies({ project, commits }: SimMergeRequest, onto: SimCommit): SimCommit[] {
    const copies: SimCommit[] = [];
    for (const { title, files, diffs } of commits)
      copies.push(this.#commit(project, title, [copies.at(-1) ?? onto], files, diffs));
    return copies;
  }

  #commit(
    project: SimProject,
    title: string,
    parents: SimCommit[],
    files: string[],
    diffs?: SimCommit['diffs'],
  ): SimCommit {
    const commit = {
      sha: createHash('sha1').update(`commit ${this.#world.nextId()}`).digest('hex'),
      title,
      parents,
      files,
      diffs,
    };
    project.commits.set(commit.sha, commit);
    return commit;
  }
}

function inverse(diffs: SimDiff[]): SimDiff {
  const hunks = diffs.map(({ diff }) => diff ?? '').join('');
  return { diff: hunks.replace(/^[+-]/gm, (sign) => (sign === '+' ? '-' : '+')) };
}

export function tipOf(request: SimMergeRequest): SimCommit {
  return request.commits.at(-1) ?? request.base;
}

/** The commit and its ancestors, oldest first, without those that `except` holds. */
export function historyOf(commit: SimCommit, except: ReadonlySet<SimCommit> = new Set()): Set<SimCommit> {
  const ordered = new Set<SimCommit>();
  for (const pending = [commit]; pending.length > 0; ) {
    const current = pending.at(-1) ?? commit;
    const parent = current.parents.find((each) => !ordered.has(each) && !except.has(each));
    if (parent) pending.push(parent);
    else if (pending.pop() && !except.has(current)) ordered.add(current);
  }
  return ordered;
}
