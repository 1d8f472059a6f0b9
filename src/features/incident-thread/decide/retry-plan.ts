import { buildsOrTests } from '../../../diagnosis/judge/job-outcome.js';
import { ANY_ENVIRONMENT } from '../../../model/environment.js';
import type { Job, JobRef, Project } from '../../../model/pipeline.js';

/** A job that would run. */
export interface JobToRun {
  project: Project;
  job: Job;
  /** `ANY_ENVIRONMENT` if it may have one that GitLab does not name. */
  environment: string | null;
}

/** What retrying one job would set off. */
export interface RetryPlan extends JobToRun {
  /** The jobs that may start once it passes, in its own pipeline and in those that triggered it. */
  starts: JobToRun[];
  /** One of those pipelines is for an older commit than another of its branch, or for a tag. */
  superseded: boolean;
  /** The pipeline that triggered one of them was not found, so more may start. */
  upstreamUnknown: boolean;
  /** A further attempt exists, so GitLab would start nothing more. */
  alreadyRetried: boolean;
}

/** Why the bot does not retry a job. The first two apply only when nobody asked. */
export type HoldReason = 'deploys' | 'superseded' | 'upstream_unknown' | 'no_right' | 'rules_unreadable';

export interface CheckedRetry extends RetryPlan {
  /** `because` are the jobs behind it that are the obstacle. Null if it may be retried. */
  held: { reason: HoldReason; because: JobToRun[] } | null;
}

/** A job as a reply names it. Without a name, the reply gives its id. */
export interface NamedJob {
  project: Project;
  id: number;
  name: string | null;
}

/** What a reply says about a retry, beyond how many jobs it had. */
export interface RetryNotes {
  starts: NamedJob[];
  /** Some of them belong to an older commit. */
  superseded: boolean;
  held: { reason: HoldReason; jobs: NamedJob[]; because: NamedJob[] }[];
}

/** Job names do not tell what deploys, so unasked nothing at all may start for an older commit. */
export function checkUnasked(plan: RetryPlan): CheckedRetry {
  const { environment, starts, superseded, upstreamUnknown, alreadyRetried } = plan;
  // The reply may come long after the bot's own retry, and must not deny it.
  if (alreadyRetried) return { ...plan, held: null };
  if (environment && environment !== ANY_ENVIRONMENT) return { ...plan, held: { reason: 'deploys', because: [] } };
  if (superseded) return { ...plan, held: { reason: 'superseded', because: starts } };
  return { ...plan, held: upstreamUnknown ? { reason: 'upstream_unknown', because: [] } : null };
}

/** The jobs to retry, and those that an earlier try may have chosen and that must now be left alone. */
export function jobsOf(retries: CheckedRetry[]): { jobs: JobRef[]; held: JobRef[] } {
  const refOf = ({ project, job }: CheckedRetry): JobRef => ({ projectId: project.id, jobId: job.id });
  return { jobs: retries.filter(({ held }) => !held).map(refOf), held: retries.filter(({ held }) => held).map(refOf) };
}

export function notesOn(retries: CheckedRetry[]): RetryNotes {
  const going = retries.filter(({ held }) => !held);
  const reasons = new Set(retries.flatMap(({ held }) => held?.reason ?? []));
  return {
    starts: named(going.flatMap(({ starts }) => starts)),
    superseded: going.some((plan) => plan.superseded && mayDeploy(plan)),
    held: [...reasons].map((reason) => {
      const same = retries.filter(({ held }) => held?.reason === reason);
      return { reason, jobs: named(same), because: named(same.flatMap(({ held }) => held?.because ?? [])) };
    }),
  };
}

/** Only a warning rests on this, since a name can mislead. */
function mayDeploy({ job, starts, environment }: RetryPlan): boolean {
  return starts.length > 0 || environment !== null || !buildsOrTests(job.name);
}

function named(jobs: JobToRun[]): NamedJob[] {
  return [...new Map(jobs.map(({ project, job: { id, name } }) => [id, { project, id, name }])).values()];
}
