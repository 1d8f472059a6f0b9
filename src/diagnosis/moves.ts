import { INPUT_KINDS } from '../model/job-input.js';
import type { Redacted } from '../model/redacted.js';

export const MOVE_KINDS = [...INPUT_KINDS, 'date'] as const;
/** `cause`: no change did it, and this did. `possible`: this or a change. `unrelated`: it only moved. */
export const MOVE_ROLES = ['cause', 'possible', 'unrelated'] as const;
/** Why a move is not unrelated. Each has its sentence in the template `reason`. */
export const MOVE_EVIDENCE = ['error', 'stack', 'dependant', 'same_code', 'test'] as const;

/** Something outside the repository that differs between a job's last pass and its first failure. */
export interface Move {
  kind: (typeof MOVE_KINDS)[number];
  /** For a date that has passed, such as `2026-12-31`. It has no `from` and `to`. */
  name: Redacted;
  from: Redacted | null;
  to: Redacted | null;
  role: (typeof MOVE_ROLES)[number];
  evidence?: (typeof MOVE_EVIDENCE)[number];
}

/** The moves that a failure is, or may be, put down to. They all have the same role. */
export function blamedMoves(regression: { moves?: Move[] } | undefined): Move[] {
  return regression?.moves?.filter(({ role }) => role !== 'unrelated') ?? [];
}
