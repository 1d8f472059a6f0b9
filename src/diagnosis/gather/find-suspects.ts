import { GitLabError, isUnavailable } from '../../gitlab/errors.js';
import { BudgetSpent, type ProjectReader } from '../../gitlab/project-reader.js';
import type { LogReader } from '../../history/log-reader.js';
import { suiteOf } from '../../history/records/attempt-results.js';
import { type Job, mergeRequestOfRef, type Pipeline } from '../../model/pipeline.js';
import type { FailedTest } from '../../model/test-identity.js';
import type { Finding } from '../analysis.js';
import { shardsOf, shipsSomething } from '../judge/job-outcome.js';
import { ALONE, type Clues, scoreOf, tiesOf } from '../judge/ties.js';
import { type MissingData, NO_REVIEW, type PipelineLink, type Regression } from '../suspects.js';
import { changesBetween } from './changes.js';
import { findRange } from './regression-range.js';
import { type ReviewInquiry, reviewOf } from './review.js';

const SUSPECTS = 3;
const TIES_KEPT = 3;
const TESTS_USED = 20;

export interface RegressionSources {
  reader: ProjectReader;
  readerOf: ReviewInquiry['readerOf'];
  logs: LogReader;
}

export function linkTo({ project }: ProjectReader, { id, url }: Pipeline): PipelineLink {
  return { id, url: url || `${project.url}/-/pipelines/${id}` };
}

/** Goes back from a failed job to the changes that may have broken it. Null for a pipeline that is on no branch. */
export async function findRegression(
  sources: RegressionSources,
  finding: Finding,
  job: Job,
): Promise<Regression | null> {
  const regression: Regression = {
    lastPass: null,
    firstFailure: null,
    unchanged: false,
    ships: shipsSomething(job),
    suspects: [],
    missing: [],
  };
  const missing = new Set<MissingData>();
  try {
    const failing = await sources.reader.pipeline(job.pipelineId);
    if (failing.tag || mergeRequestOfRef(failing.ref)) return null;
    await fillIn(regression, missing, sources, finding, job, failing);
  } catch (error) {
    if (!(error instanceof BudgetSpent) && (!(error instanceof GitLabError) || error.status === 401)) throw error;
    missing.add(
      error instanceof BudgetSpent
        ? 'budget'
        : isUnavailable(error)
          ? 'unavailable'
          : regression.suspects.length > 0
            ? 'review'
            : 'changes',
    );
  }
  // Without a last pass, it goes without saying that the changes since are not all known.
  if (missing.has('no_pass')) missing.delete('changes');
  return { ...regression, missing: [...missing].sort() };
}

/** Writes each thing as it is learnt, so that what was found survives a call that fails. */
async function fillIn(
  regression: Regression,
  missing: Set<MissingData>,
  sources: RegressionSources,
  finding: Finding,
  job: Job,
  failing: Pipeline,
): Promise<void> {
  const { reader, readerOf, logs } = sources;
  const { lastPass, firstFailure, start } = await findRange(reader, logs, finding, job.name, failing);
  regression.lastPass = lastPass && linkTo(reader, lastPass);
  regression.firstFailure = linkTo(reader, firstFailure);
  regression.unchanged = lastPass?.sha === firstFailure.sha;
  if (!lastPass) missing.add('no_pass');
  if (!start || start.sha === firstFailure.sha) return;

  const tests = await failedTests(reader, finding, job);
  const clues: Clues = {
    family: finding.family,
    files: [...(finding.detail?.clues?.files ?? []), ...tests.flatMap(({ file }) => file ?? [])],
    tests: [...(finding.detail?.clues?.tests ?? []), ...tests.map(({ id }) => id)],
    ciConfigPath: reader.project.ciConfigPath,
  };
  const changes = await changesBetween(reader, failing.ref, start.sha, firstFailure.sha, (files) =>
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
        fromFork: landed.request?.fromFork ?? false,
        ties: [...ties.slice(0, TIES_KEPT), ...(alone ? [ALONE] : [])],
        review: NO_REVIEW,
      };
      return { landed, suspect, isTied: ties.length > 0 };
    });
  regression.suspects = ranked.map(({ suspect }) => suspect);

  const inquiry = {
    reader,
    readerOf,
    branch: failing.ref,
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
