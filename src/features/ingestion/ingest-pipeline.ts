import { addToTimeline } from '../../diagnosis/gather/record-breaks.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { belongsInHistory, describePipeline, readPipelineResults } from '../../history/ingest.js';
import { currentClusterer } from '../../history/sources.js';
import type { PipelineRef } from '../../model/pipeline.js';
import type { Context } from '../context.js';

/** Records a finished pipeline's failures, replacing whatever was recorded of it before. False if it is none to record. */
export async function ingestPipeline(context: Context, ref: PipelineRef): Promise<boolean> {
  const project = await context.scope.find(ref.projectId, context.config.history);
  const reader = await context.reads.reader();
  const pipeline = project && (await unlessDenied(reader.pipeline(ref)));
  if (!pipeline || !belongsInHistory(context, pipeline)) return false;

  const [record, results] = await Promise.all([
    describePipeline(context, reader, project, pipeline),
    readPipelineResults(context, reader, project, pipeline.id),
  ]);
  await context.store.pipelines.save(record, results, await currentClusterer(context));
  const isOnTimeline = record.onDefaultBranch && pipeline.source !== 'parent_pipeline';
  // After a backfill, no event would have its breaks diagnosed.
  if (isOnTimeline && (await addToTimeline(context, reader, project, pipeline)))
    await context.store.queue.enqueue({ kind: 'branches', projectId: project.id, ref: pipeline.ref }, 'background');
  if (isOnTimeline) await context.store.queue.enqueue({ kind: 'quarantine', projectId: project.id }, 'background');
  return true;
}
