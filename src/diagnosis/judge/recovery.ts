import type { Analysis } from '../analysis.js';
import { isFixed } from '../analysis.js';
import { hidesFailures } from './guess.js';

/** Nothing is unread, and nothing is still running. */
export function isSettled({ breaks, gaps }: Analysis): boolean {
  return breaks.length > 0 && !hidesFailures(gaps) && !gaps.some(({ kind }) => kind === 'still_running');
}

/** Every failed job has passed again, on a retry or in a later pipeline of the branch. */
export function hasRecovered(analysis: Analysis): boolean {
  return isSettled(analysis) && analysis.breaks.every(isFixed);
}
