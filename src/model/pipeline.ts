import type { Audience, Feature } from './audience.js';
import type { Redacted } from './redacted.js';
import type { Instant } from './time.js';

export interface Project {
  id: number;
  path: string;
  url: string;
  audiences: Record<Feature, Audience>;
  defaultBranch: string | null;
  ciConfigPath: string;
  /** GitLab then refuses to list its pipelines. */
  ciDisabled?: true;
  /** The path of the project that it was forked from, if the token can see that. */
  forkOf?: string;
}

/** The path may also name a file of another project, or a web address. */
export function hasConfigInRepository({ ciConfigPath }: Project): boolean {
  return !/@|:\/\//.test(ciConfigPath);
}

export interface Pipeline {
  id: number;
  projectId: number | null;
  url: string;
  ref: string;
  sha: string;
  status: string;
  source: string | null;
  /** Null where only a listing was read, which does not say. */
  tag: boolean | null;
  createdAt: Instant;
  updatedAt: Instant;
  finishedAt: Instant | null;
  seconds: number | null;
  /** Who started it. */
  username: string | null;
  /** Why GitLab refused the configuration, if it did. */
  configError: Redacted | null;
}

/** It waits for a person to play a job, or for a delayed one. Earlier stages have run, and may have failed. */
export function isBlocked(status: string): boolean {
  return status === 'manual' || status === 'scheduled';
}

export function isFinished(status: string): boolean {
  return ['success', 'failed', 'canceled'].includes(status) || isBlocked(status);
}

/** GitLab adds "dangling" sources, such as security scans, from release to release. So these are the others. */
const SOURCES_OF_A_BRANCH = new Set([
  ...['unknown', 'push', 'web', 'trigger', 'schedule', 'api', 'external', 'pipeline', 'chat'],
  ...['merge_request_event', 'external_pull_request_event'],
]);

/** Whether GitLab lets the pipeline decide the status of its branch. */
export function countsForBranch({ source }: Pick<Pipeline, 'source'>): boolean {
  return source === null || SOURCES_OF_A_BRANCH.has(source);
}

export function pipelineUrl(project: Pick<Project, 'url'>, id: number): string {
  return `${project.url}/-/pipelines/${id}`;
}

export function mergeRequestUrl({ url }: Pick<Project, 'url'>, iid: number): string {
  return `${url}/-/merge_requests/${iid}`;
}

export function jobUrl(project: Pick<Project, 'url'>, { id, standIn }: Job): string {
  return standIn?.url ?? `${project.url}/-/jobs/${id}`;
}

const MODES = { head: 'detached', merge: 'merged_result', train: 'train' } as const;

/** The merge request that a pipeline's ref belongs to, and how it was tested. */
export function mergeRequestOfRef(ref: string): { iid: number; mode: MergeRequestMode } | null {
  const [, iid, kind] = /^refs\/merge-requests\/(\d+)\/(head|merge|train)$/.exec(ref) ?? [];
  return iid ? { iid: Number(iid), mode: MODES[kind as keyof typeof MODES] } : null;
}

export interface Job {
  id: number;
  name: Redacted;
  pipelineId: number;
  status: string;
  allowFailure: boolean;
  failureReason: string | null;
  erased: boolean;
  ref: string | null;
  stage: Redacted | null;
  runner: Redacted | null;
  createdAt: Instant | null;
  startedAt: Instant | null;
  finishedAt: Instant | null;
  seconds: number | null;
  /** Sizes in bytes, by type, such as `junit` and `archive`. */
  artifacts: Record<string, number>;
  /** The tags that its runner must have, if any. */
  tags?: Redacted[];
  /** How long a pending job has waited for a runner. */
  queuedSeconds?: number;
  /**
   * It is no job, but fails its pipeline as one does: an outside tool's commit status, a rejected configuration, or
   * another refusal to run the pipeline. The last two have the pipeline's id, negated.
   */
  standIn?: { kind: 'status' | 'configuration' | 'refusal'; url: string; message: Redacted | null };
}

/** A trigger job. It has no log of its own. */
export interface Bridge extends Job {
  downstream: { id: number; projectId: number | null; url: string | null; status: string } | null;
}

const ACTIVE_STATUSES = new Set(['waiting_for_resource', 'waiting_for_callback', 'preparing', 'pending', 'running']);

export function isActive(status: string): boolean {
  return ACTIVE_STATUSES.has(status);
}

export interface PipelineRef {
  projectId: number;
  pipelineId: number;
}

/** A pipeline or job that some text points at. */
export interface CiLink {
  kind: 'pipeline' | 'job';
  projectPath: string;
  id: number;
}

export type MergeRequestMode = 'detached' | 'merged_result' | 'train';

export const LOG_STATES = [
  'read',
  'none',
  'empty',
  'erased',
  'unreadable',
  'forbidden',
  'unavailable',
  'debug',
] as const;

/** What came of reading a job's log. A trigger job has `none`, and `debug` is one that may not be quoted. */
export type LogState = (typeof LOG_STATES)[number];

/** A failed job as GitLab has it now. */
export interface FailedJob {
  project: Project;
  job: Job;
  hasLog: boolean;
  retry: RetryOutcome;
}

/** The first of a project's features that not every reader may read. `unknown` is while GitLab fails to list members. */
export type Hidden = 'logs' | 'code' | 'mergeRequests' | 'unknown';

/** Something that the analysis would have used and did not get. */
export type Gap =
  | { kind: 'no_link' | 'no_failed_job' | 'still_running' | 'catching_up' | 'too_many' }
  | { kind: 'not_watched' | 'forbidden' | 'unavailable'; project: string }
  | { kind: 'less_visible'; project: string; hidden: Hidden; inInternalNote?: boolean };

/** How a job's newest finished attempt ended, if there is one after the failed one. */
export type RetryOutcome = 'passed' | 'failed' | null;

export interface JobRef {
  projectId: number;
  jobId: number;
}

export function newestAttempts<Each extends { id: number; name: string }>(jobs: Each[]): Each[] {
  return [...new Map(jobs.toSorted((a, b) => a.id - b.id).map((job) => [job.name, job])).values()];
}

/** The failed attempts among a pipeline's jobs, oldest first. */
export function failedJobsOf(project: Project, jobs: Job[], hasLog: boolean): FailedJob[] {
  const finished = jobs.filter(({ status }) => status === 'success' || status === 'failed').sort((a, b) => a.id - b.id);
  const newestByName = new Map(finished.map((job) => [job.name, job]));
  return finished.flatMap((job): FailedJob | [] => {
    const newest = newestByName.get(job.name) ?? job;
    const retry = newest === job ? null : newest.status === 'success' ? 'passed' : 'failed';
    return job.status === 'failed' ? { project, job, hasLog, retry } : [];
  });
}
