import { isDeepStrictEqual } from 'node:util';
import type { Pipeline, Project } from '../../model/pipeline.js';
import type { Branch } from '../timeline/branch-pipeline.js';
import { breakRecordsOf } from '../timeline/break-records.js';
import { redSpansOf } from '../timeline/red-spans.js';
import { CiReader } from './ci-reader.js';
import { readBranchPipeline } from './read-branch-pipeline.js';
import { type BreakSources, watchedProject } from './sources.js';
import { storedTimeline } from './timeline-reader.js';

/** Works the branch's breaks out anew for the reports, and its red spans if they count, around one pipeline or up to the present. */
export async function recordBreaks(
  sources: BreakSources,
  branch: Branch,
  { around, countsHours = false }: { around?: number; countsHours?: boolean } = {},
): Promise<void> {
  const { store } = sources;
  const project = await watchedProject(sources, branch.projectId);
  if (!project) return;
  // Another task may add a pipeline meanwhile, and write before this one does.
  for (let written: object | null = null; ; ) {
    const { pipelines, breaks } = await storedTimeline(sources, branch, around);
    const [spans, records] = [redSpansOf(breaks), breakRecordsOf(branch, project.path, breaks)];
    if (isDeepStrictEqual(written, { spans, records })) return;
    if (countsHours) await store.redSpans.replace(branch, pipelines, spans);
    await store.breaks.replace(
      project.id,
      branch.ref,
      pipelines.map(({ id }) => id),
      records,
    );
    written = { spans, records };
  }
}

/** Adds a pipeline of the past to its branch's timeline, unless it is there. */
export async function addToTimeline(sources: BreakSources, project: Project, pipeline: Pipeline): Promise<void> {
  const branch = { projectId: project.id, ref: pipeline.ref };
  const known = (await sources.store.branches.of(branch, pipeline.id)).find((each) => each.pipeline.id === pipeline.id);
  if (known?.pipeline.updatedAt !== pipeline.updatedAt || known.pipeline.status !== pipeline.status) {
    const reading = await readBranchPipeline(sources, new CiReader(sources), project, pipeline);
    await sources.store.branches.save(branch, reading.pipeline, reading.incomplete ? -1 : (known?.events ?? 0));
  }
  await recordBreaks(sources, branch, { around: pipeline.id, countsHours: true });
}
