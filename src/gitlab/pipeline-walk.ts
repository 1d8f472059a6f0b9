import {
  type Bridge,
  type CiLink,
  type FailedJob,
  failedJobsOf,
  type Gap,
  isActive,
  isBlocked,
  type Job,
  newestAttempts,
  type Pipeline,
  type PipelineRef,
  type Project,
} from '../model/pipeline.js';
import type { Clock, Instant } from '../model/time.js';
import type { Ci } from './ci.js';
import { findCiLinks } from './ci-links.js';
import { GitLabError, isUnavailable, unlessDenied } from './errors.js';
import type { Scope } from './scope.js';
import { failingStatuses, standInsFor } from './stand-in-jobs.js';
import { withStuckAsFailed } from './stuck-jobs.js';

// Together these bound the calls that one incident can cause.
export const MAX_PIPELINES = 50;
const MAX_JOB_LINKS = 100;
const MAX_FAILED_JOBS = 1000;

/** Which projects a walk may enter. */
export type Reach = Pick<Scope, 'locate' | 'addresses'>;

export type CiReads = Pick<Ci, 'jobs' | 'bridges' | 'pipeline' | 'job' | 'commitStatuses'>;

interface WalkOptions {
  maxPipelines?: number;
  /** With it, a job that has been stuck for long counts as failed. */
  now?: Clock;
  /** Pipelines whose status is known, which spares a call for each that is not red. */
  listed?: Pipeline[];
  /** Also looks for commit statuses that fail beside a job of the default branch. */
  everyStatus?: boolean | undefined;
  /** These were read before. So if one is not found now it was deleted, and hides nothing. */
  seenBefore?: Pick<CiLink, 'kind' | 'id'>[];
}

/** How a walk came to a pipeline: from which linked one, and through which trigger jobs. */
interface Route {
  linked: { project: Project; pipelineId: number };
  triggers: string[];
  /** When the trigger job passed. What fails below it after that was not waited for. */
  passedAt?: Instant | null;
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
  /** Something that was seen before has been deleted. */
  metDeleted = false;

  constructor(
    private readonly ci: CiReads,
    private readonly scope: Reach,
    private readonly options: WalkOptions = {},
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
      await this.#within({ path: link.projectPath }, (project) =>
        this.#unlessDeleted(link, this.#enterPipeline(project, link.id)),
      );
    }
    for (const link of links.filter(({ kind }) => kind === 'job')) {
      await this.#within({ path: link.projectPath }, (project) =>
        this.#unlessDeleted(link, this.#enterJob(project, link.id)),
      );
    }
  }

  async #unlessDeleted({ kind, id }: CiLink, reading: Promise<void>): Promise<void> {
    try {
      await reading;
    } catch (error) {
      const wasThere = this.options.seenBefore?.some((each) => each.kind === kind && each.id === id);
      if (!wasThere || !(error instanceof GitLabError) || error.status !== 404) throw error;
      this.metDeleted = true;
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
    status = this.options.listed?.find(({ id }) => id === pipelineId)?.status,
  ): Promise<void> {
    const ref = { projectId: project.id, pipelineId };
    const key = `${project.id} ${pipelineId}`;
    if (this.#entered.has(key)) return;
    if (this.#entered.size >= (this.options.maxPipelines ?? MAX_PIPELINES)) return this.#note({ kind: 'too_many' });
    this.#entered.add(key);

    const [jobs, bridges] = await Promise.all([this.#jobsOf(ref), unlessDenied(this.ci.bridges(ref))]);
    const critical = (bridges ?? []).filter((bridge) => !bridge.allowFailure);
    const standIns = await this.#standIns(project, ref, status, jobs, bridges);
    this.#collect(project, jobs, true, route.passedAt);
    this.#collect(project, [...critical.filter((bridge) => !bridge.downstream), ...standIns], false, route.passedAt);
    for (const bridge of bridges ?? []) this.#seenJobs.add(bridge.id);
    this.visited.push({ ...route, project, pipelineId, jobs: [...jobs, ...standIns], bridges: critical });
    for (const bridge of critical.filter(waitsForDownstream)) {
      const passedAt = route.passedAt ?? (bridge.status === 'success' ? bridge.finishedAt : null);
      await this.#enterDownstream(project, bridge, { ...route, passedAt, triggers: [...route.triggers, bridge.name] });
    }
  }

  /** Looked for where no job accounts for a red pipeline, and where a failed status would otherwise be missed. */
  async #standIns(
    project: Project,
    ref: PipelineRef,
    status: string | undefined,
    jobs: Job[],
    bridges: Bridge[] | null,
  ): Promise<Job[]> {
    const all = [...jobs, ...(bridges ?? [])];
    const accounts = (job: Job): boolean => !job.allowFailure && (job.status === 'failed' || isActive(job.status));
    const listed = this.options.listed?.find(({ id }) => id === ref.pipelineId);
    const isRed = (status || 'failed') === 'failed';
    if (!isRed || newestAttempts(all).some(accounts)) {
      if (!listed || !bridges) return [];
      // A blocked pipeline does not show that anything failed, and a merge request's excuse must cover all that did.
      const matters =
        isBlocked(listed.status) || (isRed && (this.options.everyStatus || listed.ref !== project.defaultBranch));
      return matters ? failingStatuses(this.ci, project, listed, all) : [];
    }
    const pipeline = await unlessDenied(this.ci.pipeline(ref));
    if (pipeline?.status !== 'failed') return [];
    return standInsFor(this.ci, project, pipeline, bridges || jobs.length > 0 ? all : null);
  }

  async #enterDownstream(parent: Project, { downstream }: Bridge, route: Route): Promise<void> {
    if (!downstream) return;
    const [link] = findCiLinks(downstream.url ?? '', await this.scope.addresses());
    const isChild = downstream.projectId === parent.id || (downstream.projectId === null && !link);
    const where = isChild ? parent : { path: link?.projectPath ?? null, id: downstream.projectId };
    // A pipeline that passed may hold retried failures, but one that cannot be read is not worth a remark.
    if (downstream.status === 'success' && typeof (await this.scope.locate(where)) === 'string') return;
    await this.#within(where, (project) => this.#enterPipeline(project, downstream.id, route, downstream.status));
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
    const { now } = this.options;
    const list = async (): Promise<Job[]> =>
      now ? withStuckAsFailed(await this.ci.jobs(ref), now()) : this.ci.jobs(ref);
    const listing = known?.ref.projectId === ref.projectId ? known : { ref, jobs: list() };
    this.#listings.set(ref.pipelineId, listing);
    return listing.jobs;
  }

  #collect(project: Project, jobs: Job[], hasLog: boolean, passedAt?: Instant | null): void {
    for (const job of jobs) this.#seenJobs.add(job.id);
    if (jobs.some((job) => isActive(job.status) && !job.allowFailure)) this.#note({ kind: 'still_running' });

    const counts = ({ job }: FailedJob): boolean =>
      !job.allowFailure && !(passedAt && (job.finishedAt ?? 0) > passedAt);
    for (const failed of failedJobsOf(project, jobs, hasLog).filter(counts)) {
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

/** GitLab does not tell a trigger job's `strategy`. Without one, it has passed whatever becomes of its pipeline. */
function waitsForDownstream({ status, downstream }: Bridge): boolean {
  return status !== 'success' || (downstream?.status || 'success') === 'success';
}
