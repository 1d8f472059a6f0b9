import type { Reach } from '../../breaks/gather/branch-pipelines.js';
import type { BreakSources } from '../../breaks/gather/sources.js';
import { storedTimeline } from '../../breaks/gather/timeline-reader.js';
import { type BranchPipeline, inBranchOrder } from '../../breaks/timeline/branch-pipeline.js';
import { breaksOf } from '../../breaks/timeline/breaks.js';
import type { Occurrence } from '../../breaks/timeline/shows-absent.js';
import type { Timeline } from '../../breaks/timeline/streaks.js';
import type { BreakRecord } from '../../history/break-record.js';
import type { Investigation } from '../analysis.js';
import { partAsInvestigated } from '../judge/investigation.js';

const NEAR_PIPELINES = 30;

/** What the database still has of a break, beyond its record. It is empty once the break's pipelines are forgotten. */
export interface StoredBreak {
  /** In the branch's order, from the last pass to the fix. */
  pipelines: BranchPipeline[];
  lastPass: BranchPipeline | null;
  /** The one that speaks for the break comes first. */
  occurrences: Occurrence[];
  investigation: Investigation | null;
}

export const FORGOTTEN_BREAK: StoredBreak = { pipelines: [], lastPass: null, occurrences: [], investigation: null };

/** It calls GitLab for nothing. */
export async function storedBreak(sources: BreakSources, record: BreakRecord): Promise<StoredBreak> {
  const { projectId, branch, pipelineId, endsAt } = record;
  const investigations = await sources.store.investigations.beganIn<Investigation>([pipelineId]);
  const within = (reach?: Reach): Promise<Timeline> =>
    storedTimeline(sources, { projectId, ref: branch }, pipelineId, reach);
  // Following every failure through a whole timeline is slow, and the last pass is seldom far back.
  const near = await within({ earlier: NEAR_PIPELINES, until: endsAt });
  const found = breakOn(near, record, investigations);
  const isForgotten = !near.pipelines.some(({ id }) => id === pipelineId);
  return found.lastPass || isForgotten ? found : breakOn(await within(), record, investigations);
}

function breakOn(
  timeline: Timeline,
  { breakId, pipelineId, endsAt }: BreakRecord,
  investigations: Investigation[],
): StoredBreak {
  const found = breaksOf(timeline.streaks.filter(({ first }) => first.pipeline.id === pipelineId))
    .flatMap((whole) => partAsInvestigated(whole, investigations))
    .find(({ id }) => id === breakId);
  if (!found) return { ...FORGOTTEN_BREAK, investigation: investigations.find(({ id }) => id === breakId) ?? null };

  const { lead, streaks, investigation } = found;
  const all = inBranchOrder(timeline.pipelines);
  const end = lead.fix ? all.indexOf(lead.fix.pipeline) : all.findLastIndex(({ createdAt }) => createdAt <= endsAt);
  const occurrences = [...new Set([lead.first, ...streaks.flatMap((streak) => streak.occurrences)])];
  const failedIn = new Set(occurrences.map(({ pipeline }) => pipeline));
  const start = all.indexOf(lead.lastPass ?? lead.first.pipeline);
  const pipelines = all.filter((each, index) => failedIn.has(each) || (index >= start && index <= end));
  return { pipelines, lastPass: lead.lastPass, occurrences, investigation };
}
