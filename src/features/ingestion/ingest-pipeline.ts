import { unlessDenied } from '../../gitlab/errors.js';
import { readPipelineRecord, readPipelineResults } from '../../history/read-pipeline.js';
import { currentClusterer } from '../../history/sources.js';
import { isFinished, type Pipeline, type PipelineRef, type Project } from '../../model/pipeline.js';
import { DAY } from '../../model/time.js';
import type { Context, Outcome } from '../context.js';
import { wakeIncidents } from '../sweep/wake-incidents.js';

/** The projects whose failures are recorded. */
export async function historyProjects({ scope, config }: Context): Promise<Project[]> {
  if (!config.history.enabled) return [];
  return config.history.groups ? scope.allProjects() : scope.namedProjects();
}

function belongsInHistory({ config, now }: Context, pipeline: Pipeline): boolean {
  return (
    isFinished(pipeline.status) && !pipeline.tag && pipeline.createdAt >= now() - config.history.retentionDays * DAY
  );
}

/** Queues a pipeline from a listing, unless it is unchanged since it was ingested. Returns whether it did. */
export async function queueIngestion(context: Context, projectId: number, pipeline: Pipeline): Promise<boolean> {
  const ref = { projectId, pipelineId: pipeline.id };
  const due =
    belongsInHistory(context, pipeline) && pipeline.updatedAt !== (await context.store.pipelines.updatedAt(ref));
  if (due) await context.store.queue.enqueue({ kind: 'ingest', ...ref }, 'background');
  return due;
}

/** Records a finished pipeline's failures, replacing whatever was recorded of it before. */
export async function ingestPipeline(context: Context, ref: PipelineRef): Promise<Outcome> {
  const project = (await historyProjects(context)).find(({ id }) => id === ref.projectId);
  const pipeline = project && (await unlessDenied(context.gitlab.ci.pipeline(ref)));
  if (!pipeline || !belongsInHistory(context, pipeline)) return {};

  const [record, results] = await Promise.all([
    readPipelineRecord(context, project, pipeline),
    readPipelineResults(context, project, pipeline.id),
  ]);
  await context.store.pipelines.save(record, results, await currentClusterer(context));
  return wakeIncidents(context, ref);
}
