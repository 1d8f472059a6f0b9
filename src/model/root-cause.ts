/** Why a failure reached the branch, and the label that records it. */
export interface RootCause {
  /** What is stored; the label's text may be reconfigured. */
  id: string;
  title: string;
  description: string;
  label: string;
  /** Further labels that count as this cause. */
  aliases: string[];
  color: string;
  /** Nothing in the code was wrong, so nobody owes a write-up. */
  transient: boolean;
}

export const UNKNOWN_CAUSE = 'unknown';

/** What stood in the way of finding a root cause. */
export interface Obstacle {
  id: string;
  description: string;
  label: string;
  color: string;
}

export interface LabelScheme {
  causes: RootCause[];
  obstacles: Obstacle[];
  /** Stands in for any cause that the team does not use. */
  unknown: RootCause;
}

export function causeById(scheme: LabelScheme, id: string): RootCause {
  return scheme.causes.find((cause) => cause.id === id) ?? scheme.unknown;
}

export function sameLabel(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function causeOfLabel(scheme: LabelScheme, label: string): RootCause | undefined {
  return scheme.causes.find((cause) => [cause.label, ...cause.aliases].some((name) => sameLabel(name, label)));
}
