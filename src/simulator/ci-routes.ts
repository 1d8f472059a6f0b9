import { type Call, found, type Routes } from './call.js';
import { jobPayload, pipelinePayload, pipelineStatus, timestamp } from './payloads.js';
import type { Pipelines } from './pipelines.js';
import { Refusal, type SimJob, type SimPipeline } from './records.js';
import { testReport } from './test-report.js';
import type { Grant } from './world.js';

const REPORTER = 20;
const DEVELOPER = 30;

function pipelinesOf(call: Call): SimPipeline[] {
  const project = call.project();
  return call.world.pipelines.filter((pipeline) => pipeline.project === project);
}

function pipelineOf(call: Call): SimPipeline {
  return found(pipelinesOf(call).find(({ id }) => call.allows('pipeline', id)));
}

function jobsOf(call: Call): SimJob[] {
  return pipelinesOf(call).flatMap(({ jobs }) => jobs);
}

/** GitLab guesses it from the name. */
function tierOf(environment: string): string {
  return ['production', 'staging', 'testing', 'development'].find((tier) => environment.startsWith(tier)) ?? 'other';
}

/** A protected environment holds for the token as for anybody. */
function mayDeploy({ world, user }: Call, { environment, pipeline: { project } }: SimJob): boolean {
  if (!environment) return true;
  const own = world.protections.filter(
    (each) => each.project === project && each.kind === 'environment' && each.name === environment,
  );
  const rules = [...own.map(({ allowed }) => allowed), project.protectedTiers?.[tierOf(environment)]];
  const admits = (grant: Grant): boolean =>
    typeof grant === 'number' ? world.roleOf(user, project) >= grant : grant === user;
  return rules.every((allowed) => allowed?.some(admits) ?? true);
}

function jobOf(call: Call): SimJob {
  const id = Number(call.param('job'));
  return found(jobsOf(call).find((job) => job.id === id && !job.trigger && !job.external));
}

function listJobs(call: Call, triggers: boolean): object {
  const scopes = call.list('scope');
  const withRetried = !triggers && call.param('include_retried') === 'true';
  const jobs = pipelineOf(call).jobs.filter(
    (job) =>
      Boolean(job.trigger) === triggers &&
      !job.external &&
      (withRetried || !job.retried) &&
      (!scopes.length || scopes.includes(job.status)),
  );
  return call.page(jobs.reverse(), jobPayload);
}

function withChildren({ jobs }: SimPipeline): SimJob[] {
  const children = jobs.flatMap(({ trigger }) =>
    trigger?.downstream?.source === 'parent_pipeline' ? trigger.downstream : [],
  );
  return [...jobs, ...children.flatMap(withChildren)];
}

export const ciRoutes = (pipelines: Pipelines): Routes => ({
  'GET /projects/:project/pipelines': (call) => {
    const matching = pipelinesOf(call).filter(
      (pipeline) =>
        (call.param('source') ? call.allows('source', pipeline.source) : pipeline.source !== 'parent_pipeline') &&
        (call.allows('ref', pipeline.ref) || call.allows('ref', pipeline.sourceBranch ?? pipeline.ref)) &&
        call.allows('sha', pipeline.sha) &&
        call.allows('status', pipelineStatus(pipeline)) &&
        call.within('updated', pipeline.updatedAt),
    );
    return call.page(matching.reverse(), pipelinePayload);
  },
  'GET /projects/:project/pipelines/:pipeline': (call) => pipelinePayload(pipelineOf(call)),
  'GET /projects/:project/pipelines/:pipeline/jobs': (call) => listJobs(call, false),
  'GET /projects/:project/pipelines/:pipeline/bridges': (call) => listJobs(call, true),
  'GET /projects/:project/repository/commits/:sha/statuses': (call) =>
    call.page(
      jobsOf(call).filter(
        ({ pipeline, retried }) => !retried && call.allows('sha', pipeline.sha) && call.allows('ref', pipeline.ref),
      ),
      ({ id, name, status, allowFailure, pipeline, external, finishedAt }) => ({
        ...{ id, name, status, allow_failure: allowFailure, ref: pipeline.ref, pipeline_id: pipeline.id },
        ...{ target_url: external?.targetUrl ?? null, description: external?.description ?? null },
        finished_at: timestamp(finishedAt),
      }),
    ),
  'GET /projects/:project/deployments': (call) => {
    const deploying = jobsOf(call).filter(({ environment, stopsEnvironment }) => environment && !stopsEnvironment);
    return call.page(deploying.reverse(), ({ id, name, environment }) => ({
      deployable: { id, name },
      environment: { name: environment },
    }));
  },
  'GET /projects/:project/environments': (call) => {
    const names = new Set(jobsOf(call).flatMap(({ environment }) => environment ?? []));
    return call.page(
      [...names].filter((name) => call.allows('name', name)),
      (name) => ({ name, tier: tierOf(name) }),
    );
  },
  'GET /projects/:project/ci/lint': (call) => {
    const configured = jobsOf(call).filter(
      ({ pipeline }) => call.allows('content_ref', pipeline.sha) && pipeline.source !== 'parent_pipeline',
    );
    return {
      valid: true,
      jobs: configured.map(({ name, stage, environment = null }) => ({ name, stage, environment })),
    };
  },
  'GET /projects/:project/jobs/:job': (call) => jobPayload(jobOf(call)),
  'GET /projects/:project/jobs/:job/trace': (call) => {
    const job = jobOf(call);
    if (!job.pipeline.project.publicJobs) call.project(REPORTER);
    const log = job.erased ? '' : job.log;
    return Buffer.isBuffer(log) ? log : Buffer.from(log);
  },
  'POST /projects/:project/jobs/:job/retry': (call) => {
    call.project(DEVELOPER);
    const job = jobOf(call);
    if (!mayDeploy(call, job)) throw new Refusal(403, '403 Forbidden');
    if (job.retried || job.status === 'running') throw new Refusal(403, '403 Forbidden - Job is not retryable');
    return jobPayload(pipelines.retry(job, { status: 'running' }));
  },
  'GET /projects/:project/pipelines/:pipeline/test_report': (call) =>
    testReport(call.world.isAtLeast('18.6') ? withChildren(pipelineOf(call)) : pipelineOf(call).jobs),
  'GET /projects/:project/jobs/:job/artifacts': (call) =>
    Buffer.from(found((call.param('file_type') === 'junit' && jobOf(call).junit) || undefined)),
  'GET /projects/:project/jobs/:job/artifacts/*path': (call) =>
    Buffer.from(found(jobOf(call).archive[call.param('path') ?? ''])),
});
