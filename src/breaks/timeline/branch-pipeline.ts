import { type FailedJob, isBlocked, type Job, type Pipeline, type PipelineRef } from '../../model/pipeline.js';
import type { Instant } from '../../model/time.js';
import { withoutShard } from '../../model/variant.js';
import type { Verdict } from '../../model/verdict.js';
import { NO_RUNNER } from '../../model/verdict-kinds.js';
import type { Failure } from '../../pipelines/record.js';
import type { Unreachable } from './unreachable.js';

export interface FailedAttempt extends Pick<FailedJob, 'job' | 'hasLog' | 'retry'> {
  projectId: number;
  /** A further attempt is under way. */
  retrying: boolean;
  verdict: Pick<Verdict, 'category' | 'family' | 'transient' | 'confidence' | 'cluster'>;
  /** What it could not get at, which a change may have asked for. */
  unreachable?: Unreachable[];
  /** The server that answered with an error may be the project's own. */
  ownServer?: true;
  /** A person gave it its category. */
  corrected?: boolean;
  failures: Failure[];
  /** More may have failed than is listed. */
  partial: boolean;
  /** The hashes of the failing tests that are not listed, where a report has them. */
  unlisted?: number[];
  /** Keys of the errors in its log that are not listed. Each may be a failure, or only noise. */
  otherErrors?: string[];
  /** Digests of the lines in which a further failure would show. */
  ending?: number[] | undefined;
  /** Its log says that the suite gave up at a failure, so later tests did not run. */
  stoppedEarly?: boolean;
  /** How many tests each run of a suite got through, by its log. */
  testsRun?: number[];
}

/** All the shards and attempts of a job, of which at least one failed. */
export interface FailedRun {
  attempts: FailedAttempt[];
  /** Every shard has ended. */
  finished: boolean;
  /** From the test report: how many tests ran, and the hashes of those that passed. */
  tests: { ran: number; passed: number[] } | null;
}

/** A pipeline with all that it triggered, by `jobKey`. Stored as JSON, and read anew when the rules change. */
export interface BranchPipeline
  extends Pick<Pipeline, 'id' | 'url' | 'sha' | 'source' | 'status' | 'createdAt' | 'updatedAt'> {
  /** When each job passed. */
  passed: Record<string, Instant>;
  /** The keys of its trigger jobs, which need no runner. */
  triggerJobs?: string[];
  failed: Record<string, FailedRun>;
  /** The pipelines below it, by the `jobKey` of their trigger job. */
  triggered: Record<string, PipelineRef>;
  running: boolean;
  /** Of the rules that read its logs. */
  version: string;
}

export interface Branch {
  projectId: number;
  ref: string;
}

/** Stands in for a job where a pipeline is red and nothing that can be read says why. */
export const WHOLE_PIPELINE = 'pipeline';

/** A job's identity: its project, the trigger jobs that lead to it, and its name without the shard. */
export function jobKey(projectId: number, triggers: readonly string[], name: string): string {
  return [...triggers, `${projectId} ${withoutShard(name)}`].join('\n');
}

/** Apart from every job's key, whose last line starts with a number. */
export function standInKey(triggers: readonly string[], { name, standIn }: Job): string {
  return [...triggers, standIn?.kind === 'status' ? `status ${name}` : 'no jobs'].join('\n');
}

export function hasStandingFailure({ failed }: BranchPipeline): boolean {
  return Object.values(failed).some(({ attempts }) => attempts.some(({ retry }) => retry === null));
}

export function hasStuckJob({ failed }: BranchPipeline): boolean {
  return Object.values(failed).some(({ attempts }) => attempts.some(({ verdict }) => verdict.category === NO_RUNNER));
}

/** Where every pipeline waits at a manual deployment, none ever has the status `success`. */
export function isGreen(pipeline: BranchPipeline): boolean {
  return pipeline.status === 'success' || (isBlocked(pipeline.status) && !hasStandingFailure(pipeline));
}

/** When the job passed. What only stands in for a job is not read where it passes, so there the pipeline tells. */
export function passedAt(pipeline: BranchPipeline, key: string): Instant | undefined {
  if (key in pipeline.passed || key in pipeline.failed) return pipeline.passed[key];
  const last = key.slice(key.lastIndexOf('\n') + 1);
  if (last.startsWith('status ')) return isGreen(pipeline) && !isScheduled(pipeline) ? pipeline.updatedAt : undefined;
  const hasJobs = last === 'no jobs' && (isGreen(pipeline) || last === key || pipelineOfJob(pipeline, key));
  return hasJobs ? pipeline.passed[WHOLE_PIPELINE] : undefined;
}

export function hasRun({ passed, failed }: BranchPipeline, key: string): boolean {
  return key in passed || key in failed;
}

/** The pipeline in which a job of this key ran, if it is not the top one. */
export function pipelineOfJob({ triggered }: BranchPipeline, key: string): PipelineRef | undefined {
  return triggered[key.slice(0, Math.max(0, key.lastIndexOf('\n')))];
}

export function isScheduled({ source }: Pick<Pipeline, 'source'>): boolean {
  return source === 'schedule';
}

/** Pushes come in the order of their ids. Any other pipeline stands with the push of its commit. */
export function inBranchOrder<Each extends Pick<BranchPipeline, 'id' | 'sha' | 'source'>>(pipelines: Each[]): Each[] {
  const pushOf = new Map<string, number>();
  return pipelines
    .toSorted((a, b) => a.id - b.id)
    .map((pipeline) => {
      if (pipeline.source === 'push') pushOf.set(pipeline.sha, pipeline.id);
      return { pipeline, position: pushOf.get(pipeline.sha) ?? pipeline.id };
    })
    .sort((a, b) => a.position - b.position)
    .map(({ pipeline }) => pipeline);
}

/** Where a merge request's failure comes from. */
export const FAILURE_ORIGINS = [
  'own',
  'target_branch',
  'flaky',
  'environment',
  'merge_train',
  'untested_target',
] as const;
export type FailureOrigin = (typeof FAILURE_ORIGINS)[number];
