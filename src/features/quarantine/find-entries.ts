import { loadTimeline } from '../../breaks/gather/recent-timelines.js';
import { readFlakyTest, readKnownFlake, readTestRuns } from '../../breaks/gather/test-runs.js';
import type { Branch } from '../../breaks/timeline/branch-pipeline.js';
import { MOST_FLAKY_TOGETHER } from '../../breaks/timeline/flakes.js';
import { wasTouchedSince } from '../../diagnosis/gather/known-flakes.js';
import { FAILURES_OF_A_BREAK, FLAKY_FOR, flakinessOf } from '../../history/records/flakiness.js';
import { UsageError } from '../../model/errors.js';
import { groupedBy } from '../../model/grouped.js';
import type { Redacted } from '../../model/redacted.js';
import { matchesFailure, type QuarantineEntry, testsNamed } from '../../quarantine/entry.js';
import { isSameEntry } from '../../quarantine/file.js';
import { entryFor, type Terms } from '../../quarantine/new-entry.js';
import type { Report, ReportedFailure } from '../../quarantine/report.js';
import { saysTooLittle, VARYING_VALUES, withWildcards } from '../../quarantine/same-error.js';
import type { Context } from '../context.js';
import { type FailedJobOfIssue, reportsOf } from './failed-jobs.js';
import type { ListFile } from './list-file.js';
import { failuresInARow } from './standing.js';

const MOST_JOBS = 5;

/** Why a failure gets no entry. Of several, the first is told. */
const REASONS = [
  'no_such_test',
  'several_tests',
  'too_many',
  'broken',
  'no_error',
  'namesakes',
  'not_flaky',
  'no_report',
  'not_test',
] as const;
type Reason = (typeof REASONS)[number];

export interface FoundEntries {
  entries: QuarantineEntry[];
  /** Null if no failure was left out. */
  reason: Reason | null;
}

/** The terms of a test's entry, given its own issue and its team if it has them. */
export type TermsFor = (known: { issue: string | undefined; owner: string | null | undefined }) => Promise<Terms>;

/** An entry for each error with which a flaky test failed in these jobs of the file's project. With a name, only that test's. */
export async function findEntries(
  context: Context,
  file: ListFile,
  jobs: FailedJobOfIssue[],
  name: string | null,
  termsFor: TermsFor,
): Promise<FoundEntries> {
  const read = [];
  for (const job of jobs.slice(0, MOST_JOBS)) {
    const reports = await reportsOf(context, file.project, job.id);
    const all = reports.flatMap(({ failures }) => failures);
    const own = all.filter(({ test }) => !job.onlyThose || job.tests.some((each) => each === test));
    read.push({ job, reports, own, tests: new Set(all.map(({ test }) => test)).size });
  }
  const failed = read.flatMap(({ job, own }) => (own.length > 0 ? own.map(({ test }) => test) : job.tests));
  const named = name === null ? null : testsNamed(name, failed);
  if (named && named.length !== 1) return { entries: [], reason: named.length > 1 ? 'several_tests' : 'no_such_test' };
  const isAskedFor = (test: string): boolean => !named || named.includes(test);

  const entries: QuarantineEntry[] = [];
  const reasons: Reason[] = [];
  let lacksReport: Reason | null = null;
  for (const { job, reports, own, tests } of read) {
    const failures = own.filter(({ test }) => isAskedFor(test));
    if (failures.length === 0) {
      const test = job.tests.find(isAskedFor);
      if (named && !test) continue;
      if (!test) reasons.push('not_test');
      else lacksReport ??= (await doubtAbout(context, file, job, test, job.shownFlaky > 0)) ?? 'no_report';
    } else if (tests > MOST_FLAKY_TOGETHER) reasons.push('too_many');
    else
      for (const failure of failures) {
        const found = await entryOrReason(context, file, { job, reports, failure, tests }, termsFor);
        if (typeof found === 'string') reasons.push(found);
        else if (!entries.some((entry) => isSameEntry(entry, found))) entries.push(found);
      }
  }
  // An older job's report may simply have expired.
  if (lacksReport && entries.length === 0) reasons.push(lacksReport);
  return { entries: joinVarying(entries), reason: REASONS.find((reason) => reasons.includes(reason)) ?? null };
}

/** A test that receives another number each time gets one entry, since none for a single number would fit again. */
function joinVarying(entries: QuarantineEntry[]): QuarantineEntry[] {
  const alike = groupedBy(entries, (entry) =>
    JSON.stringify([entry.test, entry.in, entry.error.replace(/[\d.]+/g, '')]),
  );
  return [...alike.values()].flatMap((group) => {
    const error = group.length >= VARYING_VALUES && withWildcards(group.map((entry) => entry.error));
    return error ? { ...group[0], error } : group;
  });
}

async function entryOrReason(
  context: Context,
  file: ListFile,
  {
    job,
    reports,
    failure,
    tests,
  }: { job: FailedJobOfIssue; reports: Report[]; failure: ReportedFailure; tests: number },
  termsFor: TermsFor,
): Promise<QuarantineEntry | Reason> {
  if (failure.isOfSuite) return 'not_test';
  if (saysTooLittle(failure.error)) return 'no_error';
  const testId = failure.test as Redacted;
  const listed = file.entries.find((entry) => matchesFailure(entry, failure));
  const doubt = await doubtAbout(context, file, job, testId, tests <= job.shownFlaky || Boolean(listed), failure.error);
  if (doubt) return doubt;
  const flaky = await readFlakyTest(context, { projectId: file.project.id, testId });
  const owner = flaky?.isCodeOwner ? `@${flaky.owner}` : flaky?.owner;
  const terms = await termsFor({ issue: flaky?.issues[0]?.issueUrl, owner });
  try {
    const entry = entryFor(failure, reports, terms);
    return listed ? { ...listed, suiteSize: entry.suiteSize, expires: terms.expires } : entry;
  } catch (error) {
    if (error instanceof UsageError) return 'namesakes';
    throw error;
  }
}

/** Null if the test is flaky with the error that it had in this job. */
async function doubtAbout(
  context: Context,
  { project, ref }: ListFile,
  job: FailedJobOfIssue,
  testId: Redacted,
  isShownFlaky: boolean,
  text?: string,
): Promise<Reason | null> {
  const now = context.now();
  const runs = await readTestRuns(context, { projectId: project.id, testId }, now - FLAKY_FOR);
  if (failuresInARow(runs, ref) >= FAILURES_OF_A_BREAK) return 'broken';
  if (isShownFlaky) return null;
  const recorded = runs.find(({ failure }) => failure?.jobId === job.id)?.failure?.error;
  const error = recorded ?? (text === undefined ? undefined : { text: text as Redacted, inReport: true });
  if (!flakinessOf(runs, now, error)) return 'not_flaky';
  if (!job.blamed) return null;
  const isAboutAnother = job.tests.length > 0 && !job.tests.includes(testId);
  return isAboutAnother && (await isUntouchedFlake(context, { projectId: project.id, ref }, job, testId))
    ? null
    : 'broken';
}

/** Whether it failed in this job as a known flake, and nothing that has changed since its last pass touches it. */
async function isUntouchedFlake(
  context: Context,
  branch: Branch,
  job: FailedJobOfIssue,
  testId: Redacted,
): Promise<boolean> {
  const timeline = await loadTimeline(context, branch);
  const streak = timeline.streaks.find(({ occurrences }) =>
    occurrences.some(({ attempt, failure }) => attempt.job.id === job.id && failure.test?.id === testId),
  );
  if (!streak?.lastPass || !(await readKnownFlake(context, streak, [timeline]))) return false;
  return !(await wasTouchedSince(await context.reads.reader(), [timeline], streak, streak.lastPass.sha));
}
