import type { Analysis } from '../analysis.js';

/** GitLab failed to send a pipeline or its jobs, so there may be failures that no break has. */
export function isPartial({ gaps }: Analysis): boolean {
  return gaps.some(({ kind }) => kind === 'unavailable');
}

/** GitLab failed to send a log, or the changes behind a break or its fix. */
export function lacksEvidence({ breaks }: Analysis): boolean {
  return breaks.some(
    ({ symptoms, regression, fixedBy }) =>
      regression?.missing.includes('unavailable') ||
      fixedBy?.unavailable ||
      symptoms.some(({ jobs }) => jobs.some(({ log }) => log === 'unavailable')),
  );
}

/** GitLab failed to say who may read it, so text is withheld that perhaps need not be. */
export function awaitsMembers({ gaps }: Analysis): boolean {
  return gaps.some((gap) => gap.kind === 'less_visible' && gap.hidden === 'unknown');
}
