import type { ProjectReader } from '../../gitlab/project-reader.js';
import type { LogReader } from '../../history/log-reader.js';
import { newestAttempts } from '../../history/records/attempt-results.js';
import type { Job, Pipeline } from '../../model/pipeline.js';
import type { Finding } from '../analysis.js';
import { outcomeOf, shardsOf } from '../judge/job-outcome.js';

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
