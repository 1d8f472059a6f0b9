import { z } from 'zod';
import type { Bridge, Job, PipelineRef } from '../model/pipeline.js';
import type { Redacted } from '../model/redacted.js';
import type { Instant } from '../model/time.js';
import { type Api, PER_PAGE } from './api.js';

const jobPayload = z.object({
  id: z.int(),
  name: z.string(),
  status: z.string(),
  allow_failure: z.boolean().nullish(),
  failure_reason: z.string().nullish(),
  erased_at: z.string().nullish(),
});

const bridgePayload = jobPayload.extend({
  downstream_pipeline: z
    .object({ id: z.int(), project_id: z.int().nullish(), web_url: z.string().nullish(), status: z.string().nullish() })
    .nullish(),
});

const withId = z.object({ id: z.int() });

/** Pipelines, jobs and logs. The caller has checked that the project may be read. */
export class Ci {
  readonly #api: Api;

  constructor(api: Api) {
    this.#api = api;
  }

  /** Every attempt of every job, retried ones included. */
  async jobs({ projectId, pipelineId }: PipelineRef): Promise<Job[]> {
    const reply = this.#api.rest.Jobs.all(projectId, { pipelineId, includeRetried: true, perPage: PER_PAGE });
    const jobs = await this.#api.read(jobPayload.array(), 'job', reply);
    return jobs.map((job) => this.#toJob(job, pipelineId));
  }

  async bridges({ projectId, pipelineId }: PipelineRef): Promise<Bridge[]> {
    const path = `projects/${projectId}/pipelines/${pipelineId}/bridges`;
    const bridges: Bridge[] = [];
    for await (const bridge of this.#api.pages(bridgePayload, 'trigger job', path, {})) {
      const target = bridge.downstream_pipeline;
      const downstream = target
        ? {
            id: target.id,
            projectId: target.project_id ?? null,
            url: target.web_url ?? null,
            status: target.status ?? '',
          }
        : null;
      bridges.push({ ...this.#toJob(bridge, pipelineId), downstream });
    }
    return bridges;
  }

  async job(project: number | string, jobId: number): Promise<Job> {
    const schema = jobPayload.extend({ pipeline: withId });
    const job = await this.#api.read(schema, 'job', this.#api.rest.Jobs.show(project, jobId));
    return this.#toJob(job, job.pipeline.id);
  }

  /** Why GitLab refused the pipeline's configuration, if it did. */
  async configError({ projectId, pipelineId }: PipelineRef): Promise<Redacted | null> {
    const schema = z.object({ yaml_errors: z.string().nullish() });
    const pipeline = await this.#api.read(schema, 'pipeline', this.#api.rest.Pipelines.show(projectId, pipelineId));
    return pipeline.yaml_errors ? this.#api.redact(pipeline.yaml_errors) : null;
  }

  /** The raw bytes. The download starts with the first read. */
  async *log(project: number | string, jobId: number): AsyncGenerator<Uint8Array> {
    const path = `projects/${encodeURIComponent(project)}/jobs/${jobId}/trace`;
    const { body } = await this.#api.rest.requester.get(path, { asStream: true });
    yield* body as unknown as AsyncIterable<Uint8Array>;
  }

  async *changedPipelineIds(projectId: number, since: Instant): AsyncGenerator<number> {
    const path = `projects/${projectId}/pipelines`;
    // Child pipelines are listed only when asked for.
    for (const source of [undefined, 'parent_pipeline']) {
      const query = { updated_after: new Date(since).toISOString(), source };
      for await (const { id } of this.#api.pages(withId, 'pipeline', path, query)) yield id;
    }
  }

  #toJob(job: z.output<typeof jobPayload>, pipelineId: number): Job {
    return {
      id: job.id,
      name: this.#api.redact(job.name),
      pipelineId,
      status: job.status,
      allowFailure: job.allow_failure ?? false,
      failureReason: job.failure_reason ?? null,
      erased: Boolean(job.erased_at),
    };
  }
}
