import { DAY } from '../../model/time.js';
import type { BranchBreak } from '../timeline/outages.js';
import type { BreakSources } from './sources.js';
import type { Timeline } from './timeline-reader.js';
import { storedTimeline } from './timeline-reader.js';

/** A break that has not failed for this long gets no incident, and is part of no outage. */
export const RECENT = DAY;

/** The timelines of the branches that have failed lately, from the database alone. */
export async function recentTimelines(sources: BreakSources): Promise<Timeline[]> {
  const branches = await sources.store.branches.failedSince(sources.now() - RECENT);
  return Promise.all(branches.map((branch) => storedTimeline(sources, branch)));
}

export function branchBreaks(timelines: Timeline[]): BranchBreak[] {
  return timelines.flatMap(({ branch, breaks }) => breaks.map((each) => ({ branch, break: each })));
}
