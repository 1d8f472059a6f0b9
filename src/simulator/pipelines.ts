import { createHash } from 'node:crypto';
import { pipelineStatus } from './payloads.js';
import type { SimJob, SimPipeline, SimProject } from './records.js';
import type { Webhooks } from './webhooks.js';
import type { World } from './world.js';

/** A job fails with `script_failure` unless told otherwise. */
export type JobFields = Partial<
  Pick<
    SimJob,
    | 'stage'
    | 'status'
    | 'allowFailure'
    | 'failureReason'
    | 'log'
    | 'erased'
    | 'seconds'
    | 'tests'
    | 'junit'
    | 'archive'
    | 'environment'
    | 'stopsEnvironment'
    | 'tags'
    | 'external'
  >
>;
export type NewJob = JobFields & { name: string };
export type PipelineFields = Partial<Pick<SimPipeline, 'ref' | 'sha' | 'source' | 'sourceBranch' | 'yamlErrors'>>;

/** Pipelines and their jobs. Hooks hear of a change in a pipeline's status, and of a job that is updated. */
export class Pipelines {
  constructor(
    private readonly world: World,
    private readonly webhooks: Webhooks,
  ) {}

  run(project: SimProject, jobs: NewJob[], fields: PipelineFields = {}): SimPipeline {
    const id = this.world.nextId();
    const now = this.world.now();
    const pipeline: SimPipeline = {
      id,
      project,
      url: `${project.url}/-/pipelines/${id}`,
      ref: 'main',
      sha: project.head?.sha ?? createHash('sha1').update(String(id)).digest('hex'),
      source: 'push',
      yamlErrors: null,
      createdAt: now,
      updatedAt: now,
      jobs: [],
      ...fields,
    };
    this.world.pipelines.push(pipeline);
    for (const job of jobs) this.#add(pipeline, job);
    this.webhooks.pipelineEvent(pipeline);
    return pipeline;
  }

  /** Adds a trigger job, which mirrors the status of its downstream pipeline. One that does not wait is given `success`. */
  trigger(pipeline: SimPipeline, job: NewJob, downstream: SimPipeline | null): SimJob {
    if (downstream) downstream.source = downstream.project === pipeline.project ? 'parent_pipeline' : 'pipeline';
    const outcome = downstream
      ? { status: pipelineStatus(downstream), failureReason: 'unknown_failure' }
      : { failureReason: 'downstream_pipeline_creation_failed' };
    return Object.assign(this.#add(pipeline, { ...outcome, ...job }), { trigger: { downstream } });
  }

  /** No hook hears of it. */
  delete(pipeline: SimPipeline): void {
    this.world.pipelines.splice(this.world.pipelines.indexOf(pipeline), 1);
  }

  update(job: SimJob, fields: JobFields): void {
    const before = pipelineStatus(job.pipeline);
    Object.assign(job, fields, { finishedAt: this.world.now() });
    this.webhooks.jobEvent(job);
    if (pipelineStatus(job.pipeline) !== before) this.#changed(job.pipeline);
  }

  /** Runs the job again, to the given outcome. */
  retry(job: SimJob, outcome: JobFields): SimJob {
    job.retried = true;
    const attempt = this.#add(job.pipeline, {
      name: job.name,
      stage: job.stage,
      allowFailure: job.allowFailure,
      environment: job.environment,
      ...outcome,
    });
    if (attempt.status === 'running') this.#reviveBehind(job);
    this.#changed(job.pipeline);
    return attempt;
  }

  /** Skipped jobs of later stages wait to run again. So do those behind a trigger job that waits for this pipeline. */
  #reviveBehind({ pipeline, stage }: SimJob): void {
    const stages = pipeline.jobs.map((job) => job.stage);
    for (const job of pipeline.jobs)
      if (job.status === 'skipped' && stages.indexOf(job.stage) > stages.indexOf(stage)) job.status = 'created';
    const upstream = this.world.pipelines
      .flatMap(({ jobs }) => jobs)
      .find((job) => job.trigger?.downstream === pipeline);
    if (upstream?.status !== 'failed') return;
    upstream.status = 'pending';
    this.#reviveBehind(upstream);
  }

  #add(pipeline: SimPipeline, fields: NewJob): SimJob {
    const id = this.world.nextId();
    const job: SimJob = {
      id,
      pipeline,
      url: `${pipeline.project.url}/-/jobs/${id}`,
      stage: 'test',
      status: 'failed',
      allowFailure: false,
      failureReason: 'script_failure',
      log: '',
      erased: false,
      retried: false,
      createdAt: this.world.now(),
      finishedAt: this.world.now(),
      seconds: 300,
      tests: [],
      junit: null,
      archive: {},
      ...fields,
    };
    pipeline.jobs.push(job);
    return job;
  }

  #changed(pipeline: SimPipeline): void {
    pipeline.updatedAt = this.world.now();
    this.webhooks.pipelineEvent(pipeline);
  }
}
