import { isBookkeeping } from '../dialects/dialect.js';
import { type Step, stepAt } from '../dialects/steps.js';
import { isFiller, isProgress, isStackFrame } from '../rank/line-kinds.js';
import { KEEPS_RESULT, RELAYS_RESULT } from '../scan/focus.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { type CitedFailure, range, textAt } from './cited-failure.js';
import { testsFailed } from './tests-run.js';

const MOST_COMMANDS = 10;
const LINES_OF_A_COMMAND = 3;
const REACH = 20;
/** A part of a test's report, or the runner's count. Both change with the set of failing tests. */
const OF_THE_RUNNER = /^[\s#]|\b\d+ (?:fail|pass|tests?\b|examples?\b|runs\b)|\b(?:failures|errors|tests)[=:] ?\d/i;

/** Gradle's last words change with its caches. */
const OF_GRADLE = /^\d+ actionable task|^Configuration cache |^https?:\/\/\S+$/;

function lastLines(log: ScannedLog, { start, end }: Step, count: number): number[] {
  const isSaid = (index: number) => !isFiller(textAt(log, index)) && !isBookkeeping(textAt(log, index));
  return range(Math.max(start, end - REACH), end)
    .filter(isSaid)
    .slice(-count);
}

/**
 * The lines in which a further failure would show that no rule knows: the last of the other commands that can fail the
 * job, what follows a test runner's output, and an unusual exit code.
 */
export function endingOf(log: ScannedLog, evidence: number, failures: CitedFailure[], ranTests: boolean): number[] {
  const { steps } = log.outline;
  const own = stepAt(steps, evidence);
  if (own?.phase !== 'script') return [];
  const others = steps.filter(
    ({ phase, command, start }) =>
      phase === 'script' &&
      command !== null &&
      start !== own.start &&
      !RELAYS_RESULT.test(command.replace(/^(?:test|grep|\[+) .*/, '')) &&
      (start > own.start || KEEPS_RESULT.test(command)),
  );
  const followsTests = (text: string) =>
    !OF_THE_RUNNER.test(text) && !isStackFrame(text) && !failures.some(({ test }) => test && text.includes(test));
  // Mocha exits with the number of its failures.
  const isUnusualExit = (text: string) =>
    ![1, testsFailed(log)].includes(Number(/\bexit (?:code|status) (\d+)/.exec(text)?.[1] ?? 1));
  const closing = steps.findLast(({ phase }) => phase === 'closing');
  return [
    ...(ranTests ? lastLines(log, own, 1).filter((index) => followsTests(textAt(log, index))) : []),
    ...others.slice(-MOST_COMMANDS).flatMap((step) => lastLines(log, step, LINES_OF_A_COMMAND)),
    ...range(closing?.start ?? 0, Math.min(closing?.end ?? 0, (closing?.start ?? 0) + REACH)).filter((index) =>
      isUnusualExit(textAt(log, index)),
    ),
  ].filter((index) => !isProgress(textAt(log, index)) && !OF_GRADLE.test(textAt(log, index)));
}
