import {
  type Bridge,
  type CiLink,
  type FailedJob,
  failedJobsOf,
  type Gap,
  isActive,
  type Job,
  type PipelineRef,
  type Project,
} from '../model/pipeline.js';
import type { Ci } from './ci.js';
import { findCiLinks } from './ci-links.js';
import { GitLabError, isUnavailable, unlessDenied } from './errors.js';
import type { Scope } from './scope.js';

// Together these bound the calls that one incident can cause.
export const MAX_PIPELINES = 50;
const MAX_JOB_LINKS = 100;
const MAX_FAILED_JOBS = 1000;

/** Which projects a walk may enter. */
export type Reach = Pick<Scope, 'locate' | 'addresses'>;

export type CiReads = Pick<Ci, 'jobs' | 'bridges' | 'pipeline' | 'job'>;

/** How a walk came to a pipeline: from which linked one, and through which trigger jobs. */
interface Route {
  linked: { project: Project; pipelineId: number };
  triggers: string[];
}

export interface VisitedPipeline extends Route {
  project: Project;
  pipelineId: number;
  jobs: Job[];
  /** Those that may not fail. */
  bridges: Bridge[];
}

/** Follows links to failed jobs, through trigger jobs, noting what it could not read instead of failing. */
export class PipelineWalk {
  readonly visited: VisitedPipeline[] = [];
  readonly #failedJobs = new Map<number, FailedJob>();
  readonly #gaps = new Map<string, Gap>();
  readonly #listings = new Map<number, { ref: PipelineRef; jobs: Promise<Job[]> }>();
  readonly #entered = new Set<string>();
  readonly #seenJobs = new Set<number>();
  #jobLinksRead = 0;

  constructor(
    private readonly ci: CiReads,
    private readonly scope: Reach,
    private readonly maxPipelines = MAX_PIPELINES,
  ) {}

  get failedJobs(): FailedJob[] {
    return [...this.#failedJobs.values()].sort((a, b) => a.job.id - b.job.id);
  }

  /** In an order that does not depend on which answer came first. */
  get gaps(): Gap[] {
    return [...this.#gaps].sort(([a], [b]) => a.localeCompare(b)).map(([, gap]) => gap);
  }

  get pipelines(): PipelineRef[] {
    return [...this.#listings.values()].map((listing) => listing.ref);
  }

  async follow(links: CiLink[]): Promise<void> {
    // Pipelines first, since they usually hold the jobs that are linked beside them.
    for (const link of links.filter(({ kind }) => kind === 'pipeline')) {
      await this.#within({ path: link.projectPath }, (project) => this.#enterPipeline(project, link.id));
    }
    for (const link of links.filter(({ kind }) => kind === 'job')) {
      await this.#within({ path: link.projectPath }, (project) => this.#enterJob(project, link.id));
    }
  }

  async #within(
    where: { path: string | null; id?: number | null },
    read: (project: Project) => Promise<void>,
  ): Promise<void> {
    const name = where.path ?? String(where.id);
    try {
      const project = await this.scope.locate(where);
      if (typeof project === 'string') this.#note({ kind: project, project: name });
      else await read(project);
    } catch (error) {
      if (!(error instanceof GitLabError) || error.status === 401) throw error;
      this.#note({ kind: isUnavailable(error) ? 'unavailable' : 'forbidden', project: name });
    }
  }

  async #enterPipeline(
    project: Project,
    pipelineId: number,
    route: Route = { linked: { project, pipelineId }, triggers: [] },
  ): Promise<void> {
    const ref = { projectId: project.id, pipelineId };
    const key = `${project.id} ${pipelineId}`;
    if (this.#entered.has(key)) return;
    if (this.#entered.size >= this.maxPipelines) return this.#note({ kind: 'too_many' });
    this.#entered.add(key);

    const [jobs, bridges] = await Promise.all([this.#jobsOf(ref), unlessDenied(this.ci.bridges(ref))]);
    this.#collect(project, jobs, true);
    const critical = (bridges ?? []).filter((bridge) => !bridge.allowFailure);
    const leadNowhere = critical.filter((bridge) => !bridge.downstream);
    this.#collect(project, leadNowhere, false);
    for (const bridge of bridges ?? []) this.#seenJobs.add(bridge.id);
    this.visited.push({ ...route, project, pipelineId, jobs, bridges: critical });
    for (const bridge of critical)
      await this.#enterDownstream(project, bridge, { ...route, triggers: [...route.triggers, bridge.name] });

    const message = jobs.length === 0 && !bridges?.length ? (await this.ci.pipeline(ref)).configError : null;
    if (message) this.#note({ kind: 'invalid_config', project: project.path, message });
  }

  async #enterDownstream(parent: Project, { downstream }: Bridge, route: Route): Promise<void> {
    if (!downstream) return;
    const [link] = findCiLinks(downstream.url ?? '', await this.scope.addresses());
    const isChild = downstream.projectId === parent.id || (downstream.projectId === null && !link);
    const where = isChild ? parent : { path: link?.projectPath ?? null, id: downstream.projectId };
    // A pipeline that passed may hold retried failures, but one that cannot be read is not worth a remark.
    if (downstream.status === 'success' && typeof (await this.scope.locate(where)) === 'string') return;
    await this.#within(where, (project) => this.#enterPipeline(project, downstream.id, route));
  }

  /** A link to a job stands for all of that job's attempts. */
  async #enterJob(project: Project, jobId: number): Promise<void> {
    if (this.#seenJobs.has(jobId)) return;
    if (++this.#jobLinksRead > MAX_JOB_LINKS) return this.#note({ kind: 'too_many' });
    const job = await this.ci.job(project.id, jobId);
    const siblings = await unlessDenied(this.#jobsOf({ projectId: project.id, pipelineId: job.pipelineId }));
    const otherAttempts = (siblings ?? []).filter((other) => other.name === job.name && other.id !== job.id);
    this.#collect(project, [job, ...otherAttempts], true);
  }

  #jobsOf(ref: PipelineRef): Promise<Job[]> {
    const known = this.#listings.get(ref.pipelineId);
    const listing = known?.ref.projectId === ref.projectId ? known : { ref, jobs: this.ci.jobs(ref) };
    this.#listings.set(ref.pipelineId, listing);
    return listing.jobs;
  }

  #collect(project: Project, jobs: Job[], hasLog: boolean): void {
    for (const job of jobs) this.#seenJobs.add(job.id);
    if (jobs.some((job) => isActive(job.status) && !job.allowFailure)) this.#note({ kind: 'still_running' });

    for (const failed of failedJobsOf(project, jobs, hasLog).filter(({ job }) => !job.allowFailure)) {
      if (this.#failedJobs.size >= MAX_FAILED_JOBS) {
        this.#note({ kind: 'too_many' });
        return;
      }
      this.#failedJobs.set(failed.job.id, failed);
    }
  }

  #note(gap: Gap): void {
    this.#gaps.set(JSON.stringify(gap).toLowerCase(), gap);
  }
}
