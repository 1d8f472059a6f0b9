import type { ProjectReader } from '../../gitlab/project-reader.js';
import type { LogReader } from '../../history/log-reader.js';
import { newestAttempts } from '../../history/records/attempt-results.js';
import type { Job, Pipeline } from '../../model/pipeline.js';
import { mergeRequestOfRef } from '../../model/pipeline.js';
import type { Finding } from '../analysis.js';
import { outcomeOf, shardsOf, shipsSomething } from '../judge/job-outcome.js';
import type { PipelineLink, Regression } from '../suspects.js';
import type { SuspectSources } from './find-suspects.js';
import { findSuspects, missingAfter } from './find-suspects.js';

const PIPELINES_BACK = 30;
const READ_AHEAD = 5;
const LOGS_COMPARED = 12;

export interface RegressionRange {
  lastPass: Pipeline | null;
  firstFailure: Pipeline;
  /** Where the changes begin: the last pass or, for a job that has never run before, the pipeline before it did. */
  start: Pipeline | null;
}

/** The last pipeline of the branch in which the job passed, and the first after it in which it failed this way. */
export async function findRange(
  reader: ProjectReader,
  logs: LogReader,
  finding: Finding,
  jobName: string,
  failing: Pipeline,
): Promise<RegressionRange> {
  const earlier = (await reader.branchPipelines(failing)).filter(({ id }) => id < failing.id).slice(0, PIPELINES_BACK);
  const failures: { pipeline: Pipeline; jobs: Job[] }[] = [];
  let lastPass: Pipeline | null = null;
  for (const [index, pipeline] of earlier.entries()) {
    // The pass is usually the very first. After that, several are read at a time.
    if (index % READ_AHEAD === 1)
      await Promise.all(earlier.slice(index, index + READ_AHEAD).map(({ id }) => reader.jobs(id)));
    const jobs = await reader.jobs(pipeline.id);
    const outcome = outcomeOf(jobName, jobs);
    if (outcome === 'failed')
      failures.unshift({
        pipeline,
        jobs: newestAttempts(shardsOf(jobName, jobs)).filter(({ status }) => status === 'failed'),
      });
    if (outcome !== 'passed') continue;
    lastPass = pipeline;
    break;
  }

  let firstFailure = failing;
  for (const { pipeline, job } of failures
    .flatMap(({ pipeline, jobs }) => jobs.map((job) => ({ pipeline, job })))
    .slice(0, LOGS_COMPARED)) {
    reader.budget.spend();
    const { verdict } = await logs.read({ project: reader.project, job, hasLog: true });
    if (verdict.category !== finding.category || verdict.cluster !== (finding.cluster ?? null)) continue;
    firstFailure = pipeline;
    break;
  }
  const neverRan = failures.every(({ pipeline }) => pipeline.id >= firstFailure.id);
  return {
    lastPass,
    firstFailure,
    start: lastPass ?? (neverRan ? (earlier.find(({ id }) => id < firstFailure.id) ?? null) : null),
  };
}

export function linkTo({ project }: ProjectReader, { id, url }: Pipeline): PipelineLink {
  return { id, url: url || `${project.url}/-/pipelines/${id}` };
}

/** Null for a pipeline that is on no branch. */
export async function findRegression(sources: SuspectSources, finding: Finding, job: Job): Promise<Regression | null> {
  const { reader, logs } = sources;
  const regression: Regression = {
    lastPass: null,
    firstFailure: null,
    unchanged: false,
    ships: shipsSomething(job),
    suspects: [],
    missing: [],
  };
  try {
    const failing = await reader.pipeline(job.pipelineId);
    if (failing.tag || mergeRequestOfRef(failing.ref)) return null;
    const { lastPass, firstFailure, start } = await findRange(reader, logs, finding, job.name, failing);
    const range = start &&
      start.sha !== firstFailure.sha && { branch: failing.ref, from: start.sha, to: firstFailure.sha };
    const { suspects = [], missing = [] } = range ? await findSuspects(sources, range, finding, job) : {};
    return {
      ...regression,
      lastPass: lastPass && linkTo(reader, lastPass),
      firstFailure: linkTo(reader, firstFailure),
      unchanged: lastPass?.sha === firstFailure.sha,
      suspects,
      missing: (lastPass ? [...missing] : ['no_pass', ...missing].filter((what) => what !== 'changes')).sort(),
    };
  } catch (error) {
    return { ...regression, missing: [missingAfter(error, 'changes')] };
  }
}
