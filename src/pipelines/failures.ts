import { fitsAnyTest, reasonOfTest } from '../logs/failures/test-error.js';
import type { Mask } from '../logs/masks.js';
import { reasonCluster } from '../logs/reason-cluster.js';
import { inRepository } from '../model/checkout-path.js';
import type { Redacted } from '../model/redacted.js';
import { type FailedTest, indexKey, type TestResults, testHashOf } from '../model/test-identity.js';
import type { LogFailure, RunnerUp } from '../model/verdict.js';
import { blamesEnvironment } from '../model/verdict-kinds.js';
import { valuesIn } from '../quarantine/same-error.js';
import { type LoggedTest, testsInLog } from './match-tests.js';
import type { Attempt, Failure, LogFacts } from './record.js';

/** A verdict lists no more failures than this. */
const MOST_IN_A_LOG = 50;

export interface JobEvidence {
  /** Null for a job that passed. */
  verdict: LogFacts | null;
  /** Its failed tests by its JUnit files, or by its share of the pipeline's report. */
  reported: FailedTest[];
  /** All that is known of the job's tests, for finding those that its log names. */
  suite: TestResults | undefined;
}

export interface Wording {
  mask: Mask;
  redact: (text: string) => Redacted;
  projectPath?: string;
}

type Found = Pick<Attempt, 'failures' | 'partial' | 'otherErrors'>;
type ErrorOf = (reason: Redacted | null | undefined) => string;

/** A job's failures. The report says which tests failed, and the log adds what a report leaves out. */
export function failuresOf({ verdict, reported, suite }: JobEvidence, { mask, redact, projectPath }: Wording): Found {
  const errorOf = errorsUnder(mask, verdict?.category ?? 'unknown');
  if (!verdict) {
    // The job passed, so a pass beside a failure was a rerun.
    const tests = reported.map((test) => (suite?.passed.has(test.key) ? { ...test, passedOnRerun: true } : test));
    return { failures: tests.map((test) => reportedFailure(test, errorOf)), partial: false, otherErrors: [] };
  }

  const named = testsInLog(verdict, suite, redact).map((test) => ({
    ...test,
    file: test.file && inRepository(test.file, projectPath),
  }));
  const { paired, unpaired } = pairWithLog(reported, named, verdict);
  const fromReport = paired.map(({ test, logged }) => {
    // pytest's report leaves the file out, and its log has it.
    const file = test.file ?? (logged && named.find((each) => each.logged === logged)?.file) ?? null;
    return withValues(reportedFailure({ ...test, file }, errorOf, logged), mask, test.wholeMessage);
  });
  const lasting = fromReport.filter(({ passedOnRerun }) => !passedOnRerun);
  const otherErrors = [
    ...otherErrorsIn(verdict).map(({ category, evidence }) => `${category} ${errorOf(evidence?.text)}`),
    ...unlistedTests(verdict, Math.max(lasting.length, named.length)),
  ];

  if (lasting.length === 0) {
    const reruns = new Set(reported.map(({ key }) => key));
    const tests = named.filter(({ key }) => !reruns.has(key));
    const failures =
      tests.length > 0
        ? tests.map((test) => withValues(loggedFailure(test, verdict, errorOf), mask))
        : errorsIn(verdict, errorOf);
    const listed = verdict.failures ?? [];
    // A verdict's names may run out before its failures do.
    const lacksNames = tests.length > 0 && listed.filter(({ test }) => test).length > named.length;
    const unnamed = tests.length > 0 ? listed.filter(({ test }) => !test) : [];
    return {
      failures: [...withLead(failures, failures[0]), ...fromReport],
      partial: Math.max(listed.length, tests.length) >= MOST_IN_A_LOG || lacksNames,
      otherErrors: [...otherErrors, ...unnamed.map(({ reason }) => errorOf(reason))],
    };
  }

  // A suite that does not load is missing from the report, and so is a crash.
  const isSure = paired.every(({ logged }) => logged) && !isVague(verdict);
  const missing = unpaired.filter(({ line }) => !reported.some(({ message }) => isSameText(message, line)));
  const added = missing.filter(({ test }) => isSure && !test).map((logged) => errorFailure(logged, errorOf));
  const doubtful = missing.filter(({ test }) => !isSure || test);
  const lead =
    [...lasting, ...added].find(({ logged }) => logged && logged.line === verdict.failures?.[0]?.line) ??
    lasting.find(({ file }) => file && (named[0]?.id ?? verdict.files[0])?.includes(file)) ??
    lasting[0];
  return {
    failures: withLead([...fromReport, ...added], lead),
    partial: false,
    otherErrors: [...otherErrors, ...doubtful.map(({ reason }) => errorOf(reason))],
  };
}

/** The job as one failure, for a log whose wording varies from run to run. */
export function wholeJobFailure({ category, evidence, failures, files }: LogFacts): Failure {
  const line = failures?.[0]?.line ?? evidence?.text ?? null;
  return { signature: category, test: null, error: category, line, file: files[0] ?? null, leading: true };
}

/** What other rules found in the log, apart from its listed failures and from trouble with the environment. */
export function otherErrorsIn({ runnersUp = [], failures = [], tests }: LogFacts): RunnerUp[] {
  return runnersUp.filter((other) => {
    const text = other.evidence?.text;
    if (!text || blamesEnvironment({ ...other, transient: false })) return false;
    return (
      !failures.some(({ line }) => text.endsWith(line) || line.includes(text.trim())) &&
      !tests.some((test) => text.includes(withoutBinary(test)))
    );
  });
}

/** nextest puts the binary before a test's name, and the test's own output does not. */
const withoutBinary = (test: string): string => test.replace(/^[\w:/-]+ (?=\w+(?:_|::)[\w:]+$)/, '');

/** A logged test's error in a report's words, so that it has the same cluster from both. */
export function clusteredMessage(logged: LogFailure | undefined): Redacted | undefined {
  const message = logged?.message;
  return message && !fitsAnyTest(message) && reasonCluster(message) ? message : undefined;
}

/** A report's message and a log's line are cut and wrapped in different places. */
export function isSameText(message: string | null, line: string | null | undefined): boolean {
  const [one = '', other = ''] = [message, line].map((text) => text?.replace(/\s+/g, ' ').trim());
  return one !== '' && other !== '' && (one.includes(other) || other.includes(one));
}

/** Thousands of tests may fail with one error, so each wording is clustered once. */
function errorsUnder(mask: Mask, unknown: string): ErrorOf {
  const known = new Map<string, string>();
  return (reason) => {
    if (!reason) return unknown;
    if (!known.has(reason)) known.set(reason, reasonCluster(mask(reason))?.id ?? unknown);
    return known.get(reason) ?? unknown;
  };
}

function pairWithLog(
  reported: FailedTest[],
  named: LoggedTest[],
  { failures = [] }: LogFacts,
): { paired: { test: FailedTest; logged: LogFailure | undefined }[]; unpaired: LogFailure[] } {
  const keys = new Set(reported.map(({ key }) => key));
  const [only] = failures;
  // One test on each side is the same one, however they name it.
  if (keys.size === 1 && failures.length === 1 && only?.test)
    return { paired: reported.map((test) => ({ test, logged: only })), unpaired: [] };
  const byKey = new Map(named.toReversed().map(({ key, logged }) => [key, logged]));
  const taken = new Set([...byKey].flatMap(([key, logged]) => (keys.has(key) && logged) || []));
  return {
    paired: reported.map((test) => ({ test, logged: byKey.get(test.key) })),
    unpaired: failures.filter((failure) => !taken.has(failure)),
  };
}

function reportedFailure(test: FailedTest, errorOf: ErrorOf, logged?: LogFailure): Failure {
  const { key, id, seconds, message, file, passedOnRerun } = test;
  const hash = testHashOf(key);
  return {
    signature: `test ${hash}`,
    test: { id, hash, inReport: true, seconds },
    error: errorOf(reasonOfTest(id, message) || (clusteredMessage(logged) ?? logged?.reason)),
    line: message || (logged?.line ?? null),
    file,
    leading: false,
    ...(passedOnRerun && { passedOnRerun }),
    ...(!message && logged && { wordedByLog: true }),
    logged,
  };
}

function loggedFailure({ key, id, file, logged }: LoggedTest, verdict: LogFacts, errorOf: ErrorOf): Failure {
  const hash = testHashOf(key);
  return {
    signature: `test ${hash}`,
    test: { id, hash, inReport: false },
    error: errorOf(clusteredMessage(logged) ?? logged?.reason ?? verdict.reason),
    line: logged?.line ?? verdict.evidence?.text ?? null,
    file,
    leading: false,
    logged,
  };
}

function withValues(failure: Failure, mask: Mask, wholeMessage?: Redacted): Failure {
  const { test, wordedByLog, line, logged } = failure;
  const error = test?.inReport && !wordedByLog ? line : (logged?.message ?? line);
  const values = error && valuesIn(mask(error));
  return {
    ...failure,
    ...(values && { values }),
    ...(wholeMessage && { wholeInReport: digestOf(mask(wholeMessage)) }),
    ...(logged?.wholeMessage && { wholeInLog: digestOf(mask(logged.wholeMessage)) }),
  };
}

/** Equal for lines that differ only in what any two runs do. */
export function digestOf(text: Redacted): number {
  const lines = text.split('\n').map((line) => reasonCluster(line as Redacted)?.key ?? line.replace(/\d+/g, ''));
  return indexKey(...lines, valuesIn(text));
}

/** A log and GitLab's report list two tests of one name once. The runner's own count shows that there are more. */
function unlistedTests({ testsFailed = 0 }: LogFacts, listed: number): string[] {
  return Array.from({ length: Math.min(testsFailed - listed, MOST_IN_A_LOG) }, (_, index) => `unlisted test ${index}`);
}

function errorFailure(logged: LogFailure, errorOf: ErrorOf): Failure {
  const error = errorOf(logged.reason);
  return { signature: error, test: null, error, line: logged.line, file: logged.file, leading: false, logged };
}

/** The wording of these varies from run to run, and a new wording is no new failure. */
function isVague(verdict: LogFacts): boolean {
  return blamesEnvironment(verdict) || verdict.confidence === 'low' || verdict.family === 'unknown';
}

function errorsIn(verdict: LogFacts, errorOf: ErrorOf): Failure[] {
  const whole = wholeJobFailure(verdict);
  const { failures = [] } = verdict;
  if (failures.length === 0) {
    const error = errorOf(isVague(verdict) ? null : verdict.reason);
    return [{ ...whole, signature: error, error }];
  }
  return failures.map((logged) =>
    isVague(verdict) ? { ...whole, line: logged.line, leading: false, logged } : errorFailure(logged, errorOf),
  );
}

function withLead(failures: Failure[], lead: Failure | undefined): Failure[] {
  return failures.map((failure) => (failure === lead ? { ...failure, leading: true } : failure));
}
