import { FAILED_TALLY, TALLY } from '../scan/markers.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { textAt } from './cited-failure.js';

const MOST_RUNS = 50;

/** The most tests that failed in one run of a suite, where the runner counts them. */
export function testsFailed(log: ScannedLog): number {
  const tallies = (log.scanner.matches.get(FAILED_TALLY) ?? []).slice(-MOST_RUNS);
  return Math.max(0, ...tallies.map((index) => Number(/\d+/.exec(textAt(log, index))?.[0] ?? 0)));
}

/** How many tests each run of a suite got through, where the runner says so. */
export function testsRun(log: ScannedLog): number[] {
  return (log.scanner.matches.get(TALLY) ?? []).slice(-MOST_RUNS).map((index) => {
    const text = textAt(log, index);
    const sumOf = (pattern: RegExp) => (text.match(pattern) ?? []).reduce((sum, count) => sum + Number(count), 0);
    return sumOf(/\d+(?= (?:failed|passed|example))/g) - sumOf(/\d+(?= pending)/g);
  });
}
