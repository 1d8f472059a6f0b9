import { type Commit, isReland, isReverted, type Reverted } from '../../../model/change.js';
import { couldAffectJob } from '../../../model/code-edits.js';
import type { FileDiff } from '../../../model/diff.js';
import { accusedIn, type Change, type Regression, type Suspect, type Tie } from '../../suspects.js';
import { diffLines } from './hunks.js';

export interface Landed {
  change: Change;
  reverts: Reverted | null;
  diffs: FileDiff[];
}

export type Undone = Extract<Tie['kind'], 'undone' | 'undoing' | 'fails_without'>;

/**
 * The changes of a range that the job has failed without, and why. `later` landed after the range, while the failure
 * went on. Both come oldest first.
 */
export function undoneAmong(range: Landed[], later: Landed[], ciConfigPath: string): Map<Landed, Undone> {
  const undone = new Map<Landed, Undone>();
  const all = [...range, ...later];
  const isAllIn = (diffs: FileDiff[], others: FileDiff[], matches: typeof isSameFile): boolean =>
    diffs.every((diff) => others.some((other) => matches(diff, other)) || !couldAffectJob([diff], ciConfigPath));
  // A revert may be partial whatever it says, and an edit may be undone without a word.
  const undoes = ({ reverts, diffs }: Landed, earlier: Landed): boolean =>
    reverts && isReverted(reverts, earlier.change)
      ? isAllIn(earlier.diffs, diffs, isSameFile)
      : couldAffectJob(earlier.diffs, ciConfigPath) && isAllIn(earlier.diffs, diffs, isTakenBack);

  for (const [index, change] of range.entries()) {
    const revert = all.slice(index + 1).find((each) => !undone.has(each) && undoes(each, change));
    if (!revert || undone.has(change)) continue;
    if (range.includes(revert)) {
      undone.set(change, 'undone');
      if (isAllIn(revert.diffs, change.diffs, revert.reverts ? isSameFile : isTakenBack)) undone.set(revert, 'undoing');
    } else if (!later.slice(later.indexOf(revert) + 1).some((each) => undoes(each, revert) || relands(each, change))) {
      undone.set(change, 'fails_without');
    }
  }
  return undone;
}

/** Whether these commits revert something, or edit a file that ties a suspect to the failure. */
export function mayUndo({ commits, diffs }: { commits: Commit[]; diffs: FileDiff[] }, suspects: Suspect[]): boolean {
  const tied = new Set(suspects.flatMap(({ ties }) => ties.map(({ file }) => file)));
  return commits.some(({ reverts }) => reverts) || diffs.some(({ oldPath }) => tied.has(oldPath));
}

export function clearsAccused(found: Regression | undefined, posted: Regression): boolean {
  const accused = found?.suspects.find(({ url }) => url === accusedIn(posted)?.url);
  return accused?.ties[0]?.kind === 'fails_without';
}

function relands({ change: { title = '' } }: Landed, original: Landed): boolean {
  return isReland(title) && title.includes(original.change.title ?? '');
}

function isSameFile(diff: FileDiff, other: FileDiff): boolean {
  return diff.path === other.oldPath || diff.path === other.path;
}

/** Whether `other` removes just the lines that `diff` added, and puts back those that it removed. */
function isTakenBack(diff: FileDiff, other: FileDiff): boolean {
  if (!isSameFile(diff, other) || diff.patch === '') return false;
  const [added, removed] = [linesOf(diff, 'added'), linesOf(diff, 'removed')];
  // Two changes that move the same lines would look like each other's revert.
  return added !== removed && added === linesOf(other, 'removed') && removed === linesOf(other, 'added');
}

function linesOf({ patch }: FileDiff, wanted: 'added' | 'removed'): string {
  return diffLines(patch)
    .flatMap(({ side, text }) => (side === wanted ? text.slice(1) : []))
    .join('\n');
}
