import type { ProjectReader } from '../../gitlab/project-reader.js';
import { mergeRequestOfRef, type Pipeline } from '../../model/pipeline.js';
import { outcomeOf } from '../judge/job-outcome.js';

const PIPELINES_AHEAD = 8;

export interface LaterRuns {
  /** The newest later pipeline that ran the job, if the job passed there. */
  passed: Pipeline | null;
  /** A later pipeline of the same commit in which it passed. */
  sameCommit: Pipeline | null;
}

/** How the job has fared on the branch since. A green pipeline without the job, such as a scheduled one, says nothing. */
export async function laterRuns(reader: ProjectReader, jobName: string, failing: Pipeline): Promise<LaterRuns> {
  const runs: LaterRuns = { passed: null, sameCommit: null };
  if (failing.tag || mergeRequestOfRef(failing.ref)) return runs;
  const later = (await reader.branchPipelines(failing)).filter(({ id }) => id > failing.id);
  const outcomeIn = async ({ id }: Pipeline): Promise<ReturnType<typeof outcomeOf>> =>
    outcomeOf(jobName, await reader.jobs(id));

  // Scheduled pipelines come often and seldom hold the job, so they get a share of their own.
  const ofKind = (scheduled: boolean): Pipeline[] =>
    later.filter(({ source }) => (source === 'schedule') === scheduled).slice(0, PIPELINES_AHEAD);
  for (const pipeline of [...ofKind(false), ...ofKind(true)].sort((a, b) => b.id - a.id)) {
    const outcome = await outcomeIn(pipeline);
    if (outcome === 'passed') runs.passed = pipeline;
    if (outcome) break;
  }
  for (const pipeline of later.filter(({ sha }) => sha === failing.sha).slice(-3)) {
    if ((await outcomeIn(pipeline)) === 'passed') runs.sameCommit = pipeline;
  }
  return runs;
}

/**
 * Whether the branch was green, with these jobs in it, in a pipeline from the id `from` up to the id `before`.
 * Without a job to go by, as after a rejected configuration, a success from the same source will do.
 */
export async function passedBetween(
  reader: ProjectReader,
  failing: Pipeline,
  jobNames: string[],
  from: number,
  before: number,
): Promise<boolean> {
  const green = (await reader.branchPipelines(failing)).filter(
    ({ id, status }) => id >= from && id < before && status === 'success',
  );
  const sameSourceFirst = green.sort(
    (a, b) => Number(b.source === failing.source) - Number(a.source === failing.source),
  );
  for (const { id, source } of sameSourceFirst.slice(0, PIPELINES_AHEAD)) {
    const jobs = jobNames.length > 0 ? await reader.jobs(id) : null;
    if (jobs ? jobNames.every((name) => outcomeOf(name, jobs) === 'passed') : source === failing.source) return true;
  }
  return false;
}
