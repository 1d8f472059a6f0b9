import { addedBy, type Unreachable } from '../../../breaks/timeline/unreachable.js';
import type { FileDiff } from '../../../model/diff.js';
import type { Weighed } from './weigh.js';

/** Log odds, set by judgement: more than any fitted signal, since the job says outright what it lacks. */
const WEIGHT = 8;

/** Adds the tie of a change that brought in the host or the runner tag that the job could not reach. */
export function withUnreachable(
  weighed: Weighed,
  diffs: readonly FileDiff[],
  unreachable: readonly Unreachable[],
  ciConfigPath: string,
): Weighed {
  const added = addedBy(diffs, unreachable, ciConfigPath);
  if (!added) return weighed;
  const tie = { kind: added.kind, file: added.file, namedFile: added.name, weight: WEIGHT };
  const others = weighed.ties.filter(({ file }) => file !== added.file);
  return { ...weighed, score: weighed.score + WEIGHT, clearest: 1, ties: [tie, ...others] };
}
