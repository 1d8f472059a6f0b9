import type { ProjectReader } from '../../gitlab/project-reader.js';
import type { Reverted } from '../../model/change.js';
import { isReverted } from '../../model/change.js';
import type { FileDiff } from '../../model/diff.js';
import { areKindred, fileName } from '../judge/suspects/file-names.js';
import type { Change, Suspect } from '../suspects.js';
import { changesBetween } from './changes.js';
import type { Range } from './find-suspects.js';

export interface FoundFix {
  change: Change | null;
  reverts: Reverted | null;
}

/** Of the changes between the last failure and the pass: a suspect's revert, else the only one, else the one that touches the failure. */
export async function findFix(
  reader: ProjectReader,
  range: Range,
  files: string[],
  suspects: Suspect[],
): Promise<FoundFix> {
  const clues = [...files, ...(suspects[0]?.ties.flatMap(({ file }) => file ?? []) ?? [])];
  const relevance = (diffs: FileDiff[]): number =>
    diffs.filter(({ path }) => clues.some((clue) => clue.endsWith(path) || areKindred(fileName(path), fileName(clue))))
      .length;
  const { landed, all } = await changesBetween(reader, range.branch, range.from, range.to, relevance);
  const related = landed.filter(({ diffs }) => relevance(diffs) > 0);
  const fix =
    suspects.flatMap((suspect) => landed.filter(({ reverts }) => reverts && isReverted(reverts, suspect)))[0] ??
    (all && landed.length === 1 ? landed[0] : related.length === 1 ? related[0] : null);
  return { change: fix?.change ?? null, reverts: fix?.reverts ?? null };
}
