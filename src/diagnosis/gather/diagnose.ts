import { findCiLinks } from '../../gitlab/ci-links.js';
import { GitLabError } from '../../gitlab/errors.js';
import { Budget, BudgetSpent, ProjectReader } from '../../gitlab/project-reader.js';
import type { Sources } from '../../history/sources.js';
import type { FailedJob, Pipeline, Project } from '../../model/pipeline.js';
import { withoutShard } from '../../model/variant.js';
import type { Finding } from '../analysis.js';
import { isEnvironmental } from '../judge/checks.js';
import { passedOnRetry } from '../judge/rank-findings.js';
import type { PipelineLink } from '../suspects.js';
import { laterRuns } from './later-pass.js';
import { findRegression, linkTo } from './regression-range.js';

/** The most API calls for finding suspects, and for seeing whether the jobs have passed since. */
export const SUSPECT_BUDGET = 150;
const RECOVERY_BUDGET = 50;
const FAILURES_DIAGNOSED = 3;

export interface DiagnosisInquiry {
  failedJobs: FailedJob[];
  /** Whether the project's merge requests and files may be named. */
  mayQuote: (project: Project) => boolean;
  /** Whether to look at what came after the failure. */
  lookAhead: boolean;
}

function readersUnder(budget: Budget, { gitlab }: Sources): (project: Project) => ProjectReader {
  const readers = new Map<number, ProjectReader>();
  return (project) => {
    const reader = readers.get(project.id) ?? new ProjectReader(gitlab, project, budget);
    readers.set(project.id, reader);
    return reader;
  };
}

/** Adds to the leading lasting findings what the branch's past says about them. */
export async function withRegressions(
  sources: Sources,
  findings: Finding[],
  { failedJobs, mayQuote }: DiagnosisInquiry,
): Promise<Finding[]> {
  const readerFor = readersUnder(new Budget(SUSPECT_BUDGET), sources);
  const lasting = findings
    .filter((finding) => finding.detail && !isEnvironmental(finding) && !passedOnRetry(finding))
    .slice(0, FAILURES_DIAGNOSED);
  const result: Finding[] = [];
  for (const finding of findings) {
    const failedJob = failedJobs.find(({ job }) => job.id === finding.jobs[0]?.id);
    const known = finding.regression !== undefined && !finding.regression?.missing.includes('unavailable');
    if (known || !lasting.includes(finding) || !failedJob?.hasLog || !mayQuote(failedJob.project)) {
      result.push(finding);
      continue;
    }
    const reader = readerFor(failedJob.project);
    const readerOf = async ({ projectId, url }: Pipeline): Promise<ProjectReader | null> => {
      const [link] = findCiLinks(url, await sources.scope.addresses());
      if (projectId === reader.project.id || (projectId === null && !link)) return reader;
      const project = await sources.scope.locate({ id: projectId, path: link?.projectPath ?? null });
      return typeof project === 'string' ? null : readerFor(project);
    };
    result.push({
      ...finding,
      regression: await findRegression({ reader, readerOf, logs: sources.logs }, finding, failedJob.job),
    });
  }
  return result;
}

/** Adds whether each finding's jobs have passed on the branch since. Where that cannot be told, they have not. */
export async function withLaterPasses(
  sources: Sources,
  findings: Finding[],
  { failedJobs, lookAhead }: DiagnosisInquiry,
): Promise<Finding[]> {
  if (!lookAhead) return findings;
  const readerFor = readersUnder(new Budget(RECOVERY_BUDGET), sources);
  const result: Finding[] = [];
  for (const finding of findings) {
    const failed = failedJobs.filter(
      ({ job, retry }) => retry !== 'passed' && finding.jobs.some(({ id }) => id === job.id),
    );
    const newestPerJob = [
      ...new Map(failed.map((failedJob) => [withoutShard(failedJob.job.name), failedJob])).values(),
    ];
    try {
      const passes: Record<'passed' | 'sameCommit', PipelineLink | null>[] = [];
      for (const { project, job } of newestPerJob) {
        const reader = readerFor(project);
        const { passed, sameCommit } = await laterRuns(reader, job.name, await reader.pipeline(job.pipelineId));
        passes.push({ passed: passed && linkTo(reader, passed), sameCommit: sameCommit && linkTo(reader, sameCommit) });
      }
      const all = (key: 'passed' | 'sameCommit'): PipelineLink | null =>
        (passes.every((each) => each[key]) && passes.at(-1)?.[key]) || null;
      const passedLater = { newest: all('passed'), sameCommit: all('sameCommit') };
      result.push({ ...finding, passedLater: passedLater.newest || passedLater.sameCommit ? passedLater : undefined });
    } catch (error) {
      if (!(error instanceof BudgetSpent || error instanceof GitLabError)) throw error;
      result.push(finding);
    }
  }
  return result;
}
