import { unlessDenied } from '../../gitlab/errors.js';
import type { Diffs } from '../../gitlab/repository.js';
import type { Commit, MergeRequest, Reverted } from '../../model/change.js';
import type { FileDiff } from '../../model/diff.js';
import type { Project } from '../../model/pipeline.js';
import { mergeRequestUrl } from '../../model/pipeline.js';
import type { Landed } from '../judge/suspects/undone.js';
import type { Change } from '../suspects.js';
import { isFastForwarded, mergeRequestOf } from './merge-request-of.js';
import { narrowRange, type Relevance } from './narrow-range.js';
import type { CommitRange, Repository } from './ranges.js';

export interface LandedChange extends Landed {
  request: MergeRequest | null;
  /** The branch just before it landed. */
  before: string | null;
}

export interface Changes {
  /** Oldest first. */
  landed: LandedChange[];
  /** The commits of a long range that were left out as less relevant. Each has its diff, unless that was not read. */
  others: (FileDiff[] | null)[];
  /** False if a relevant change may have been missed. */
  complete: boolean;
}

/** The merge requests and direct pushes between two commits of a branch. A long range keeps what is `wanted`. */
export async function changesIn(
  range: CommitRange,
  relevance: Relevance,
  wanted: (commit: Commit) => boolean = () => false,
): Promise<Changes> {
  const { reader, project, from, to } = range;
  const comparison = await reader.compare(project.id, from, to);
  const line = firstParentLine(comparison.commits, to);
  const narrowed = await narrowRange(range, line, comparison, relevance);

  const landed = new Map<string, LandedChange>();
  const others: Changes['others'] = [];
  let { complete } = narrowed;
  for (const [index, commit] of line.entries()) {
    if (!narrowed.commits.includes(commit) && !wanted(commit)) {
      others.push(narrowed.each?.[index] ?? null);
      continue;
    }
    const before = commit.parents[0] ?? line[index - 1]?.sha ?? from;
    const request = await mergeRequestOf(range, commit, line.slice(index + 1));
    const change = request
      ? { ...changeOfRequest(project, request), shas: [commit.sha] }
      : changeOfCommit(project, commit);
    const known = landed.get(change.url);
    known?.change.shas?.push(commit.sha);
    if (known) continue;
    const read = await diffsOf(range, before, commit, request);
    complete &&= read.complete;
    landed.set(change.url, { change, request, reverts: revertsOf(commit, request), diffs: read.diffs, before });
  }
  return { landed: [...landed.values()], others, complete };
}

/** What landed has the branch's line numbers and costs one call, but a fast-forward may have landed as many commits. */
async function diffsOf(
  { reader, project }: Repository,
  before: string,
  commit: Commit,
  request: MergeRequest | null,
): Promise<Diffs> {
  const landed = request && isFastForwarded(request) ? null : await reader.compare(project.id, before, commit.sha);
  if (landed?.complete) return landed;
  const proposed = request && (await unlessDenied(reader.mergeRequestDiffs(project.id, request.iid)));
  return proposed?.complete ? proposed : (landed ?? proposed ?? reader.compare(project.id, before, commit.sha));
}

/** The commits that the branch itself went through: merge commits, and not the work that they merged. Oldest first. */
export function firstParentLine(commits: Commit[], tip: string): Commit[] {
  const bySha = new Map(commits.map((commit) => [commit.sha, commit]));
  const line: Commit[] = [];
  for (let commit = bySha.get(tip); commit; commit = bySha.get(commit.parents[0] ?? '')) line.push(commit);
  return line.some(({ parents }) => parents.length > 0) ? line.reverse() : commits;
}

/** The merge request may say it by number and its commit by id, and either may say nothing. */
function revertsOf({ reverts }: Commit, request: MergeRequest | null): Reverted | null {
  const said = request?.reverts;
  if (!said || !reverts) return said ?? reverts;
  return { iid: said.iid ?? reverts.iid, sha: said.sha ?? reverts.sha, title: said.title ?? reverts.title };
}

export function changeOfCommit(project: Project, { sha, title }: Commit): Change {
  return {
    iid: null,
    reference: sha.slice(0, 8),
    url: `${project.url}/-/commit/${sha}`,
    author: null,
    title,
    shas: [sha],
  };
}

export function changeOfRequest(
  project: Pick<Project, 'path' | 'url'>,
  { iid, url, author, title }: MergeRequest,
): Change {
  return {
    iid,
    reference: `${project.path}!${iid}`,
    url: url || mergeRequestUrl(project, iid),
    author: author && !author.bot ? author.username : null,
    title,
  };
}
