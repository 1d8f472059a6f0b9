import { redact } from '../logs/redact.js';
import { type Job, type Pipeline, type Project, pipelineUrl } from '../model/pipeline.js';
import type { Ci } from './ci.js';
import { unlessDenied } from './errors.js';

/** The pipeline's commit statuses, if any of them has failed. */
export async function failingStatuses(
  ci: Pick<Ci, 'commitStatuses'>,
  project: Project,
  pipeline: Pipeline,
  jobs: Job[],
): Promise<Job[]> {
  const listed = await unlessDenied(ci.commitStatuses(project.id, pipeline, pipelineUrl(project, pipeline.id)));
  // GitLab lists the jobs there too.
  const names = new Set(jobs.map(({ name }) => name));
  const statuses = listed?.filter(({ name }) => !names.has(name)) ?? [];
  return statuses.some(({ status }) => status === 'failed') ? statuses : [];
}

/** What fails a pipeline in which no job fails: its commit statuses, or else the pipeline itself if it has no jobs. */
export async function standInsFor(
  ci: Pick<Ci, 'commitStatuses'>,
  project: Project,
  pipeline: Pipeline,
  jobs: Job[] | null,
): Promise<Job[]> {
  const url = pipelineUrl(project, pipeline.id);
  const statuses = pipeline.configError ? [] : await failingStatuses(ci, project, pipeline, jobs ?? []);
  if (statuses.length > 0) return statuses;
  if (!pipeline.configError && jobs?.length !== 0) return [];
  return [
    {
      id: -pipeline.id,
      name: redact(pipeline.configError ? 'CI configuration' : 'pipeline'),
      ...{ pipelineId: pipeline.id, ref: pipeline.ref, status: 'failed', allowFailure: false, erased: false },
      failureReason: null,
      ...{ stage: null, runner: null, startedAt: null, seconds: null, artifacts: {} },
      ...{ createdAt: pipeline.createdAt, finishedAt: pipeline.finishedAt ?? pipeline.updatedAt },
      standIn: { kind: pipeline.configError ? 'configuration' : 'refusal', url, message: pipeline.configError },
    },
  ];
}
