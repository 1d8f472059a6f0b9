import type { BranchPipeline } from '../../../breaks/timeline/branch-pipeline.js';
import type { Bridge, Job, Pipeline } from '../../../model/pipeline.js';
import type { TestResults } from '../../../model/test-identity.js';
import type { Instant } from '../../../model/time.js';
import { suiteOf } from '../../../pipelines/match-tests.js';

/** GitLab keeps no earlier status of a pipeline, so one that changed later is left to be judged by its jobs. */
export function pipelineAsOf(at: Instant, pipeline: Pipeline): Pipeline {
  if (pipeline.updatedAt <= at) return pipeline;
  return { ...pipeline, status: 'running', updatedAt: at, finishedAt: null, seconds: null };
}

export function pipelinesAsOf(at: Instant, pipelines: Pipeline[]): Pipeline[] {
  return pipelines.filter(({ createdAt }) => createdAt <= at).map((pipeline) => pipelineAsOf(at, pipeline));
}

function changedAfter(at: Instant, { createdAt, startedAt, finishedAt }: Job): boolean {
  return [createdAt, startedAt, finishedAt].some((instant) => instant !== null && instant > at);
}

export function jobsAsOf<Each extends Job>(at: Instant, jobs: Each[]): Each[] {
  return jobs
    .filter(({ createdAt }) => (createdAt ?? 0) <= at)
    .map((job) => {
      if (!changedAfter(at, job)) return job;
      const startedAt = job.startedAt !== null && job.startedAt <= at ? job.startedAt : null;
      const status = startedAt === null ? 'created' : 'running';
      return { ...job, status, startedAt, finishedAt: null, seconds: null, failureReason: null, artifacts: {} };
    });
}

export function bridgesAsOf(at: Instant, bridges: Bridge[]): Bridge[] {
  return jobsAsOf(at, bridges).map((bridge) => {
    if (!bridge.downstream || bridge.finishedAt !== null) return bridge;
    return { ...bridge, downstream: bridge.status === 'created' ? null : { ...bridge.downstream, status: 'running' } };
  });
}

/** A report holds the newest attempts only, so a suite that a later job had a part in is left out whole. */
export function reportAsOf(at: Instant, report: Map<string, TestResults>, jobs: Job[]): Map<string, TestResults> {
  const later = new Set(jobs.filter((job) => changedAfter(at, job)).map(({ name }) => suiteOf(name, report)));
  return new Map([...report].filter(([, suite]) => !later.has(suite)));
}

/** From when all that is known of the pipeline was so. Those that it triggered may outlast it. */
export function settledAt({ running, updatedAt, passed, failed }: BranchPipeline): Instant {
  if (running) return Number.POSITIVE_INFINITY;
  const failures = Object.values(failed).flatMap(({ attempts }) => attempts.map(({ job }) => job.finishedAt ?? 0));
  return Math.max(updatedAt, ...Object.values(passed), ...failures);
}

/** When the last of its jobs that a retry cured passed. Null if there is none. */
export function curedAt({ passed, failed }: BranchPipeline): Instant | null {
  const passes = Object.keys(failed).flatMap((job) => passed[job] ?? []);
  return passes.length > 0 ? Math.max(...passes) : null;
}
