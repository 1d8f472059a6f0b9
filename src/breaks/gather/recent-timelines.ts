import type { BranchStreak } from '../timeline/outages.js';
import type { Timeline } from '../timeline/streaks.js';
import { RECENT } from '../timeline/streaks.js';
import type { BreakSources } from './sources.js';
import { storedTimeline } from './timeline-reader.js';

/** The timelines of the branches that have failed lately, from the database alone. */
export async function recentTimelines(sources: BreakSources): Promise<Timeline[]> {
  const branches = await sources.store.branches.failedSince(sources.now() - RECENT);
  return Promise.all(branches.map((branch) => storedTimeline(sources, branch)));
}

export function branchStreaks(timelines: Timeline[]): BranchStreak[] {
  return timelines.flatMap(({ branch, streaks }) => streaks.map((each) => ({ branch, streak: each })));
}
