import type { Mentions } from '../../../model/mentions.js';
import type { Family } from '../../../model/verdict.js';

const FAMILIES: Family[] = ['network', 'auth', 'dependency'];
/** The default root causes of a new advisory, an unpinned dependency and a dead server. */
const CAUSES = ['dependency_upgrade', 'external_dependency_unavailable'];
/** A test reports these as its own failure. */
const EXPIRED = /\b(?:certificate|cert|token|key|licen[cs]e)[ _](?:has[ _]|is[ _])?expired\b|\bEXPKEYSIG\b/i;
const CLOSE = 0.7;

/** Whether the failure is of a kind that the world brings about, with no change in the repository. */
export function pointsOutside(failure: { family: Family; rootCause: string }, { phrases }: Mentions): boolean {
  return (
    FAMILIES.includes(failure.family) ||
    CAUSES.includes(failure.rootCause) ||
    phrases.some(({ text, closeness }) => closeness >= CLOSE && EXPIRED.test(text))
  );
}
