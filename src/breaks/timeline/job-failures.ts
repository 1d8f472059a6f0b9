import { reasonCluster } from '../../logs/reason-cluster.js';
import type { FailedTest, TestResults } from '../../model/test-identity.js';
import { testHashOf } from '../../model/test-identity.js';
import { shorten } from '../../model/text.js';
import type { Verdict } from '../../model/verdict.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { FailedAttempt, JobFailure } from './branch-pipeline.js';

const MOST_FAILURES = 200;
/** A verdict names no more tests than this. */
const MOST_IN_A_LOG = 50;
const LINE_LENGTH = 300;

/** What the timeline uses of a verdict, and a thread's marker can stand in for. */
export type LogFacts = Pick<
  Verdict,
  'category' | 'family' | 'transient' | 'confidence' | 'cluster' | 'tests' | 'excerpt' | 'evidence' | 'files' | 'reason'
>;

/** A job's failures, the one that its log leads with first: from its share of the test report, else from the log. */
export function failuresOf(
  verdict: LogFacts,
  reported: TestResults | null,
  logged: FailedTest[],
): Pick<FailedAttempt, 'failures' | 'partial'> {
  const inReport = Boolean(reported?.failed.length);
  // Which tests were running when the runner gave out is chance.
  const tests = blamesEnvironment(verdict) ? [] : inReport ? (reported?.failed ?? []) : logged;
  if (tests.length === 0) return { failures: [errorOf(verdict)], partial: false };

  const lead = leadingTest(tests, logged[0], verdict);
  const distinct = [...new Map([...(lead ? [lead] : []), ...tests].map((test) => [test.key, test])).values()];
  const failures = distinct.slice(0, MOST_FAILURES).map((test, index): JobFailure => {
    const hash = testHashOf(test.key);
    const told = inReport || index === 0;
    return {
      signature: `test ${hash}`,
      test: { id: test.id, hash, inReport },
      error: (inReport ? reasonCluster(test.message)?.id : verdict.cluster) ?? verdict.category,
      line: told ? shorten(test.message, LINE_LENGTH) : null,
      file: test.file,
      leading: index === 0,
    };
  });
  return { failures, partial: distinct.length >= (inReport ? MOST_FAILURES : MOST_IN_A_LOG) };
}

function errorOf(verdict: LogFacts): JobFailure {
  // The wording of these varies from run to run, and a new wording is no new failure.
  const vague = blamesEnvironment(verdict) || verdict.confidence === 'low' || verdict.family === 'unknown';
  const error = (vague ? null : verdict.cluster) ?? verdict.category;
  const line = verdict.evidence && shorten(verdict.evidence.text, LINE_LENGTH);
  return { signature: error, test: null, error, line, file: verdict.files[0] ?? null, leading: true };
}

function leadingTest(tests: FailedTest[], logged: FailedTest | undefined, { files }: LogFacts): FailedTest | undefined {
  return (
    tests.find(({ key }) => key === logged?.key) ??
    tests.find(({ file }) => file && (logged?.id ?? files[0])?.includes(file)) ??
    tests[0]
  );
}
