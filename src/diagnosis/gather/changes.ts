import { unlessDenied } from '../../gitlab/errors.js';
import type { Comparison, ProjectReader } from '../../gitlab/project-reader.js';
import type { Commit, MergeRequest, Reverted } from '../../model/change.js';
import type { Change } from '../suspects.js';

/** Up to this many commits on the branch are looked at one by one. More are narrowed down first. */
const ONE_BY_ONE = 10;
const NARROWED_TO = 5;
const COMPARISONS = 36;

export interface LandedChange {
  change: Change;
  request: MergeRequest | null;
  reverts: Reverted | null;
  files: string[];
  /** The branch just before it landed. */
  before: string | null;
}

export interface Changes {
  /** Oldest first. */
  landed: LandedChange[];
  /** False if the range was too long to list, and these are the ones that touch the relevant files. */
  all: boolean;
  /** False if a relevant change may have been missed. */
  complete: boolean;
}

/** The merge requests and direct pushes between two commits of a branch. `relevance` scores changed files. */
export async function changesBetween(
  reader: ProjectReader,
  branch: string,
  from: string,
  to: string,
  relevance: (files: string[]) => number,
): Promise<Changes> {
  const comparison = await reader.compare(from, to);
  const line = firstParentLine(comparison.commits, to);
  const all = line.length <= ONE_BY_ONE;
  const narrowed = all ? { commits: line, complete: true } : await narrow(reader, from, line, comparison, relevance);
  const commits = narrowed.commits.length > 0 ? narrowed.commits : line.slice(-NARROWED_TO);

  const landed = new Map<string, LandedChange>();
  let { complete } = narrowed;
  for (const commit of commits) {
    const before = commit.parents[0] ?? line[line.indexOf(commit) - 1]?.sha ?? from;
    const request = mergedInto(branch, commit, await reader.mergeRequestsWith(commit.sha));
    const change = changeOf(reader, commit, request);
    const known = landed.get(change.url);
    known?.change.shas?.push(commit.sha);
    if (known) continue;
    const diff =
      (request && (await unlessDenied(reader.mergeRequestFiles(request.iid)))) ??
      (await reader.compare(before, commit.sha));
    complete &&= diff.complete;
    landed.set(change.url, { change, request, reverts: revertsOf(commit, request), files: diff.files, before });
  }
  return { landed: [...landed.values()], all, complete };
}

/** The commits that the branch itself went through: merge commits, and not the work that they merged. Oldest first. */
function firstParentLine(commits: Commit[], tip: string): Commit[] {
  const bySha = new Map(commits.map((commit) => [commit.sha, commit]));
  const line: Commit[] = [];
  for (let commit = bySha.get(tip); commit; commit = bySha.get(commit.parents[0] ?? '')) line.push(commit);
  return line.some(({ parents }) => parents.length > 0) ? line.reverse() : commits;
}

/** Halves the range, most relevant part first, so that 500 commits cost about twenty comparisons. */
async function narrow(
  reader: ProjectReader,
  from: string,
  line: Commit[],
  whole: Comparison,
  relevance: (files: string[]) => number,
): Promise<{ commits: Commit[]; complete: boolean }> {
  const scoreOf = ({ files, complete }: Comparison): number => relevance(files) || (complete ? 0 : Number.MIN_VALUE);
  const pending = scoreOf(whole) > 0 ? [{ start: 0, end: line.length, score: 1 }] : [];
  const found: number[] = [];
  for (let comparisons = 0; found.length < NARROWED_TO && comparisons < COMPARISONS; ) {
    const part = pending
      .sort((a, b) => a.score - b.score || b.end - b.start - (a.end - a.start) || a.start - b.start)
      .pop();
    if (!part) break;
    if (part.end - part.start === 1) {
      found.push(part.start);
      continue;
    }
    const middle = (part.start + part.end) >>> 1;
    for (const [start, end] of [
      [part.start, middle],
      [middle, part.end],
    ] as const) {
      comparisons++;
      const score = scoreOf(await reader.compare(line[start - 1]?.sha ?? from, line[end - 1]?.sha ?? from));
      if (score > 0) pending.push({ start, end, score });
    }
  }
  return { commits: line.filter((_, index) => found.includes(index)), complete: pending.length === 0 };
}

/** A commit is also listed under merge requests that merely contain it, such as a later one into a release branch. */
function mergedInto(branch: string, { sha }: Commit, requests: MergeRequest[]): MergeRequest | null {
  const merged = requests.filter(({ mergedAt, targetBranch }) => mergedAt !== null && targetBranch === branch);
  const landing = merged.find(
    ({ mergeCommitSha, squashCommitSha }) => sha === mergeCommitSha || sha === squashCommitSha,
  );
  return landing ?? merged.toSorted((a, b) => (a.mergedAt ?? 0) - (b.mergedAt ?? 0))[0] ?? null;
}

/** The merge request may say it by number and its commit by id, and either may say nothing. */
function revertsOf({ reverts }: Commit, request: MergeRequest | null): Reverted | null {
  const said = request?.reverts;
  if (!said || !reverts) return said ?? reverts;
  return { iid: said.iid ?? reverts.iid, sha: said.sha ?? reverts.sha, title: said.title ?? reverts.title };
}

function changeOf({ project }: ProjectReader, { sha, title }: Commit, request: MergeRequest | null): Change {
  if (!request)
    return {
      iid: null,
      reference: sha.slice(0, 8),
      url: `${project.url}/-/commit/${sha}`,
      author: null,
      title,
      shas: [sha],
    };
  const { iid, author } = request;
  return {
    iid,
    reference: `${project.path}!${iid}`,
    url: request.url || `${project.url}/-/merge_requests/${iid}`,
    author: author && !author.bot ? author.username : null,
    title: request.title,
    shas: [sha],
  };
}
