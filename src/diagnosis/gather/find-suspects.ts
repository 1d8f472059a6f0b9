import { GitLabError, isUnavailable } from '../../gitlab/errors.js';
import { BudgetSpent, type ProjectReader } from '../../gitlab/project-reader.js';
import type { LogReader } from '../../history/log-reader.js';
import { suiteOf } from '../../history/records/attempt-results.js';
import type { Reverted } from '../../model/change.js';
import type { Job } from '../../model/pipeline.js';
import type { FailedTest } from '../../model/test-identity.js';
import type { Instant } from '../../model/time.js';
import type { Finding } from '../analysis.js';
import { shardsOf } from '../judge/job-outcome.js';
import { ALONE, type Clues, scoreOf, tiesOf } from '../judge/ties.js';
import { type MissingData, NO_REVIEW, type Regression } from '../suspects.js';
import { changesBetween } from './changes.js';
import { type ReviewInquiry, reviewOf } from './review.js';

const SUSPECTS = 3;
const TIES_KEPT = 3;
const TESTS_USED = 20;

export interface SuspectSources {
  reader: ProjectReader;
  readerOf: ReviewInquiry['readerOf'];
  logs: LogReader;
}

/** The commits between a failure's last pass and its first appearance. */
export interface Range {
  branch: string;
  from: string;
  to: string;
  /** A retry or a second pipeline failed the same way. */
  confirmed?: boolean;
  /** What the change that fixed the break reverts. */
  reverted?: Reverted;
  /** The job has other failures too, so only these tests and the finding's detail are evidence, not its whole log. */
  onlyTests?: string[];
  /** Nothing that happened after this time is used. */
  before?: Instant;
}

export type FoundSuspects = Pick<Regression, 'suspects'> & { missing: Set<MissingData> };

/** The changes in the range that may have caused the failure. What was found survives a call that fails. */
export async function findSuspects(
  sources: SuspectSources,
  range: Range,
  finding: Finding,
  job: Job,
): Promise<FoundSuspects> {
  const found: FoundSuspects = { suspects: [], missing: new Set() };
  await fillIn(found, sources, range, finding, job).catch((error) =>
    found.missing.add(missingAfter(error, found.suspects.length > 0 ? 'review' : 'changes')),
  );
  return found;
}

export function missingAfter(error: unknown, denied: MissingData): MissingData {
  if (error instanceof BudgetSpent) return 'budget';
  if (!(error instanceof GitLabError) || error.status === 401) throw error;
  return isUnavailable(error) ? 'unavailable' : denied;
}

async function fillIn(
  found: FoundSuspects,
  { reader, readerOf }: SuspectSources,
  range: Range,
  finding: Finding,
  job: Job,
): Promise<void> {
  const { missing } = found;

  const tests = await failedTests(reader, finding, job);
  const clues: Clues = {
    family: finding.family,
    files: [...(finding.detail?.clues?.files ?? []), ...tests.flatMap(({ file }) => file ?? [])],
    tests: [...(finding.detail?.clues?.tests ?? []), ...tests.map(({ id }) => id)],
    ciConfigPath: reader.project.ciConfigPath,
  };
  const changes = await changesBetween(reader, range.branch, range.from, range.to, (files) =>
    scoreOf(tiesOf(files, clues)),
  );
  if (!changes.complete) missing.add('changes');
  const alone = changes.all && changes.landed.length === 1;
  const ranked = changes.landed
    .map((landed) => ({ landed, ties: tiesOf(landed.files, clues) }))
    .filter(({ ties }) => ties.length > 0 || alone)
    .reverse()
    .sort((a, b) => scoreOf(b.ties) - scoreOf(a.ties))
    .slice(0, SUSPECTS)
    .map(({ landed, ties }) => {
      const suspect = {
        ...landed.change,
        confidence: ties.length > 0 ? ('medium' as const) : ('low' as const),
        fromFork: landed.request?.fromFork ?? false,
        ties: [...ties.slice(0, TIES_KEPT), ...(alone ? [ALONE] : [])],
        review: NO_REVIEW,
      };
      return { landed, suspect, isTied: ties.length > 0 };
    });
  found.suspects = ranked.map(({ suspect }) => suspect);

  const inquiry = {
    reader,
    readerOf,
    branch: range.branch,
    jobName: job.name,
    testKeys: tests.map(({ key }) => key),
    clues,
  };
  for (const [rank, { landed, suspect, isTied }] of ranked.entries()) {
    // What is missing about a lesser suspect takes nothing from the conclusion about the first.
    if (isTied) suspect.review = await reviewOf({ ...inquiry, missing: rank === 0 ? missing : new Set() }, landed);
  }
}

/** From the test report. It merges a job's shards, so with several failed ones only the tests that this log names count. */
async function failedTests(reader: ProjectReader, finding: Finding, job: Job): Promise<FailedTest[]> {
  if (finding.family !== 'test' && finding.family !== 'unknown') return [];
  const failed = suiteOf(job.name, await reader.testReport(job.pipelineId))?.failed ?? [];
  const ownJobs = new Set(finding.jobs.map(({ name }) => name));
  const otherShardsFailed = shardsOf(job.name, await reader.jobs(job.pipelineId)).some(
    ({ name, status }) => status === 'failed' && !ownJobs.has(name),
  );
  const named = [...(finding.detail?.clues?.files ?? []), ...(finding.detail?.quote?.excerpt ?? [])].join('\n');
  return failed
    .filter(({ file }) => !otherShardsFailed || (file !== null && named.includes(file)))
    .slice(0, TESTS_USED);
}
