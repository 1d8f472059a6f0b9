import type { FileDiff } from '../../../model/diff.js';
import type { Suspect, Tie } from '../../suspects.js';
import type { Examined, Examiner } from './examine.js';
import { type Lineup, type Observation, strongest } from './signal.js';
import { SIGNALS, type WeighedSignal } from './signals.js';
import type { TestSource } from './test-source.js';

/** A tie of this strength is a plain statement of the log, and not a guess at its meaning. */
export const CLEAR_TIE = 0.55;
/** From this strength of `difference` a change has gone against a test, and its writer keeps only a share of the blame. */
const CONTRADICTS = 0.45;
const CONTRADICTED_TEST = 0.3;
/** A guess at the code under test is enough to doubt that the test's writer did it. */
const ON_SIDE = { test: CLEAR_TIE, code: 0.4 };
const DIFFERENCE = SIGNALS.findIndex(({ name }) => name === 'difference');
const TIES_KEPT = 3;
const UNREAD_KEPT = 3;

/** What a change's diff says for its being the culprit. */
export interface Weighed {
  /** Log odds, against a change with nothing to it. */
  score: number;
  /** What each signal's weight is multiplied by. */
  strengths: number[];
  /** Strongest first. */
  ties: Tie[];
  /** The strength of its clearest tie, from 0 to 1. */
  clearest: number;
  /** It edits the failing lines of the test, or has their text. */
  wroteTheTest: boolean;
  /** It edits the file under test, a file in the stack, or one in the test's folder. */
  touchesTestedCode: boolean;
  /** False for docs, comments and spacing. */
  touchesCode: boolean;
  unread: NonNullable<Suspect['unread']>;
}

/** Weighs a range's changes against each other, since what many of them share tells little. Oldest first. */
export function weighChanges(
  examiner: Examiner,
  changes: readonly { title?: string | undefined; diffs: readonly FileDiff[] }[],
  tests: readonly TestSource[] = [],
): Weighed[] {
  const { clues, topics, testFolders } = examiner;
  const examined = changes.map(({ title, diffs }) => examiner.examine(diffs, title));
  const lineup: Lineup = { clues, topics, testFolders, tests, changes: examined };
  const observed = examined.map((change) => SIGNALS.map(({ observe }) => observe(change, lineup) ?? { strength: 0 }));
  return examined.map((change, position) => weigh(change, observed[position] as Observation[], observed));
}

/** `own` has what each signal saw in this change, and `all` has the same for every change of the range. */
function weigh(change: Examined, own: Observation[], all: Observation[][]): Weighed {
  const difference = (observations: Observation[]): number => observations[DIFFERENCE]?.strength ?? 0;
  const isContradicted = all.some((other) => difference(other) > Math.max(difference(own), CONTRADICTS));
  const weighted = SIGNALS.map(({ group, weight }, index) => ({
    group,
    strength: weight * (own[index]?.strength ?? 0),
  }));
  const seen = SIGNALS.map((signal, index) => {
    const observation = own[index] as Observation;
    const rivals = weighted.filter(({ group }) => group && group === signal.group);
    const counts = (strongest(rivals) ?? weighted[index]) === weighted[index];
    const strength =
      observation.strength *
      (signal.ignoresSize ? 1 : change.focus) *
      (signal.side === 'test' && isContradicted ? CONTRADICTED_TEST : 1);
    return { signal, observation, tie: tieOf(signal, observation, strength), strength: counts ? strength : 0 };
  });
  const ties = seen.flatMap(({ tie }) => tie ?? []).sort((a, b) => b.weight - a.weight);
  const isOn = (side: keyof typeof ON_SIDE): boolean =>
    seen.some(({ signal, observation }) => signal.side === side && observation.strength >= ON_SIDE[side]);
  return {
    score: seen.reduce((sum, { signal, strength }) => sum + signal.weight * strength, 0),
    strengths: seen.map(({ strength }) => strength),
    ties: withoutRepeats(ties).slice(0, TIES_KEPT),
    clearest: Math.max(0, ...seen.map(({ tie, observation }) => (tie?.weight ? observation.strength : 0))),
    wroteTheTest: isOn('test'),
    touchesTestedCode: isOn('code'),
    touchesCode: change.touchesCode,
    unread: hiding(change),
  };
}

/** For narrowing a range down. Whatever could affect the job has some, and a tie outweighs all else. */
export function relevanceOf(examiner: Examiner, diffs: readonly FileDiff[]): number {
  const [weighed] = weighChanges(examiner, [{ diffs }]);
  if (weighed?.clearest) return 1 + weighed.score;
  return weighed?.touchesCode ? 1 - 1 / (2 + weighed.score) : 0;
}

function tieOf({ tie, weight }: WeighedSignal, observation: Observation, strength: number): Tie | null {
  const { file, text, line, verb } = observation;
  if (!tie || !file) return null;
  const ties = observation.strength >= tie.from;
  // A changed manifest or CI file is worth a word whatever failed.
  if (!ties && tie.kind !== 'dependencies' && tie.kind !== 'ci') return null;
  const isOwnName = tie.kind === 'named' && text?.split('/').at(-1) === file.split('/').at(-1);
  return {
    kind: tie.kind,
    file,
    namedFile: isOwnName ? null : (text ?? null),
    ...(line !== undefined && { line }),
    ...(verb && { verb }),
    weight: ties ? Math.ceil(strength * weight * 10) / 10 : 0,
  };
}

/** One sentence of each kind for a file. A phrase says more than a word in it. */
function withoutRepeats(ties: Tie[]): Tie[] {
  const alike = (a: Tie, b: Tie): boolean => a.kind === b.kind && a.file === b.file;
  const isPartOf = ({ namedFile: part, verb }: Tie, { namedFile: whole }: Tie): boolean =>
    verb !== undefined && part !== null && part !== whole && Boolean(whole?.includes(part));
  const kept = ties.filter((tie) => !ties.some((other) => alike(tie, other) && isPartOf(tie, other)));
  return kept.filter((tie) => tie === kept.find((other) => alike(tie, other)));
}

/** An image or a generated file hides something only if the failure names it. */
function hiding({ files }: Examined): Weighed['unread'] {
  return files
    .filter(
      ({ unread, kind, named }) =>
        named.length > 0 || (kind !== 'docs' && unread !== 'binary' && unread !== 'generated'),
    )
    .sort((a, b) => b.named.length - a.named.length)
    .flatMap(({ diff, unread }) => (unread ? { file: diff.path, why: unread } : []))
    .slice(0, UNREAD_KEPT);
}
