import { z } from 'zod';
import { DAY, type Instant } from '../model/time.js';
import { isSameError, saysTooLittle } from './same-error.js';

export const QUARANTINE_FILE = 'rca-quarantine.yml';
export const QUARANTINE_DAYS = 30;
/** Failures in a row. A test that flakes in half of its runs often fails three times. */
export const FAILS_EVERY_TIME = 5;

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const twoDigits = (part: string) => part.padStart(2, '0');
const text = (expected: string) => z.string({ error: expected }).trim().min(1, expected);
const count = (expected: string) =>
  z.preprocess(
    (value) => (typeof value === 'string' ? Number(value) : value),
    z.int({ error: expected }).min(1, expected),
  );

/** Also reads 2027/1/30 and 30 Jan 2027. It leaves 01/02/2027 alone, which could be either of two days. */
function isoDate(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(value);
  if (yearFirst) return yearFirst.slice(1).map(twoDigits).join('-');
  const [day, year] = [/\b\d\d?\b/, /\b\d{4}\b/].map((part) => part.exec(value)?.[0]);
  const month = MONTHS.findIndex((name) => value.toLowerCase().includes(name)) + 1;
  return day && month && year ? [year, String(month), day].map(twoDigits).join('-') : value;
}

export const entrySchema = z.strictObject({
  test: text("expected the test's id, such as tests.test_mail::test_send"),
  /** The test's file or suite, which tells it from others of its name. */
  in: text("expected the name of the test's file or suite").optional(),
  error: text('expected the error that the test flakes with, in quotes').refine(
    (error) => !error || !saysTooLittle(error),
    'any failure could say this. Give the error that the test flakes with',
  ),
  issue: z.url({ protocol: /^https?$/, error: "expected the issue's full address" }),
  owner: text('expected a person or a team, such as "@ada" with its quotes'),
  /** The last day on which the entry counts, in UTC. */
  expires: z.preprocess(isoDate, z.iso.date({ error: 'expected a date as year-month-day, such as 2027-01-30' })),
  /** How many tests the command usually runs, without those that it skips. */
  suiteSize: count('expected the number of tests that usually run'),
  /** Over how many report files, if not one. */
  reports: count('expected the number of report files').optional(),
});

export type QuarantineEntry = z.output<typeof entrySchema>;

/** One error of one test. */
export interface TestError {
  test: string;
  /** Its file and its suite, as far as its report names them. */
  places: string[];
  error: string;
}

/** What a report may call the entry's test. */
export function idsOf({ test }: Pick<QuarantineEntry, 'test'>): string[] {
  // pytest prints tests/test_a.py::Cart::test_b, and reports tests.test_a.Cart::test_b.
  const dotted = test.replace(/^([^\s:]+)\.py((?:::\w+)*)(?=::)/, (_, file, classes) =>
    `${file}${classes}`.replace(/\/|::/g, '.'),
  );
  // jest-junit puts a space before a test that is in no describe().
  return [...new Set([test, dotted, ` ${test}`])];
}

export function namesTest(entry: QuarantineEntry, { test, places }: Omit<TestError, 'error'>): boolean {
  return idsOf(entry).includes(test.trimEnd()) && (entry.in === undefined || places.includes(entry.in));
}

/** Whether the entry lists this test with this error. It may have expired. */
export function matchesFailure(entry: QuarantineEntry, failure: TestError): boolean {
  return namesTest(entry, failure) && isSameError(entry.error, failure.error);
}

const dateOf = (instant: Instant): string => new Date(instant).toISOString().slice(0, 10);

export function hasExpired({ expires }: Pick<QuarantineEntry, 'expires'>, now: Instant): boolean {
  return expires < dateOf(now);
}

export function defaultExpiry(now: Instant): string {
  return dateOf(now + QUARANTINE_DAYS * DAY);
}

/** Those that a person means by a whole id, or by an end of it. pytest prints a path where its report has dots. */
export function testsNamed(name: string, ids: string[]): string[] {
  const dotted = (id: string) =>
    `.${id
      .trim()
      .replace('.py::', '::')
      .replace(/::|\/|#| > /g, '.')}`;
  return ids.includes(name) ? [name] : [...new Set(ids)].filter((id) => dotted(id).endsWith(dotted(name)));
}

/** An entry that has expired does not count. */
export function isQuarantined(
  tests: readonly (Pick<QuarantineEntry, 'test' | 'expires'> & { project: { id: number } })[],
  projectId: number,
  testId: string,
  now: Instant,
): boolean {
  return tests.some((each) => each.project.id === projectId && idsOf(each).includes(testId) && !hasExpired(each, now));
}
