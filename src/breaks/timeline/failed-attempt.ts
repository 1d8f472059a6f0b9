import { shorten } from '../../model/text.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import { isSameText, wholeJobFailure } from '../../pipelines/failures.js';
import type { Attempt, Failure, LogFacts } from '../../pipelines/record.js';
import type { FailedAttempt } from './branch-pipeline.js';

/** Beyond these, a job's failing tests are only known by their hashes. */
const MOST_FAILURES = 1000;
const LINE_LENGTH = 300;

type Kept = Pick<FailedAttempt, 'failures' | 'partial' | 'unlisted' | 'otherErrors'>;

/** What a timeline keeps of an attempt's failures: each that lasted, once, and the one that its log leads with first. */
export function lastingFailures({ failures, partial, otherErrors }: Attempt, verdict: LogFacts): Kept {
  const lasting = failures.filter(({ passedOnRerun }) => !passedOnRerun);
  // Which tests were running when the runner gave out is chance. But one that reported another error failed by itself.
  if (blamesEnvironment(verdict)) {
    const hasOthers = lasting.some(({ test, line }) => test?.inReport && !isSameText(line, verdict.evidence?.text));
    return { failures: [trimmed(wholeJobFailure(verdict))], partial: partial || hasOthers, otherErrors };
  }

  const distinct = new Map<string, Failure>();
  // Two tests can share a name, so a second failure under it is a further error.
  const repeats = new Map<string, number>();
  for (const failure of lasting.toSorted((a, b) => Number(b.leading) - Number(a.leading))) {
    const key = `${failure.signature} ${failure.error}`;
    if (!distinct.has(failure.signature)) distinct.set(failure.signature, failure);
    else if (failure.test) repeats.set(key, (repeats.get(key) ?? 0) + 1);
  }
  const all = [...distinct.values()];
  const unlisted = all.slice(MOST_FAILURES).flatMap(({ test }) => test?.hash ?? []);
  return {
    failures: all.slice(0, MOST_FAILURES).map(trimmed),
    partial: partial || unlisted.length > 0,
    ...(all.some(({ test }) => test?.inReport) && { unlisted }),
    otherErrors: [...otherErrors, ...[...repeats].slice(0, MOST_FAILURES).map((repeat) => repeat.join(' '))],
  };
}

/** Where the report and the log give one error, it is quoted in the words of the log's headline. */
function trimmed(failure: Failure): Failure {
  const line = failure.logged?.message === failure.line ? failure.logged.line : failure.line;
  return { ...failure, line: line && shorten(line, LINE_LENGTH) };
}
