import { readFlakyTest, readTestRuns } from '../../breaks/gather/test-runs.js';
import { MOST_FLAKY_TOGETHER } from '../../breaks/timeline/flakes.js';
import { FAILURES_OF_A_BREAK, FLAKY_FOR, flakinessOf } from '../../history/records/flakiness.js';
import { UsageError } from '../../model/errors.js';
import { groupedBy } from '../../model/grouped.js';
import type { Redacted } from '../../model/redacted.js';
import { matchesFailure, type QuarantineEntry } from '../../quarantine/entry.js';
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
const REASONS = ['too_many', 'broken', 'no_error', 'namesakes', 'not_flaky', 'no_report', 'not_test'] as const;
type Reason = (typeof REASONS)[number];

export interface FoundEntries {
  entries: QuarantineEntry[];
  /** Null if no failure was left out. */
  reason: Reason | null;
}

/** The terms of a test's entry, given its own issue and its team if it has them. */
export type TermsFor = (known: { issue: string | undefined; owner: string | null | undefined }) => Promise<Terms>;

/** An entry for each error with which a flaky test failed in these jobs of the file's project. */
export async function findEntries(
  context: Context,
  file: ListFile,
  jobs: FailedJobOfIssue[],
  termsFor: TermsFor,
): Promise<FoundEntries> {
  const entries: QuarantineEntry[] = [];
  const reasons: Reason[] = [];
  let lacksReport: Reason | null = null;
  for (const job of jobs.slice(0, MOST_JOBS)) {
    const reports = await reportsOf(context, file.project, job.id);
    const all = reports.flatMap(({ failures }) => failures);
    const failures = all.filter(({ test }) => !job.onlyThose || job.tests.some((each) => each === test));
    const tests = new Set(all.map(({ test }) => test)).size;
    if (failures.length === 0) {
      const [test] = job.tests;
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
  return job.blamed ? 'broken' : null;
}
