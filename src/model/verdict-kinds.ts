import type { Family, Verdict } from './verdict.js';

const NOT_THE_CODE = new Set<Family>(['runner', 'resources', 'artifacts', 'timeout']);

/** Whether the category says that no change is to blame, and history has not shown the failure to be `lasting`. */
export function blamesEnvironment(failure: Pick<Verdict, 'transient' | 'family'> & { lasting?: boolean }): boolean {
  return !failure.lasting && (failure.transient || NOT_THE_CODE.has(failure.family));
}

/** The category of a job that no runner picked up. */
export const NO_RUNNER = 'no_runner_available';
