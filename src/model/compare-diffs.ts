import type { FileDiff } from './diff.js';

interface Diffs {
  diffs: FileDiff[];
  /** False if files are missing. */
  complete: boolean;
}

/** Whether `revert` takes back all that `change` did, and does nothing else. */
export function undoes(revert: Diffs, change: Diffs): boolean {
  return matches(revert, change, -1);
}

/** Whether both make the same change, as a commit does before and after a rebase. */
export function isSameChange(one: Diffs, other: Diffs): boolean {
  return matches(one, other, 1);
}

/** A file whose lines GitLab does not send, such as a binary one, is compared by its path alone. */
function matches(one: Diffs, other: Diffs, direction: 1 | -1): boolean {
  const unpaired = new Map(other.diffs.map((file) => [direction === 1 ? file.path : file.oldPath, file]));
  const leftOver: FileDiff[] = [];
  for (const file of one.diffs) {
    const partner = unpaired.get(file.path);
    unpaired.delete(file.path);
    if (!partner) leftOver.push(file);
    else if (file.patch && partner.patch && !sameLines([file], [partner], direction)) return false;
  }
  if (!one.complete || !other.complete) return true;
  // Git follows a file that has been renamed in between, so the same lines may stand under another path.
  const others = [...unpaired.values()];
  const mayBeRenamed = [...leftOver, ...others].every(({ patch }) => patch) && leftOver.length === others.length;
  return mayBeRenamed && sameLines(leftOver, others, direction);
}

/** Counts how often each line is added, less how often it is removed. That does not depend on how git cut the hunks. */
function sameLines(one: FileDiff[], other: FileDiff[], direction: 1 | -1): boolean {
  const balance = new Map<string, number>();
  const count = (files: FileDiff[], weight: number): void => {
    for (const line of files.flatMap(({ patch }) => patch.replace(/^--- .*\n\+\+\+ .*\n/, '').split('\n'))) {
      const sign = line.startsWith('+') ? 1 : line.startsWith('-') ? -1 : 0;
      if (sign) balance.set(line.slice(1), (balance.get(line.slice(1)) ?? 0) + sign * weight);
    }
  };
  count(one, 1);
  count(other, -direction);
  return [...balance.values()].every((difference) => difference === 0);
}
