import type { Analysis } from '../../../diagnosis/analysis.js';
import { shipsSomething } from '../../../diagnosis/judge/job-outcome.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import { GitLabReader } from '../../../gitlab/reader.js';
import { ANY_ENVIRONMENT } from '../../../model/environment.js';
import type { Bridge, Job, Pipeline, Project } from '../../../model/pipeline.js';
import { newestAttempts } from '../../../model/pipeline.js';
import type { Context } from '../../context.js';
import type { JobToRun, RetryPlan } from '../decide/retry-plan.js';

/** How many of a branch's, or a commit's, newest pipelines are looked at. */
const NEWEST_PIPELINES = 50;
/** The sources of a pipeline that a trigger job may be waiting for. */
const TRIGGERED = ['parent_pipeline', 'pipeline'];

type Effects = Pick<RetryPlan, 'starts' | 'superseded' | 'upstreamUnknown'>;

/**
 * Finds out what a retry would set off. GitLab revives the skipped jobs behind a retried one. It also resets the trigger
 * job that waits for its pipeline, which revives the jobs behind that.
 */
export class RetryPlanner {
  readonly #reads = new Map<string, Promise<unknown>>();
  /** Its own, since a retry must go by the present state and not by another task's answers. */
  readonly #reader: GitLabReader;

  constructor(
    private readonly context: Context,
    private readonly analysis: Pick<Analysis, 'failing'>,
  ) {
    this.#reader = new GitLabReader(context.gitlab);
  }

  async plan(project: Project, job: Job): Promise<RetryPlan> {
    const effects = await unlessDenied(this.#effectsOf(project, job));
    const jobs = await unlessDenied(this.#reader.jobs({ projectId: project.id, pipelineId: job.pipelineId }));
    return {
      alreadyRetried: jobs?.some((other) => isLaterAttempt(other, job)) ?? false,
      ...(await this.#toRun(project, job)),
      ...(effects ?? { starts: [], superseded: false, upstreamUnknown: true }),
    };
  }

  async #effectsOf(project: Project, job: Job | Bridge): Promise<Effects> {
    const ref = { projectId: project.id, pipelineId: job.pipelineId };
    const [pipeline, jobs, bridges] = await Promise.all([
      this.#reader.pipeline(ref),
      this.#reader.jobs(ref),
      this.#reader.bridges(ref),
    ]);
    const starts = await Promise.all(waitingBehind(job, jobs, bridges).map((each) => this.#toRun(project, each)));
    const superseded = await this.#isSuperseded(project.id, pipeline);
    if (!TRIGGERED.includes(pipeline.source ?? '')) return { starts, superseded, upstreamUnknown: false };

    const trigger = await this.#once(`trigger ${pipeline.id}`, () => this.#triggerOf(project, pipeline));
    if (!trigger) return { starts, superseded, upstreamUnknown: true };
    const above = await this.#effectsOf(trigger.project, trigger.job);
    // A trigger job that passed did not wait, and is not reset. Its commit is still the one that would be deployed.
    const waits = trigger.job.status !== 'success';
    return {
      starts: waits ? [...starts, ...above.starts] : starts,
      superseded: superseded || above.superseded,
      upstreamUnknown: waits && above.upstreamUnknown,
    };
  }

  /** A tag's pipeline counts, since nothing tells whether a later tag has been deployed. */
  #isSuperseded(projectId: number, { id, ref, sha, tag }: Pipeline): Promise<boolean> {
    const { ci, repository } = this.context.gitlab;
    return this.#once(`superseded ${id}`, async () => {
      if (tag) return true;
      const others = (await newest(ci.pipelines(projectId, { ref }))).filter(
        (other) => other.sha !== sha && other.status !== 'skipped',
      );
      if (others.length === 0 || others.some((other) => other.id > id)) return others.length > 0;
      // GitLab can create the pipelines of two quick pushes in the wrong order.
      const head = await unlessDenied(repository.commit(projectId, ref));
      return others.some((other) => other.sha === head?.sha);
    });
  }

  /** REST does not name a pipeline's upstream, so it is looked for among those of the break, and of the same commit. */
  async #triggerOf(own: Project, { id, sha, source }: Pipeline): Promise<{ project: Project; job: Bridge } | null> {
    const { gitlab, scope } = this.context;
    const candidates = (this.analysis.failing ?? []).flatMap(({ timeline: { branch, pipelines } }) =>
      pipelines
        .filter(({ triggered }) => Object.values(triggered).some(({ pipelineId }) => pipelineId === id))
        .flatMap((root) => [{ projectId: branch.projectId, pipelineId: root.id }, ...Object.values(root.triggered)]),
    );
    for (const query of source === 'parent_pipeline' ? [{ sha }, { sha, source }] : []) {
      const sameCommit = await newest(gitlab.ci.pipelines(own.id, query));
      candidates.push(...sameCommit.map((each) => ({ projectId: own.id, pipelineId: each.id })));
    }
    for (const ref of candidates) {
      const project = ref.projectId === own.id ? own : await scope.find(ref.projectId);
      const job =
        project && (await unlessDenied(this.#reader.bridges(ref)))?.find(({ downstream }) => downstream?.id === id);
      if (project && job) return { project, job };
    }
    return null;
  }

  async #toRun(project: Project, job: Job | Bridge): Promise<JobToRun> {
    // What a trigger job would start cannot be read before it has.
    return {
      project,
      job,
      environment: 'downstream' in job ? ANY_ENVIRONMENT : await this.#environmentOf(project, job),
    };
  }

  /** REST jobs do not name their environment. Its deployment does, or the configuration, or an earlier deployment. */
  async #environmentOf({ id: projectId }: Project, job: Job): Promise<string | null> {
    const { ci } = this.context.gitlab;
    const deployments = await this.#once(`deployments ${projectId}`, () => unlessDenied(ci.deployments(projectId)));
    const own = deployments?.find(({ jobId }) => jobId === job.id);
    if (own) return own.environment;

    const pipeline = await unlessDenied(this.#reader.pipeline({ projectId, pipelineId: job.pipelineId }));
    // A child pipeline has a configuration of its own.
    const sha = pipeline?.source === 'parent_pipeline' ? undefined : pipeline?.sha;
    const configuration = sha
      ? await this.#once(`lint ${projectId} ${sha}`, () => unlessDenied(ci.configuredEnvironments(projectId, sha)))
      : null;
    const configured = configuration?.get(job.name);
    if (configured) return configured.includes('$') ? ANY_ENVIRONMENT : configured;

    const earlier = new Set(deployments?.flatMap((each) => (each.jobName === job.name ? each.environment : [])));
    if (earlier.size > 0) return earlier.size === 1 ? [...earlier].join() : ANY_ENVIRONMENT;
    return configured === undefined && (!deployments || shipsSomething(job)) ? ANY_ENVIRONMENT : null;
  }

  #once<Result>(key: string, read: () => Promise<Result>): Promise<Result> {
    if (!this.#reads.has(key)) this.#reads.set(key, read());
    return this.#reads.get(key) as Promise<Result>;
  }
}

/**
 * The jobs that have not run and are in no earlier stage. REST shows no `needs`, so those of the same stage count.
 * A `created` job belongs to a pipeline that still runs, and would be skipped but for the retry.
 */
function waitingBehind(job: Job | Bridge, jobs: Job[], bridges: Bridge[]): (Job | Bridge)[] {
  // GitLab creates jobs stage by stage. A retried trigger job is listed without its first attempt, so its id says nothing.
  const startOf = ({ stage }: Job): number =>
    Math.min(...jobs.filter((each) => each.stage === stage).map(({ id }) => id));
  const start = startOf(job);
  const isEarlier = (other: Job): boolean => Number.isFinite(start) && startOf(other) < start;
  return [...newestAttempts(jobs), ...bridges]
    .filter((other) => ['skipped', 'created'].includes(other.status) && other.name !== job.name && !isEarlier(other))
    .sort((a, b) => a.id - b.id);
}

/** Two jobs can have one name once it is redacted, but only a retry is created after the job has ended. */
function isLaterAttempt({ id, name, createdAt }: Job, job: Job): boolean {
  return name === job.name && id > job.id && (createdAt ?? 0) >= (job.finishedAt ?? Number.POSITIVE_INFINITY);
}

async function newest(pipelines: AsyncIterable<Pipeline>): Promise<Pipeline[]> {
  const first: Pipeline[] = [];
  for await (const pipeline of pipelines) if (first.push(pipeline) === NEWEST_PIPELINES) break;
  return first;
}
