import { redact } from '../logs/redact.js';
import { type Job, type Pipeline, type Project, pipelineUrl } from '../model/pipeline.js';
import type { Ci } from './ci.js';
import { unlessDenied } from './errors.js';

/** What fails a pipeline in which no job fails: its commit statuses, or else the pipeline itself if it has no jobs. */
export async function standInsFor(
  ci: Pick<Ci, 'commitStatuses'>,
  project: Project,
  pipeline: Pipeline,
  jobs: Job[] | null,
): Promise<Job[]> {
  const url = pipelineUrl(project, pipeline.id);
  const listed = pipeline.configError ? [] : await unlessDenied(ci.commitStatuses(project.id, pipeline, url));
  // GitLab lists the jobs there too.
  const names = new Set(jobs?.map(({ name }) => name));
  const statuses = listed?.filter(({ name }) => !names.has(name)) ?? [];
  if (statuses.some(({ status }) => status === 'failed')) return statuses;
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
