import type { FileDiff } from '../../../model/diff.js';
import { areRelated, fileName } from '../../../model/file-names.js';
import type { Examiner } from './examine.js';
import { CLEAR_TIE, type Weighed, weighChanges } from './weigh.js';

/** Below any tie to the failure itself. */
const RELATED_TO_THE_SUSPECT = 0.1;

export interface Related {
  file: string;
  weight: number;
  /** The failure names the file. */
  isNamed: boolean;
}

/** How another change may have clashed with a suspect: it is tied to the failure too, or to the suspect's tied files. */
export function relatedChange(examiner: Examiner, suspect: FileDiff[], other: FileDiff[]): Related | null {
  const weigh = (diffs: FileDiff[]): Weighed | undefined => weighChanges(examiner, [{ diffs }])[0];
  const { ties = [], clearest = 0 } = weigh(other) ?? {};
  const [tie] = ties;
  if (tie?.file && clearest >= CLEAR_TIE)
    return { file: tie.file, weight: tie.weight, isNamed: ties.some(({ kind }) => kind === 'named') };
  const own = (weigh(suspect)?.ties ?? []).flatMap(({ file, weight }) => (file && weight > 0 ? fileName(file) : []));
  const related = other.find(({ path }) => own.some((name) => areRelated(name, fileName(path))));
  return related ? { file: related.path, weight: RELATED_TO_THE_SUSPECT, isNamed: false } : null;
}
