import type { Mask } from '../../logs/masks.js';
import { reasonCluster } from '../../logs/reason-cluster.js';
import type { Redacted } from '../../model/redacted.js';
import type { FailedTest, TestResults } from '../../model/test-identity.js';
import { testHashOf } from '../../model/test-identity.js';
import { shorten } from '../../model/text.js';
import type { RunnerUp, Verdict } from '../../model/verdict.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { FailedAttempt, JobFailure } from './branch-pipeline.js';

/** Beyond these, a job's failing tests are only known by their hashes. */
const MOST_FAILURES = 1000;
/** A verdict names no more tests than this. */
const MOST_IN_A_LOG = 50;
const LINE_LENGTH = 300;

/** What the timeline uses of a verdict, and a thread's marker can stand in for. */
export type LogFacts = Pick<
  Verdict,
  | 'category'
  | 'family'
  | 'transient'
  | 'confidence'
  | 'cluster'
  | 'tests'
  | 'excerpt'
  | 'evidence'
  | 'files'
  | 'reason'
  | 'failures'
  | 'stoppedEarly'
  | 'testsRun'
> &
  Partial<Pick<Verdict, 'runnersUp'>>;

/** A job's failures, the one that its log leads with first: from its share of the test report, else from the log. */
export function failuresOf(
  verdict: LogFacts,
  reported: TestResults | null,
  logged: FailedTest[],
  mask: Mask,
): Pick<FailedAttempt, 'failures' | 'partial' | 'unlisted' | 'otherErrors'> {
  const errorOf = (reason: Redacted | undefined): string =>
    (reason && reasonCluster(mask(reason))?.id) || verdict.category;
  const inLog = verdict.failures ?? [];
  const inReport = Boolean(reported?.failed.length);
  // Which tests were running when the runner gave out is chance.
  const tests = blamesEnvironment(verdict) ? [] : inReport ? (reported?.failed ?? []) : testsOnce(verdict, logged);
  const otherErrors = otherErrorsIn(verdict).map(({ category, evidence }) => `${category} ${errorOf(evidence?.text)}`);
  const isFull = inLog.length >= MOST_IN_A_LOG;
  if (tests.length === 0) return { failures: errorsOf(verdict, errorOf), partial: isFull, otherErrors };

  const lead = leadingTest(tests, testsOnce(verdict, logged)[0], verdict);
  const distinct = [...new Map([...(lead ? [lead] : []), ...tests].map((test) => [test.key, test])).values()];
  const failures = distinct.slice(0, MOST_FAILURES).map((test, index): JobFailure => {
    const hash = testHashOf(test.key);
    const own = inReport
      ? { line: test.message, reason: test.message }
      : inLog.find((each) => each.test === verdict.tests[logged.indexOf(test)]);
    const line = own?.line ?? (index === 0 ? test.message : null);
    return {
      signature: `test ${hash}`,
      test: { id: test.id, hash, inReport },
      error: errorOf(own?.reason ?? verdict.reason),
      line: line && shorten(line, LINE_LENGTH),
      file: test.file,
      leading: index === 0,
    };
  });
  if (!inReport) {
    // A verdict's names may run out before its failures do.
    const lacksNames = inLog.filter(({ test }) => test).length > tests.length;
    return { failures, partial: isFull || lacksNames || distinct.length >= MOST_IN_A_LOG, otherErrors };
  }
  const unlisted = distinct.slice(MOST_FAILURES).map(({ key }) => testHashOf(key));
  return { failures, partial: unlisted.length > 0, unlisted, otherErrors };
}

/** What other rules found in the log, apart from its listed failures and from trouble with the environment. */
export function otherErrorsIn({ runnersUp = [], failures = [], tests }: LogFacts): RunnerUp[] {
  return runnersUp.filter((other) => {
    const text = other.evidence?.text;
    if (!text || blamesEnvironment({ ...other, transient: false })) return false;
    return !failures.some(({ line }) => line === text) && !tests.some((test) => text.includes(test));
  });
}

/** A log may name one test in two ways. `logged` has an entry for each of the verdict's names. */
function testsOnce({ failures = [], tests }: LogFacts, logged: FailedTest[]): FailedTest[] {
  const listed = failures.flatMap(({ test }) => (test && logged[tests.indexOf(test)]) || []);
  return listed.length > 0 ? listed : logged;
}

function errorsOf(verdict: LogFacts, errorOf: (reason?: Redacted) => string): JobFailure[] {
  // The wording of these varies from run to run, and a new wording is no new failure.
  const vague = blamesEnvironment(verdict) || verdict.confidence === 'low' || verdict.family === 'unknown';
  const whole = { line: verdict.evidence?.text, reason: vague ? undefined : verdict.reason, file: verdict.files[0] };
  const errors = vague || !verdict.failures?.length ? [whole] : verdict.failures;
  return errors
    .map(({ line, reason, file = null }, index) => {
      const error = errorOf(reason);
      return {
        signature: error,
        test: null,
        error,
        line: line ? shorten(line, LINE_LENGTH) : null,
        file,
        leading: index === 0,
      };
    })
    .filter(({ error }, index, all) => all.findIndex((other) => other.error === error) === index);
}

function leadingTest(tests: FailedTest[], logged: FailedTest | undefined, { files }: LogFacts): FailedTest | undefined {
  return (
    tests.find(({ key }) => key === logged?.key) ??
    tests.find(({ file }) => file && (logged?.id ?? files[0])?.includes(file)) ??
    tests[0]
  );
}
