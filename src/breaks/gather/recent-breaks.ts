import type { Timeline } from '../timeline/breaks.js';
import { RECENT } from '../timeline/breaks.js';
import type { BranchBreak } from '../timeline/outages.js';
import type { BreakSources } from './sources.js';
import { storedTimeline } from './timeline-reader.js';

/** The timelines of the branches that have failed lately, from the database alone. */
export async function recentTimelines(sources: BreakSources): Promise<Timeline[]> {
  const branches = await sources.store.branches.failedSince(sources.now() - RECENT);
  return Promise.all(branches.map((branch) => storedTimeline(sources, branch)));
}

export function branchBreaks(timelines: Timeline[]): BranchBreak[] {
  return timelines.flatMap(({ branch, breaks }) => breaks.map((each) => ({ branch, break: each })));
}
