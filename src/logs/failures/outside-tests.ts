import { anyOf } from '../../model/any-of.js';
import type { Step } from '../dialects/steps.js';
import { isFiller } from '../rank/line-kinds.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { type CitedFailure, MAX_READ, range, textAt } from './cited-failure.js';
import { RUNNER_CRASHES } from './runner-crashes.js';

const ERROR_REACH = 4;
const MAY_TELL =
  /Unhandled |outcomes\.Exit|bats warning|SetUpTestSuite|Wstat: |forked VM|Process 'Gradle|run was aborted|Terminated|Killed|Aborted|Segmentation fault|Illegal instruction|Bus error/g;
/** These head an error that is below them: in Vitest and in Bun. */
const HEADING = /^⎯+ Unhandled (?:Error|Rejection) ⎯+$|^# Unhandled error between tests$/;
const ERROR = anyOf([
  /^!+ _pytest\.outcomes\.Exit: /,
  ...RUNNER_CRASHES.map((source) => new RegExp(source)),
  /^(?:\S*sh: line \d+: +\d+ )?(?:Aborted|Segmentation fault|Illegal instruction|Bus error|Killed|Terminated)(?:$| \(| {2})/,
]);

/** Crashes and errors that belong to no test. A runner lists them apart from its failed tests, and its report may lack them. */
export function failuresOutsideTests(log: ScannedLog, step: Step): CitedFailure[] {
  const lines: number[] = [];
  for (const index of log.lines.mayHold(MAY_TELL, step.start, step.end)) {
    const below = HEADING.test(textAt(log, index)) ? range(index + 1, Math.min(step.end, index + ERROR_REACH)) : [];
    const line = ERROR.test(textAt(log, index)) ? index : below.find((near) => !isFiller(textAt(log, near)));
    if (line !== undefined && lines.push(line) === MAX_READ) break;
  }
  return lines.map((line) => ({ test: null, file: null, line, reason: { lines: [line] } }));
}
