import type { Family, Verdict } from './verdict.js';

const NOT_THE_CODE = new Set<Family>(['runner', 'resources', 'artifacts', 'timeout']);

/** Whether the category alone says that no change is to blame. */
export function blamesEnvironment({ transient, family }: Pick<Verdict, 'transient' | 'family'>): boolean {
  return transient || NOT_THE_CODE.has(family);
}
