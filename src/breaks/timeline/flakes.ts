import {
  explainsFailures,
  type FlakeEvidence,
  type Flakiness,
  flakinessOf,
  type TestError,
  type TestRun,
} from '../../history/records/flakiness.js';
import { wordingOf } from '../../history/records/record-failures.js';
import type { IngestedFailure } from '../../history/types.js';
import { couldAffectJob } from '../../model/code-edits.js';
import type { FileDiff } from '../../model/diff.js';
import { kindOf, mayBeAsset } from '../../model/file-kinds.js';
import { areRelated, fileName, sameFile } from '../../model/file-names.js';
import type { Redacted } from '../../model/redacted.js';
import { HOUR } from '../../model/time.js';
import { withoutShard } from '../../model/variant.js';
import { clusteredMessage } from '../../pipelines/failures.js';
import { passedAt, pipelineOfJob } from './branch-pipeline.js';
import { hasErrorBeyond, isSpecific } from './origins.js';
import type { Occurrence } from './shows-absent.js';
import { hasFailedTooOften, latestOf, type Streak, type Timeline, timesFailed } from './streaks.js';

/** More tests that fail together share a cause, which is no test's flakiness. */
export const MOST_FLAKY_TOGETHER = 5;
/** A known flake that keeps a branch red for longer is told of like any break. */
export const LONGEST_SILENCE = 4 * HOUR;
const ABOUT_DOCS = /(?<![a-z])(?:docs|doctests?|documentation|readme|changelog|markdown)(?![a-z])/;
/** Settings, schemas and the tests' own helpers, which every test may load. */
const SHARED =
  /(?:^|\/)(?:config|initializers|migrate|migrations|_*fixtures_*|factories|(?:spec|tests?)\/support)\/|(?:^|[/.])(?:conftest|settings|schema|config|(?:spec|rails|test)_helper|setup(?:Tests)?)\.\w+$/;

type ChangeEvidence = Exclude<FlakeEvidence, 'same_commit'>;

/** What the changes around a streak say for a flake. A real break and a flake can follow each other, so each has its own. */
export interface StreakEvidence {
  /** For the last commit that failed. */
  across?: ChangeEvidence | undefined;
  /** For the commit that failed before that one, if any did. */
  acrossEarlier?: ChangeEvidence | undefined;
}

/** A few tests failed, once or twice, with one error. Only such a streak can be a flake. */
export function mayBeFlake(streak: Streak): boolean {
  const { occurrences, first } = streak;
  // A report and a log word one error differently.
  const isOtherError = ({ failure }: Occurrence): boolean =>
    failure.test?.inReport === first.failure.test?.inReport && failure.error !== first.failure.error;
  return (
    !occurrences.some(isOtherError) &&
    occurrences.every(({ failure, attempt }) => failure.test && !attempt.partial) &&
    testsOf(streak).length <= MOST_FLAKY_TOGETHER &&
    !hasFailedTooOften(streak)
  );
}

export function testsOf({ occurrences }: Streak): Redacted[] {
  return [...new Set(occurrences.flatMap(({ failure }) => failure.test?.id ?? []))];
}

/**
 * Whether a streak looks like a known flake: each of its tests has flaked before with the very error that it has now, and
 * often enough to fail so many times in a row. Only its pass can prove that it is one. `runsOf` gives a test's runs.
 * Returns the figures of the test that has flaked least. The caller rules out a tied change.
 */
export function asKnownFlake(streak: Streak, runsOf: (test: Redacted) => readonly TestRun[]): Flakiness | null {
  if (!mayBeFlake(streak)) return null;
  const own = new Set(streak.occurrences.map(({ attempt }) => attempt.job.pipelineId));
  const found: Flakiness[] = [];
  for (const seen of streak.occurrences) {
    const earlier = seen.failure.test ? runsOf(seen.failure.test.id).filter((run) => !own.has(run.pipelineId)) : [];
    const flakiness = isSpecific(seen) && flakinessOf(earlier, streak.first.pipeline.createdAt, errorOf(seen));
    if (!flakiness || !explainsFailures(flakiness, timesFailed(streak)) || hasErrorBeyond(seen, [])) return null;
    found.push(flakiness);
  }
  return found.sort((a, b) => a.flakes - b.flakes)[0] ?? null;
}

/** Whether a change touches the failing test, what that tests, or a file that its error names. */
export function touchesFailure(diffs: readonly FileDiff[], { occurrences }: Streak): boolean {
  if (occurrences.some(checksDocs) && diffs.some(({ path }) => kindOf(path, '') === 'docs')) return true;
  const changed = diffs.map(({ path }) => fileName(path));
  return occurrences.some(({ failure: { file, line } }) =>
    changed.some(
      (each) =>
        (file && (sameFile(each, fileName(file)) > 0 || areRelated(each, fileName(file)))) ||
        (each.extension !== '' && line?.includes(each.basename)),
    ),
  );
}

function checksDocs({ failure, attempt }: Occurrence): boolean {
  const names = [attempt.job.name, failure.file, failure.test?.id].join(' ');
  return ABOUT_DOCS.test(names.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase());
}

type Changes = readonly FileDiff[];

/** The streak began after the changes `before`, went on through those `during`, and ended after `after`. Null is unknown. */
export function evidenceOfChanges(
  streak: Streak,
  { before, during, after }: { before: Changes | null; during: Changes | null; after: Changes },
  ciConfigPath: string,
): StreakEvidence {
  const across = evidenceOf(streak, before && during && [...before, ...during], after, ciConfigPath);
  if (!across || !during || streak.first.pipeline.sha === latestOf(streak).pipeline.sha) return { across };
  return { across, acrossEarlier: evidenceOf(streak, before, [...during, ...after], ciConfigPath) };
}

function evidenceOf(
  streak: Streak,
  before: Changes | null,
  after: Changes,
  ciConfigPath: string,
): ChangeEvidence | undefined {
  if (touchesFailure(after, streak)) return undefined;
  if (after.some(({ path }) => mayBeAsset(path) && before?.some((diff) => diff.path === path))) return undefined;
  if (!couldAffectJob(after, ciConfigPath)) return 'harmless_change';
  if (!before || touchesFailure(before, streak)) return undefined;
  const codeIn = (diffs: readonly FileDiff[]): string[] =>
    diffs.flatMap((diff) => (couldAffectJob([diff], ciConfigPath) ? diff.path : []));
  const [breaking, mending] = [codeIn(before), codeIn(after)];
  // A package, a tool, the CI configuration or a shared file can affect any test, and a fix mostly goes where the fault came in.
  const isPlainCode = (path: string): boolean =>
    ['source', 'test'].includes(kindOf(path, ciConfigPath)) && !SHARED.test(path);
  return [...breaking, ...mending].every(isPlainCode) && !mending.some((path) => breaking.includes(path))
    ? 'unrelated_change'
    : undefined;
}

/** A test's runs as a branch's timeline has them: its failures, and the passes of the jobs that it has failed. */
export function runsOnTimeline(
  { branch: { ref }, pipelines, streaks }: Timeline,
  { projectId, testId }: { projectId: number; testId: Redacted },
  changesOf: (streak: Streak) => StreakEvidence,
): TestRun[] {
  const runs: TestRun[] = [];
  const jobs = new Map<string, string>();
  for (const streak of streaks) {
    for (const seen of streak.occurrences) {
      const { pipeline, attempt, failure } = seen;
      if (failure.test?.id !== testId || attempt.projectId !== projectId) continue;
      const { id: jobId, pipelineId, name } = attempt.job;
      const job = withoutShard(name);
      jobs.set(seen.job, job);
      const { across, acrossEarlier } = changesOf(streak);
      const ofChanges = pipeline.sha === latestOf(streak).pipeline.sha ? across : acrossEarlier;
      const evidence = streak.fix?.pipeline.sha === pipeline.sha ? 'same_commit' : ofChanges;
      runs.push({
        ...{ pipelineId, job, ref, mergeRequest: null, at: pipeline.createdAt },
        passed: streak.fix?.pipeline === pipeline,
        failure: {
          jobId,
          error: errorOf(seen),
          evidence: (mayBeFlake(streak) && evidence) || null,
          repeated: timesFailed(streak) > 1,
        },
      });
    }
  }
  for (const [key, job] of jobs) {
    for (const pipeline of pipelines.filter((each) => passedAt(each, key) !== undefined)) {
      const pipelineId = pipelineOfJob(pipeline, key)?.pipelineId ?? pipeline.id;
      runs.push({ pipelineId, job, ref, mergeRequest: null, at: pipeline.createdAt, passed: true, failure: null });
    }
  }
  return runs;
}

export function storedErrorOf({ origin, reason, log }: IngestedFailure): TestError {
  return { text: reason, inReport: origin === 'report', logged: log?.testReason ?? log?.ownReason };
}

function errorOf({ failure, attempt }: Occurrence): TestError {
  const { origin, reason } = wordingOf(failure, attempt.job.name, undefined);
  const { logged } = failure;
  return { text: reason, inReport: origin === 'report', logged: clusteredMessage(logged) ?? logged?.reason };
}
