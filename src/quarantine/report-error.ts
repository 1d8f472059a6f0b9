import type { JUnitCase } from '../gitlab/test-reports/junit-cases.js';
import { type FailureElement, failedTest, type ReadOptions } from '../gitlab/test-reports/test-case.js';
import { COMPARES } from '../logs/failures/test-error.js';

const DIFF_HEADING = /^\s*(?:-{1,3} expected|\+ expected - actual)\b/im;
const CHANGED_LINE = /^ {0,6}([-+])(?![-+]{2}| (?:expected|received|actual)\b) *(\S.*)/gim;
const PYTHON_CHAIN = /^ *(?:The above exception was the direct cause|During handling of the above exception)/m;
const GO_MESSAGE = /^(?= +\w+\.go:\d+:)/m;
const MOST_CHECKS = 20;

/** A failure's message, with what it leaves out that tells a real bug from the flake. */
export function wholeErrorOf(test: JUnitCase, element: FailureElement | undefined, options: ReadOptions): string {
  const { message } = failedTest(test, element ? [element] : [], options);
  if (!element) return message;
  const errorIn = (text: string): string => failedTest({ name: test.name }, [{ text }], options).message;
  const isNew = (text: string): boolean => !message.includes(text);
  const { text } = element;

  // Jest and Vitest say only that two objects differ, and how in the lines below.
  const changes = Array.from(DIFF_HEADING.test(text) ? options.redact(text).matchAll(CHANGED_LINE) : [])
    .filter(([, , value = '']) => isNew(value))
    .map(([, sign, value]) => `${sign} ${value}`);
  // One wrapper, such as "could not send the mail", fits any number of causes. Python prints the first cause first.
  const causes = text.split(PYTHON_CHAIN, 2).slice(0, -1).map(errorIn).filter(isNew);
  // A Go test goes on after a failed check, and the message may have room only for the first.
  const checks = text
    .split(GO_MESSAGE)
    .slice(1)
    .filter((each) => COMPARES.test(each) || each.includes('Error Trace:'));
  const laterChecks = checks.slice(1, MOST_CHECKS).map(errorIn).filter(isNew);

  const rest = [...changes, ...causes.map((cause) => `Caused by: ${cause}`), ...laterChecks];
  return [message, ...rest].join(' ').replace(/\s+/g, ' ');
}
