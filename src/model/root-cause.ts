import { nearest } from './nearest.js';

/** Why a failure reached the branch, and the label that records it. */
export interface RootCause {
  /** What is stored; the label's text may be reconfigured. */
  id: string;
  title: string;
  description: string;
  label: string;
  /** Further labels that count as this cause. */
  aliases: string[];
  /** What would make it rarer. */
  prevention: string | null;
  color: string;
  /** Nothing in the code was wrong, so nobody owes a write-up. */
  transient: boolean;
}

export const UNKNOWN_CAUSE = 'unknown';
export const DEFAULT_LABEL_PREFIX = 'master_broken::rca::';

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
  /** A label that starts with this is an RCA label, listed or not. */
  prefix: string;
  /** Labels that count as none. */
  placeholders: string[];
}

export function causeById(scheme: LabelScheme, id: string): RootCause {
  return scheme.causes.find((cause) => cause.id === id) ?? scheme.unknown;
}

/** Also for a cause that people chose and the configuration does not list. */
export function causeTitle(scheme: LabelScheme, id: string): string {
  return scheme.causes.find((cause) => cause.id === id)?.title ?? id.replaceAll('_', ' ');
}

export function hasAnyLabel(labels: readonly string[], wanted: readonly string[]): boolean {
  return labels.some((label) => wanted.some((name) => name.toLowerCase() === label.toLowerCase()));
}

export function causeOfLabel(scheme: LabelScheme, label: string): RootCause | undefined {
  if (hasAnyLabel([label], scheme.placeholders)) return undefined;
  const listed = scheme.causes.find((cause) => hasAnyLabel([label], [cause.label, ...cause.aliases]));
  return listed ?? unlistedCause(scheme, label);
}

/** Whether a prefix such as `rca:` or `Root cause / ` says that a root cause follows. `rca::team::` does not. */
export function namesRootCauses(prefix: string): boolean {
  return /(?:(?<![a-z])rca|(?<!be)caused?s?|reasons?|failures?|breakage|broken)(?:[-_ ]?(?:master|main|build|ci|by|type|category))?[^a-z]*$/i.test(
    prefix,
  );
}

export function isCauseScope(prefix: string): boolean {
  return /[:/]$/.test(prefix) && namesRootCauses(prefix);
}

/** A team that adds a label under the prefix means it as a root cause, whether or not it tells the bot. */
function unlistedCause(scheme: LabelScheme, label: string): RootCause | undefined {
  const isScope = scheme.prefix.endsWith('::') || isCauseScope(scheme.prefix);
  if (!isScope || !label.toLowerCase().startsWith(scheme.prefix.toLowerCase())) return undefined;
  const isObstacle = scheme.obstacles.some((obstacle) => hasAnyLabel([label], [obstacle.label]));
  const id = label.slice(scheme.prefix.length).trim();
  if (isObstacle || !id) return undefined;
  return {
    ...scheme.unknown,
    id,
    title: id.replaceAll('_', ' '),
    description: '',
    prevention: null,
    label,
    aliases: [],
  };
}

/** The listed cause that an unlisted one is probably a misspelling of. */
export function meantCause({ causes }: LabelScheme, id: string): RootCause | null {
  if (causes.some((cause) => cause.id === id)) return null;
  const meant = nearest(
    id,
    causes.map((cause) => cause.id),
    id.length < 8 ? 1 : 2,
  );
  return causes.find((cause) => cause.id === meant) ?? null;
}
