import type { FileDiff } from '../../../model/diff.js';
import type { Redacted } from '../../../model/redacted.js';
import type { Family } from '../../../model/verdict.js';
import { MOVE_EVIDENCE, type Move } from '../../moves.js';
import { accusedIn, type Change, isTied, NO_REVIEW, type Regression, type Suspect, type Tie } from '../../suspects.js';
import type { MovedInput } from './compare-inputs.js';
import type { PassedDate } from './passed-dates.js';
import { isCalled, type Pointer } from './points-at.js';

/** The marker holds them, and an image brings hundreds. */
const MOVES_KEPT = 30;
/** A server that is gone, or a token that has expired, fails every time on any image. */
const REMOTE: Family[] = ['network', 'auth'];

export interface FoundMove extends MovedInput {
  pointer: Pointer | null;
  /** The file of the range whose diff brought it about. */
  committedIn: FileDiff | undefined;
}

export interface MoveFacts {
  moves: FoundMove[];
  date: PassedDate | null;
  family: Family;
  /** `unknown` where GitLab did not give the range's whole diff. */
  code: 'same' | 'changed' | 'unknown';
}

/** Lists what moved with no commit behind it. Where the failure is put down to that, no change stays accused. */
export function withMoves(regression: Regression, facts: MoveFacts): Regression {
  // Another image brings other tools and system packages.
  const hasNewImage = facts.moves.some(({ kind, committedIn }) => kind === 'image' && committedIn);
  const free = facts.moves.filter(
    ({ kind, source, committedIn }) => !committedIn && !(hasNewImage && (kind === 'tool' || source === 'system')),
  );
  const blamed = blame(regression, facts, free);
  const others = free.filter(({ name }) => !blamed.some((move) => move.name === name));
  const moves = [...blamed, ...others.map((move) => moveOf(move, 'unrelated'))].slice(0, MOVES_KEPT);
  if (moves.length === 0) return regression;
  return { ...regression, moves, suspects: blamed.length > 0 ? unaccused(regression.suspects) : regression.suspects };
}

function blame(regression: Regression, facts: MoveFacts, moves: FoundMove[]): Move[] {
  const { date, code } = facts;
  const evidence = MOVE_EVIDENCE.find((each) => moves.some(({ pointer }) => pointer?.evidence === each));
  if (date && evidence !== 'error') {
    const role = roleOf(regression, facts, { evidence: 'test', fits: false }, []);
    const name = date.date as Redacted;
    return role ? [{ kind: 'date', name, from: null, to: null, role, evidence: date.evidence }] : [];
  }
  const pointed = moves.filter(({ pointer }) => evidence && pointer?.evidence === evidence);
  if (pointed[0]?.pointer) {
    const role = roleOf(regression, facts, pointed[0].pointer, pointed);
    return role ? pointed.map((move) => moveOf(move, role, evidence)) : [];
  }
  if (code !== 'same' || !regression.confirmed || REMOTE.includes(facts.family) || regression.suspects.some(isTied))
    return [];
  // Docs can break a job too, and some package always moves.
  if (!regression.unchanged)
    return moves.flatMap((move) =>
      ['package', 'runner'].includes(move.kind) ? [] : moveOf(move, 'possible', 'same_code'),
    );
  const inputs = moves.filter(({ kind }) => kind !== 'runner');
  const left = inputs.length > 0 ? inputs : moves.filter(({ name }) => name === 'gitlab-runner');
  return left.map((move) => moveOf(move, 'cause', 'same_code'));
}

/** Null where the evidence against a change is the better. */
function roleOf(
  regression: Regression,
  { code, moves, date }: MoveFacts,
  { evidence, fits }: Pointer,
  pointed: FoundMove[],
): Move['role'] | null {
  const accused = accusedIn(regression);
  const overrules = evidence === 'error';
  // To have edited the file under test says less than a date that the failure itself shows.
  const isOutweighed = date?.isShown && accused?.ties.every(({ weight, line }) => weight === 0 || line === undefined);
  const isSure = !fits && accused?.confidence === 'high' && !isOutweighed;
  if (accused && (wroteWhatFails(accused, pointed) || isSure)) return null;
  // A change to one package, or to the language, moves others.
  const mayFollow = moves.some(
    ({ kind, source, committedIn }) =>
      committedIn && pointed.some((move) => kind !== 'package' || move.source === source),
  );
  const hasRival = regression.suspects.some((each) => (overrules ? wroteWhatFails(each, pointed) : isTied(each)));
  return code === 'unknown' || mayFollow || hasRival || (!fits && code !== 'same') ? 'possible' : 'cause';
}

/** It edited the failing line or the error's own words, or reverting it helped. The library's name is no such word. */
function wroteWhatFails({ ties }: Suspect, pointed: FoundMove[]): boolean {
  const isLibrary = (word: string | null): boolean =>
    word !== null && /^[\w@/-]+$/.test(word) && pointed.some((move) => isCalled(move, word));
  return ties.some(
    ({ kind, weight, verb, namedFile }) => kind === 'reverted' || (weight > 0 && verb && !isLibrary(namedFile)),
  );
}

function moveOf({ kind, name, from, to }: MovedInput, role: Move['role'], evidence?: Move['evidence']): Move {
  return { kind, name, from, to, role, ...(evidence && { evidence }) };
}

function unaccused(suspects: Suspect[]): Suspect[] {
  return suspects.map((suspect) => ({ ...suspect, confidence: 'low' }));
}

/** A move that the failure points at, and that a change brought about, is evidence against that change. */
export function withMover(regression: Regression, move: FoundMove, change: Change): Regression {
  const { suspects } = regression;
  const known = suspects.find(({ url }) => url === change.url);
  const accused = accusedIn(regression);
  const isRuledOut = known?.ties.some(({ kind }) => ['undone', 'undoing', 'fails_without'].includes(kind));
  if (isRuledOut || (accused && accused !== known && wroteWhatFails(accused, [move]))) return regression;
  const tie: Tie = {
    kind: 'moved',
    file: move.committedIn?.path ?? null,
    namedFile: `${move.name} ${move.to}`,
    weight: 1,
  };
  const isSure = known?.confidence === 'high' || (move.pointer?.evidence === 'error' && move.committedIn?.patch !== '');
  const mover: Suspect = {
    ...(known ?? { ...change, fromFork: false, review: NO_REVIEW }),
    confidence: isSure ? 'high' : 'medium',
    ties: [tie, ...(known?.ties.filter(({ file }) => file !== tie.file) ?? [])],
  };
  return { ...regression, suspects: [mover, ...unaccused(suspects.filter((each) => each !== known && isTied(each)))] };
}
