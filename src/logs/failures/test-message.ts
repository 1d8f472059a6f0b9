import type { Reason } from '../excerpt/reason.js';
import { isFiller, isStackFrame } from '../rank/line-kinds.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { textAt } from './cited-failure.js';
import type { TestReport } from './test-reports.js';

const RSPEC_MESSAGE_LINES = 40;
const RSPEC_SOURCE = /^\s*Failure\/Error:/;
/** RSpec prints an exception's class on a line of its own, and the message below it. */
const RSPEC_EXCEPTION = /^\s*[A-Z]\w*(?:::[A-Z]\w*)*:$/;
const EXCEPTION = /^(?:E|\[\w+\])?\s*(?:\*\* \()?[\w.:\\$]*(?:Error|Exception|Failure)\b(?: \[\w+\])?(?:[:)]| at |$)/;
/** Assertions are left out: their message means nothing without the test. */
const TELLING_EXCEPTION =
  /^(?:E)?\s*(?!\S*(?:Assert|Expectation|Comparison|Timeout))[\w.:\\$]*\w(?:Error|Exception): \S/;
const STATES_FAILURE = /\b(?:expect|assert|want\b|got\b|should\b|fail|error|panic|timed? ?out|mismatch|not equal)/i;
/** Lines of a report that only say where. */
const LOCATES =
  /^\s*(?:Traceback \(most|File ".*", line \d|Error Trace:|Error Message:$|Stack Trace:$|[\w./\\-]+:\d+(?::\d+)?:?$|\d+ ?\|)/;
/** The source line that pytest, Jest and Playwright mark as the one that failed. */
const MARKED_SOURCE = /^\s*> +(?:\d+ \| )?(?=\S)/;
/** Maven and pytest put the message after the test's name. */
const MESSAGE_AFTER_NAME = /^\S*(?: -| »)? (?!FAILED|ERROR|\*\*\*|\.\.\.|#|Time elapsed|[[(]|-- )\S+ \S/;

export interface TestMessage {
  line: number;
  reason: Reason;
}

/** The same text as RSpec writes to a JUnit report, so that a failure has one cluster whichever it is read from. */
function rspecMessage(log: ScannedLog, lines: number[]): TestMessage {
  const end = lines.findIndex((index) => isStackFrame(textAt(log, index)));
  const message = lines
    .slice(0, end < 0 ? RSPEC_MESSAGE_LINES : Math.min(end, RSPEC_MESSAGE_LINES))
    .filter((index) => textAt(log, index) !== '');
  const exception = message.findIndex(
    (index) => RSPEC_EXCEPTION.test(textAt(log, index)) && textAt(log, index).trim() !== 'Diff:',
  );
  const line = exception < 0 ? message[0] : (message[exception + 1] ?? message[exception]);
  return { line: line as number, reason: { lines: message } };
}

/** Why a test failed. Tests that one exception brought down share a reason. Any other reason includes the test. */
export function testMessage(log: ScannedLog, { test, named, lines }: TestReport, details: Set<number>): TestMessage {
  const text = (index: number) => textAt(log, index);
  const detail = lines.find((index) => details.has(index));
  if (detail !== undefined && RSPEC_SOURCE.test(text(detail)))
    return rspecMessage(log, lines.slice(lines.indexOf(detail)));

  const isPythonSource = (index: number) =>
    /^ +File ".*", line \d/.test(text(index - 1)) && text(index).startsWith(' ');
  const said = lines.filter(
    (index) =>
      !isFiller(text(index)) && !isStackFrame(text(index)) && !LOCATES.test(text(index)) && !isPythonSource(index),
  );
  const afterName = text(named).slice(text(named).indexOf(test) + test.length);
  const line =
    detail ??
    (MESSAGE_AFTER_NAME.test(afterName) ? named : undefined) ??
    said.find((index) => EXCEPTION.test(text(index))) ??
    said.find((index) => STATES_FAILURE.test(text(index))) ??
    said.find((index) => !text(index).endsWith(':')) ??
    named;
  if (TELLING_EXCEPTION.test(text(line))) return { line, reason: { lines: [line] } };

  const continuation = /(?::|: Failure)$/.test(text(line)) ? said.find((index) => index > line) : undefined;
  const source = lines.find((index) => MARKED_SOURCE.test(text(index)));
  const message = [line, continuation, source].filter((index) => index !== undefined);
  const narrow = (each: string) => each.replace(MARKED_SOURCE, '').replace(/^\s*\d+\) /, '');
  return { line, reason: { lines: [...new Set(message)], narrow, subject: test || undefined } };
}
