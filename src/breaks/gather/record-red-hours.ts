import { isDeepStrictEqual } from 'node:util';
import type { Pipeline, Project } from '../../model/pipeline.js';
import type { Branch } from '../timeline/branch-pipeline.js';
import type { RedSpanOfJob } from '../timeline/red-spans.js';
import { redSpansOf } from '../timeline/red-spans.js';
import { CiReader } from './ci-reader.js';
import { readBranchPipeline } from './read-branch-pipeline.js';
import type { BreakSources } from './sources.js';
import { storedTimeline } from './timeline-reader.js';

/** Works the branch's red spans out anew, around one pipeline or up to the present. */
export async function recordRedHours(sources: BreakSources, branch: Branch, around?: number): Promise<void> {
  // Another task may add a pipeline meanwhile, and write before this one does.
  for (let written: RedSpanOfJob[] | null = null; ; ) {
    const { pipelines, breaks } = await storedTimeline(sources, branch, around);
    const spans = redSpansOf(breaks);
    if (written && isDeepStrictEqual(written, spans)) return;
    await sources.store.redSpans.replace(branch, pipelines, spans);
    written = spans;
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
  await recordRedHours(sources, branch, pipeline.id);
}
