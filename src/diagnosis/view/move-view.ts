import { blamedMoves, type Move } from '../moves.js';
import type { Regression } from '../suspects.js';

const NAMED = 3;

export interface MoveView extends Pick<Move, 'kind'> {
  name: string;
  /** A digest is cut as Docker cuts it. */
  from: string | null;
  to: string | null;
}

/** The moves that a break is, or may be, put down to. */
export interface BlamedView {
  /** No change did it. */
  sure: boolean;
  evidence: Move['evidence'];
  moves: MoveView[];
  more: number;
}

export function moveView({ kind, name, from, to }: Move): MoveView {
  const short = (version: string | null): string | null => version?.replace(/^(sha256:\w{12})\w+$/, '$1') ?? null;
  return { kind, name, from: short(from), to: short(to) };
}

export function blamedView(regression: Regression | undefined): BlamedView | null {
  const blamed = blamedMoves(regression);
  const [first] = blamed;
  if (!first) return null;
  const moves = blamed.slice(0, NAMED).map(moveView);
  return { sure: first.role === 'cause', evidence: first.evidence, moves, more: blamed.length - moves.length };
}
