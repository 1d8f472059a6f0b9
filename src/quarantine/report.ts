import { hasUniqueName, parseJUnit } from '../gitlab/test-reports/junit.js';
import { type JUnitCase, readCases } from '../gitlab/test-reports/junit-cases.js';
import { failedTest, keyOf, type ReadOptions } from '../gitlab/test-reports/test-case.js';
import { xmlDocumentsIn } from '../gitlab/test-reports/xml-documents.js';
import { messageOf } from '../model/errors.js';
import type { TestError } from './entry.js';
import { wholeErrorOf } from './report-error.js';

/** What runners call the case that stands for a file, a class or a package that did not load. */
const NOT_LOADED_ID =
  /^$|^[^\s:]+\.(?:[cm]?[jt]sx?|py|rb)$|\b(?:initializationError|_FailedTest|TestMain)\b|\[(?:build|setup) failed\]|Test suite failed to run|"before all" hook/;
const NOT_LOADED_MESSAGE = /^collection failure|Test suite failed to run/;
/** Surefire and Gradle write one of these for each class, even for one without tests of its own. */
const CLASS_REPORT = /(?:^|[\\/])TEST-[^\\/]+$/;

export interface ReportedFailure extends TestError {
  key: string;
  file: string | null;
  suite: string;
  /** It stands for a whole file or group of tests, which did not run. */
  isOfSuite: boolean;
  /** No test ran after it, as when a runner stops at the first failure. */
  ranLast: boolean;
}

/** What a quarantine needs to know of one JUnit file. */
export interface Report {
  path: string;
  /** How many tests ran. */
  size: number;
  /** The file and suite of each test that ran under this key. */
  placesOf(key: string): string[][];
  /** One for each error, so a test may have several. */
  failures: ReportedFailure[];
  /** Why it cannot be trusted. It ends a sentence that begins with the path. */
  problem: string | null;
}

function failuresOf(test: JUnitCase, skipped: JUnitCase[], options: ReadOptions): Omit<ReportedFailure, 'ranLast'>[] {
  const { key, id, file } = failedTest(test, [], options);
  const elements = [...test.failures, ...test.otherRuns];
  const suite = options.redact(test.suite.name);
  const isOfSuite =
    test.declaredFailures !== undefined ||
    NOT_LOADED_ID.test(key) ||
    elements.some(({ message, text }) => NOT_LOADED_MESSAGE.test(message || text)) ||
    // Vitest reports a failed beforeAll under the name of its group.
    skipped.some((other) => other.suite === test.suite && other.name.startsWith(`${test.name} > `));
  const common = { key, test: id, file, suite, places: placesOf(test, options), isOfSuite };
  const errors = (elements.length > 0 ? elements : [undefined]).map((element) => wholeErrorOf(test, element, options));
  return [...new Set(errors)].map((error) => ({ ...common, error }));
}

function placesOf(test: JUnitCase, options: ReadOptions): string[] {
  const { file } = failedTest(test, [], options);
  return [...(file ? [file] : []), options.redact(test.suite.name)];
}

/** The cases that ran, by key. A test that has a second case for a rerun or its teardown is there once. */
function testsByKey(ran: JUnitCase[], options: ReadOptions): Map<string, JUnitCase[]> {
  const tests = new Map<string, JUnitCase[]>();
  for (const test of ran) {
    const key = keyOf(test, options);
    const namesakes = tests.get(key) ?? [];
    const last = namesakes.at(-1);
    if (last?.suite !== test.suite || last.file !== test.file || !hasUniqueName(test)) namesakes.push(test);
    tests.set(key, namesakes);
  }
  return tests;
}

function problemOf(path: string, cases: JUnitCase[], ran: JUnitCase[]): string | null {
  if (cases.length === 0 || (ran.length === 0 && !CLASS_REPORT.test(path))) return 'holds no test that ran';
  const shown = ran.reduce((sum, test) => sum + (test.ended === 'failed' ? Math.max(1, test.failures.length) : 0), 0);
  const declared = cases.reduce((most, test) => Math.max(most, test.declaredFailures ?? 0), 0);
  return declared > shown ? `counts ${declared} failures and errors, and shows only ${shown}` : null;
}

export function readReport(path: string, bytes: Uint8Array, options: ReadOptions): Report {
  const cases: JUnitCase[] = [];
  try {
    for (const xml of xmlDocumentsIn(bytes)) readCases(xml, (test) => cases.push(test));
  } catch (error) {
    const problem = `is malformed: ${options.redact(messageOf(error)).replace(/\.$/, '')}`;
    return { path, size: 0, placesOf: () => [], failures: [], problem };
  }
  const ran = cases.filter(({ ended }) => ended !== 'skipped');
  const skipped = cases.filter(({ ended }) => ended === 'skipped');
  const tests = testsByKey(ran, options);
  const size = [...tests.values()].reduce((sum, namesakes) => sum + namesakes.length, 0);
  const passedOnRerun = size < ran.length ? parseJUnit([bytes], options).results.passed : null;
  const failures = ran
    .filter((test) => test.ended === 'failed' && !passedOnRerun?.has(keyOf(test, options)))
    .flatMap((test) => failuresOf(test, skipped, options).map((each) => ({ ...each, ranLast: test === ran.at(-1) })));
  return {
    path,
    size,
    placesOf: (key) => (tests.get(key) ?? []).map((test) => placesOf(test, options)),
    // A test without an error of its own fails because one of its subtests does.
    failures: failures.filter(({ key, error }) => error || !failures.some((sub) => sub.key.startsWith(`${key}/`))),
    problem: problemOf(path, cases, ran),
  };
}
