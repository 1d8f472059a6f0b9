import { type Call, found, type Routes } from './call.js';
import { jobPayload, pipelinePayload, pipelineStatus } from './payloads.js';
import type { SimJob, SimPipeline } from './records.js';

const REPORTER = 20;

function pipelinesOf(call: Call): SimPipeline[] {
  const project = call.project();
  return call.world.pipelines.filter((pipeline) => pipeline.project === project);
}

function pipelineOf(call: Call): SimPipeline {
  return found(pipelinesOf(call).find(({ id }) => call.allows('pipeline', id)));
}

function jobOf(call: Call): SimJob {
  const id = Number(call.param('job'));
  return found(
    pipelinesOf(call)
      .flatMap(({ jobs }) => jobs)
      .find((job) => job.id === id && !job.trigger),
  );
}

function listJobs(call: Call, triggers: boolean): object {
  const scopes = call.list('scope');
  const withRetried = !triggers && call.param('include_retried') === 'true';
  const jobs = pipelineOf(call).jobs.filter(
    (job) =>
      Boolean(job.trigger) === triggers &&
      (withRetried || !job.retried) &&
      (!scopes.length || scopes.includes(job.status)),
  );
  return call.page(jobs.reverse(), jobPayload);
}

export const ciRoutes: Routes = {
  'GET /projects/:project/pipelines': (call) => {
    const pipelines = pipelinesOf(call).filter(
      (pipeline) =>
        (call.param('source') ? call.allows('source', pipeline.source) : pipeline.source !== 'parent_pipeline') &&
        call.allows('ref', pipeline.ref) &&
        call.allows('sha', pipeline.sha) &&
        call.allows('status', pipelineStatus(pipeline)) &&
        call.within('updated', pipeline.updatedAt),
    );
    return call.page(pipelines.reverse(), pipelinePayload);
  },
  'GET /projects/:project/pipelines/:pipeline': (call) => pipelinePayload(pipelineOf(call)),
  'GET /projects/:project/pipelines/:pipeline/jobs': (call) => listJobs(call, false),
  'GET /projects/:project/pipelines/:pipeline/bridges': (call) => listJobs(call, true),
  'GET /projects/:project/jobs/:job': (call) => jobPayload(jobOf(call)),
  'GET /projects/:project/jobs/:job/trace': (call) => {
    const job = jobOf(call);
    if (!job.pipeline.project.publicJobs) call.project(REPORTER);
    return Buffer.from(job.erased ? '' : job.log);
  },
};
