import { GitLabError } from '../../gitlab/errors.js';
import type { VisitedPipeline } from '../../gitlab/pipeline-walk.js';
import { PipelineWalk } from '../../gitlab/pipeline-walk.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import { groupedBy } from '../../model/grouped.js';
import type { FailedJob, Gap, Job, Pipeline, Project } from '../../model/pipeline.js';
import { isFinished, newestAttempts } from '../../model/pipeline.js';
import type { Redacted } from '../../model/redacted.js';
import { readPipeline } from '../../pipelines/read-pipeline.js';
import { type Attempt, type PipelineRecord, passedTestsOf } from '../../pipelines/record.js';
import type { BranchPipeline, FailedAttempt } from '../timeline/branch-pipeline.js';
import {
  hasStandingFailure,
  isGreen,
  isScheduled,
  jobKey,
  standInKey,
  WHOLE_PIPELINE,
} from '../timeline/branch-pipeline.js';
import { lastingFailures } from '../timeline/failed-attempt.js';
import { streaksIn, type Timeline } from '../timeline/streaks.js';
import { mayBeOwnServer, unreachableIn } from '../timeline/unreachable.js';
import type { BreakSources } from './sources.js';
import { corrector, watchedProject } from './sources.js';

export interface PipelineReading {
  pipeline: BranchPipeline;
  /** GitLab failed to send a part of it, or it changed while it was read. */
  incomplete: boolean;
}

/** How every job of a pipeline, and of those that it triggered, has fared. */
export async function readBranchPipeline(
  sources: BreakSources,
  reader: GitLabReader,
  project: Project,
  listed: Pipeline,
  { everyStatus, forkOf }: { everyStatus?: boolean; forkOf?: Project } = {},
): Promise<PipelineReading> {
  const { id, sha, source, status, createdAt, updatedAt } = listed;
  const walk = new PipelineWalk(reader, sources.scope, { now: sources.now, listed: [listed], everyStatus });
  await walk.follow([{ kind: 'pipeline', projectPath: project.path, id }]);
  const hasGap = (kind: Gap['kind']): boolean => walk.gaps.some((gap) => gap.kind === kind);
  if (hasGap('unavailable')) throw new GitLabError(`GitLab failed to send the jobs of pipeline ${id}.`, null);

  const pipeline: BranchPipeline = {
    ...{ id, sha, source, status, createdAt, updatedAt },
    url: listed.url || `${project.url}/-/pipelines/${id}`,
    passed: {},
    failed: {},
    triggered: {},
    running: hasGap('still_running') || !isFinished(status),
    version: sources.version,
  };
  let incomplete = hasGap('still_running') && status === 'failed';
  for (const visited of walk.visited) {
    const failedJobs = walk.failedJobs.filter(({ job }) => job.pipelineId === visited.pipelineId);
    const record = await readPipeline(sources, reader, { ...visited, failedJobs }, 'failures');
    incomplete ||= record.attempts.some(({ failed }) => failed?.log === 'unavailable');
    addJobs(pipeline, visited, record, visited.project.id === project.id ? forkOf?.id : undefined);
  }
  addWholePipeline(
    pipeline,
    project,
    listed,
    walk.visited.some(({ jobs, bridges }) => [...jobs, ...bridges].some(({ standIn }) => !standIn)),
  );
  return { pipeline, incomplete };
}

/** A merge request's pipeline may have run in a fork. Its jobs then count as those of the target's project. */
export async function readRequestPipeline(
  sources: BreakSources,
  reader: GitLabReader,
  project: Project,
  listed: Pipeline,
): Promise<PipelineReading> {
  const ranIn = await watchedProject(sources, listed.projectId ?? project.id);
  return readBranchPipeline(sources, reader, ranIn ?? project, listed, { forkOf: project });
}

/** For failed jobs that are on no branch's timeline: each pipeline's, from their logs alone, as a timeline of its own. */
export async function timelinesOfJobs(
  sources: BreakSources,
  reader: GitLabReader,
  all: FailedJob[],
): Promise<Timeline[]> {
  const timelines: Timeline[] = [];
  for (const [id, failedJobs] of groupedBy(all, ({ job }) => job.pipelineId)) {
    const [{ project, job }] = failedJobs;
    const at = job.finishedAt ?? sources.now();
    const jobs = failedJobs.map((each) => each.job);
    const visited = { project, pipelineId: id, linked: { project, pipelineId: id }, triggers: [], jobs, bridges: [] };
    const pipeline: BranchPipeline = {
      ...{ id, sha: '', source: null, status: 'failed', createdAt: at, updatedAt: at },
      ...{ url: `${project.url}/-/pipelines/${id}`, passed: {}, failed: {}, triggered: {} },
      ...{ running: false, version: sources.version },
    };
    addJobs(pipeline, visited, await readPipeline(sources, reader, { ...visited, failedJobs }, 'logs'));
    const pipelines = [(await corrector(sources))(pipeline)];
    timelines.push({
      branch: { projectId: project.id, ref: `pipeline ${id}` },
      pipelines,
      streaks: streaksIn(pipelines),
    });
  }
  return timelines;
}

function addJobs(
  pipeline: BranchPipeline,
  { project, pipelineId, triggers, jobs, bridges }: VisitedPipeline,
  record: PipelineRecord,
  keyedAs = project.id,
): void {
  const keyOf = (job: Job): string => (job.standIn ? standInKey(triggers, job) : jobKey(keyedAs, triggers, job.name));
  if (triggers.length > 0) pipeline.triggered[triggers.join('\n')] = { projectId: project.id, pipelineId };
  // A trigger job has done its own part once its pipeline exists.
  const triggerJobs = bridges.map((bridge) =>
    bridge.downstream ? { ...bridge, status: 'success', finishedAt: bridge.createdAt } : bridge,
  );

  if (bridges.length > 0) pipeline.triggerJobs = [...(pipeline.triggerJobs ?? []), ...bridges.map(keyOf)];

  const attemptsByKey = groupedBy(record.attempts, ({ job }) => keyOf(job));
  for (const [key, shards] of groupedBy(newestAttempts([...jobs, ...triggerJobs]), keyOf)) {
    if (shards.every(({ status }) => status === 'success'))
      pipeline.passed[key] = Math.max(...shards.map(({ finishedAt }) => finishedAt ?? pipeline.updatedAt));
    const attempts: Attempt[] = attemptsByKey.get(key) ?? [];
    const failed = attempts.flatMap((attempt) => failedAttemptOf(project, attempt, shards) ?? []);
    if (failed.length === 0) continue;
    const standing = attempts.filter((attempt) => !attempt.failed?.retry);
    const passed = key in pipeline.passed ? null : passedTestsOf(standing);
    const failedTests = standing.flatMap(({ failures }) => failures.filter(({ test }) => test?.inReport));
    pipeline.failed[key] = {
      attempts: failed,
      finished: shards.every(({ status }) => status === 'success' || status === 'failed'),
      tests: passed && { ran: passed.length + failedTests.length, passed: Array.from(passed) },
    };
  }
}

function failedAttemptOf(project: Project, attempt: Attempt, newest: Job[]): FailedAttempt | null {
  const { job, failed } = attempt;
  if (!failed) return null;
  const { hasLog, retry, verdict } = failed;
  const { category, family, transient, confidence, cluster, stoppedEarly, testsRun } = verdict;
  const unreachable = unreachableIn(verdict, job);
  const isRetry = ({ id, name, status }: Job): boolean => name === job.name && id > job.id && status !== 'canceled';
  return {
    ...{ job, hasLog, retry, projectId: project.id, retrying: retry === null && newest.some(isRetry) },
    verdict: { category, family, transient, confidence, cluster },
    ...(unreachable.length > 0 && { unreachable }),
    ...(mayBeOwnServer(verdict) && { ownServer: true }),
    ...lastingFailures(attempt, verdict),
    ending: attempt.ending,
    stoppedEarly,
    testsRun,
  };
}

/** It fails as a whole if no job can be found to have failed it, and that ends when another has jobs and no such trouble. */
function addWholePipeline(pipeline: BranchPipeline, project: Project, listed: Pipeline, hasJobs: boolean): void {
  const explained = hasStandingFailure(pipeline);
  if (pipeline.status !== 'failed' || explained) {
    if (hasJobs && (explained || isGreen(pipeline)) && !isScheduled(pipeline))
      pipeline.passed[WHOLE_PIPELINE] = pipeline.updatedAt;
    return;
  }
  const job = { ...NO_JOB, pipelineId: pipeline.id, ref: listed.ref, finishedAt: pipeline.updatedAt };
  const failure = {
    signature: WHOLE_PIPELINE,
    test: null,
    error: WHOLE_PIPELINE,
    line: null,
    file: null,
    leading: true,
  };
  const verdict = {
    category: WHOLE_PIPELINE,
    family: 'config',
    transient: false,
    confidence: 'high',
    cluster: null,
  } as const;
  const attempt = {
    job,
    hasLog: false,
    projectId: project.id,
    retry: null,
    retrying: false,
    verdict,
    failures: [failure],
    partial: false,
  };
  pipeline.failed[WHOLE_PIPELINE] = { attempts: [attempt], finished: true, tests: null };
}

const NO_JOB: Omit<Job, 'pipelineId' | 'ref' | 'finishedAt'> = {
  ...{ id: 0, name: '' as Redacted, status: 'failed', allowFailure: false, failureReason: null, erased: false },
  ...{ stage: null, runner: null, createdAt: null, startedAt: null, seconds: null, artifacts: {} },
};
