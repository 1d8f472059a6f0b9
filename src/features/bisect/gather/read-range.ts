import type { Bisection } from '../../../diagnosis/bisection.js';
import { changeOfCommit, changeOfRequest, firstParentLine } from '../../../diagnosis/gather/changes.js';
import { mergeRequestOf } from '../../../diagnosis/gather/merge-request-of.js';
import type { CommitRange } from '../../../diagnosis/gather/ranges.js';
import type { Change, Suspect } from '../../../diagnosis/suspects.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import type { Commit } from '../../../model/change.js';
import { changesWithOdds } from '../decide/odds.js';

/** Each takes a call. In a longer range, every commit that is no suspect's counts as a change of its own. */
const COMMITS_LOOKED_UP = 60;

/** Null unless the branch went straight from the one commit to the other, as it did not across a forced push. */
export async function readChanges(range: CommitRange, suspects: Suspect[]): Promise<Bisection['changes'] | null> {
  const line = await unlessDenied(lineOf(range));
  const [first] = line ?? [];
  if (!line || !first || (first.parents[0] ?? range.from) !== range.from) return null;
  const urls: (string | null)[] = [];
  for (const [index, { sha }] of line.entries()) {
    const change =
      suspects.find(({ shas }) => shas?.includes(sha)) ??
      (line.length <= COMMITS_LOOKED_UP ? await changeAfter(range, index + 1) : null);
    urls.push(change?.url ?? null);
  }
  return changesWithOdds(urls, suspects);
}

export async function shaAt(range: CommitRange, { changes }: Bisection, step: number): Promise<string> {
  const [commits = 0] = changes[step - 1] ?? [];
  return commits === 0 ? range.from : ((await lineOf(range))[commits - 1]?.sha ?? range.to);
}

/** The change that brought the branch so many commits past the last pass. */
export async function changeAfter(range: CommitRange, commits: number): Promise<Change | null> {
  const [commit, ...later] = (await lineOf(range)).slice(commits - 1);
  if (!commit) return null;
  const request = await unlessDenied(mergeRequestOf(range, commit, later));
  return request ? changeOfRequest(range.project, request) : changeOfCommit(range.project, commit);
}

async function lineOf({ reader, project, from, to }: CommitRange): Promise<Commit[]> {
  return firstParentLine((await reader.compare(project.id, from, to)).commits, to);
}
