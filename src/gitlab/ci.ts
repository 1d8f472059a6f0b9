import { z } from 'zod';
import type { Bridge, Job, Pipeline, PipelineRef } from '../model/pipeline.js';
import type { Redacted } from '../model/redacted.js';
import type { Instant } from '../model/time.js';
import { type Api, PER_PAGE } from './api.js';
import { instant } from './issue-payloads.js';

// One odd field costs that field, and not the job.
const jobPayload = z.object({
  id: z.int(),
  name: z.string(),
  status: z.string(),
  allow_failure: z.boolean().nullish().catch(null),
  failure_reason: z.string().nullish().catch(null),
  erased_at: z.string().nullish().catch(null),
  ref: z.string().nullish().catch(null),
  stage: z.string().nullish().catch(null),
  runner: z.object({ id: z.int().nullish(), description: z.string().nullish() }).nullish().catch(null),
  created_at: instant.nullish().catch(null),
  started_at: instant.nullish().catch(null),
  finished_at: instant.nullish().catch(null),
  duration: z.number().nullish().catch(null),
  queued_duration: z.number().nullish().catch(null),
  tag_list: z.array(z.string()).nullish().catch(null),
  artifacts: z
    .array(z.object({ file_type: z.string(), size: z.number().nullish() }))
    .nullish()
    .catch(null),
});

const bridgePayload = jobPayload.extend({
  downstream_pipeline: z
    .object({ id: z.int(), project_id: z.int().nullish(), web_url: z.string().nullish(), status: z.string().nullish() })
    .nullish(),
});

const statusPayload = jobPayload.extend({
  pipeline_id: z.int().nullish().catch(null),
  description: z.string().nullish().catch(null),
  target_url: z
    .url({ protocol: /^https?$/ })
    .nullish()
    .catch(null),
});

const pipelinePayload = z.object({
  id: z.int(),
  project_id: z.int().nullish(),
  web_url: z.string().nullish(),
  ref: z.string().nullish(),
  sha: z.string().nullish(),
  status: z.string(),
  source: z.string().nullish(),
  tag: z.boolean().nullish(),
  created_at: instant.nullish(),
  updated_at: instant.nullish(),
  finished_at: instant.nullish(),
  duration: z.number().nullish(),
  user: z.object({ username: z.string() }).nullish(),
  yaml_errors: z.string().nullish(),
});

export function pipelineSchema(redact: (text: string) => Redacted): z.ZodType<Pipeline> {
  return pipelinePayload.transform((pipeline) => ({
    id: pipeline.id,
    projectId: pipeline.project_id ?? null,
    url: pipeline.web_url ?? '',
    ref: pipeline.ref ?? '',
    sha: pipeline.sha ?? '',
    status: pipeline.status,
    source: pipeline.source ?? null,
    tag: pipeline.tag ?? null,
    createdAt: pipeline.created_at ?? 0,
    updatedAt: pipeline.updated_at ?? pipeline.finished_at ?? pipeline.created_at ?? 0,
    finishedAt: pipeline.finished_at ?? null,
    seconds: pipeline.duration ?? null,
    username: pipeline.user?.username ?? null,
    configError: pipeline.yaml_errors ? redact(pipeline.yaml_errors) : null,
  }));
}

const withId = z.object({ id: z.int() });

const MAX_DEPLOYMENTS = 300;
const named = z.object({ name: z.string() });
const deploymentPayload = z.object({
  deployable: withId.extend({ name: z.string().nullish() }).nullish(),
  environment: named,
});
const environmentName = z.union([z.string(), named.transform(({ name }) => name)]);
const lintPayload = z.object({ jobs: named.extend({ environment: environmentName.nullish() }).array().catch([]) });
const commands = z.array(z.string()).catch([]);
const commandsPayload = z.object({ jobs: z.object({ before_script: commands, script: commands }).array().catch([]) });

export interface Deployment {
  jobId: number | null;
  jobName: Redacted | null;
  environment: string;
}

/** Pipelines, jobs and logs. The caller has checked that the project may be read. */
export class Ci {
  readonly #pipeline: z.ZodType<Pipeline>;

  constructor(private readonly api: Api) {
    this.#pipeline = pipelineSchema(api.redact);
  }

  /** Every attempt of every job, retried ones included. */
  async jobs({ projectId, pipelineId }: PipelineRef): Promise<Job[]> {
    const reply = this.api.rest.Jobs.all(projectId, { pipelineId, includeRetried: true, perPage: PER_PAGE });
    const jobs = await this.api.readList(jobPayload, 'job', reply);
    return jobs.map((job) => this.#toJob(job, pipelineId));
  }

  async bridges({ projectId, pipelineId }: PipelineRef): Promise<Bridge[]> {
    const path = `projects/${projectId}/pipelines/${pipelineId}/bridges`;
    const bridges: Bridge[] = [];
    for await (const bridge of this.api.pages(bridgePayload, 'trigger job', path, {})) {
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

  /** The newest status of each name, its jobs' included. `url` is for those that have no link, or one with a secret. */
  async commitStatuses(projectId: number, { id, sha, ref }: Pipeline, url: string): Promise<Job[]> {
    const path = `projects/${projectId}/repository/commits/${sha}/statuses`;
    const statuses: Job[] = [];
    for await (const status of this.api.pages(statusPayload, 'commit status', path, { ref })) {
      if ((status.pipeline_id ?? id) !== id) continue;
      const { target_url: link, description } = status;
      const message = description ? this.api.redact(description) : null;
      const standIn = { kind: 'status', url: link && this.api.redact(link) === link ? link : url, message } as const;
      statuses.push({ ...this.#toJob(status, id), standIn });
    }
    return statuses;
  }

  async job(project: number | string, jobId: number): Promise<Job> {
    const schema = jobPayload.extend({ pipeline: withId });
    const job = await this.api.read(schema, 'job', this.api.rest.Jobs.show(project, jobId));
    return this.#toJob(job, job.pipeline.id);
  }

  pipeline({ projectId, pipelineId }: PipelineRef): Promise<Pipeline> {
    return this.api.read(this.#pipeline, 'pipeline', this.api.rest.Pipelines.show(projectId, pipelineId));
  }

  /** Newest first. Child pipelines are listed only when the source asks for them. `branches` is each one's latest. */
  pipelines(
    projectId: number,
    query: {
      scope?: 'branches';
      ref?: string;
      sha?: string;
      source?: string;
      status?: string;
      username?: string;
      updatedAfter?: Instant;
    },
  ): AsyncGenerator<Pipeline> {
    const updated_after = query.updatedAfter === undefined ? undefined : new Date(query.updatedAfter).toISOString();
    const { scope, ref, sha, source, status, username } = query;
    return this.api.pages(this.#pipeline, 'pipeline', `projects/${projectId}/pipelines`, {
      scope,
      ref,
      sha,
      source,
      status,
      username,
      updated_after,
    });
  }

  /** The project's latest deployments, newest first. A job that only stops or prepares an environment makes none. */
  async deployments(projectId: number): Promise<Deployment[]> {
    const deployments: Deployment[] = [];
    const query = { order_by: 'id', sort: 'desc' };
    for await (const each of this.api.pages(
      deploymentPayload,
      'deployment',
      `projects/${projectId}/deployments`,
      query,
    )) {
      const { id: jobId = null, name } = each.deployable ?? {};
      const deployment = { jobId, jobName: name ? this.api.redact(name) : null, environment: each.environment.name };
      if (deployments.push(deployment) === MAX_DEPLOYMENTS) break;
    }
    return deployments;
  }

  /** The environment that a commit's configuration gives each job, or null for a job without one. Variables stay as written. */
  async configuredEnvironments(projectId: number, sha: string): Promise<Map<string, string | null>> {
    const reply = this.api.get(`projects/${projectId}/ci/lint`, { content_ref: sha, include_jobs: 'true' });
    const { jobs } = await this.api.read(lintPayload, 'configuration', reply);
    return new Map(jobs.map(({ name, environment }) => [this.api.redact(name), environment ?? null]));
  }

  /** The commands of all jobs that a branch's configuration has, with its includes resolved. */
  async configuredCommands(projectId: number, branch: string): Promise<string> {
    const reply = this.api.get(`projects/${projectId}/ci/lint`, { content_ref: branch, include_jobs: 'true' });
    const { jobs } = await this.api.read(commandsPayload, 'configuration', reply);
    return jobs.flatMap((job) => [...job.before_script, ...job.script]).join('\n');
  }

  async wasRetried(projectId: number, jobId: number): Promise<boolean> {
    const { name, pipelineId } = await this.job(projectId, jobId);
    return (await this.jobs({ projectId, pipelineId })).some((other) => other.name === name && other.id > jobId);
  }

  async retry(projectId: number, jobId: number): Promise<void> {
    await this.api.rest.Jobs.retry(projectId, jobId);
  }

  /** The raw bytes. The download starts with the first read. */
  async *log(project: number | string, jobId: number): AsyncGenerator<Uint8Array> {
    const path = `projects/${encodeURIComponent(project)}/jobs/${jobId}/trace`;
    const { body } = await this.api.rest.requester.get(path, { asStream: true });
    yield* body as unknown as AsyncIterable<Uint8Array>;
  }

  async *changedPipelines(projectId: number, updatedAfter: Instant): AsyncGenerator<Pipeline> {
    yield* this.pipelines(projectId, { updatedAfter });
    yield* this.pipelines(projectId, { updatedAfter, source: 'parent_pipeline' });
  }

  #toJob(job: z.output<typeof jobPayload>, pipelineId: number): Job {
    return {
      id: job.id,
      name: this.api.redactName(job.name),
      pipelineId,
      status: job.status,
      allowFailure: job.allow_failure ?? false,
      failureReason: job.failure_reason ?? null,
      erased: Boolean(job.erased_at),
      ref: job.ref ?? null,
      stage: job.stage ? this.api.redact(job.stage) : null,
      runner:
        job.runner?.description || job.runner?.id
          ? this.api.redactName(job.runner.description || `#${job.runner.id}`)
          : null,
      createdAt: job.created_at ?? null,
      startedAt: job.started_at ?? null,
      finishedAt: job.finished_at ?? null,
      seconds: job.duration ?? null,
      artifacts: Object.fromEntries((job.artifacts ?? []).map(({ file_type, size }) => [file_type, size ?? 0])),
      ...(job.tag_list?.length ? { tags: job.tag_list.map(this.api.redactName) } : {}),
      ...(job.status === 'pending' && job.queued_duration ? { queuedSeconds: job.queued_duration } : {}),
    };
  }
}
