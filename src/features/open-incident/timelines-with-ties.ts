import { branchStreaks, recentTimelines, withLasting } from '../../breaks/gather/recent-timelines.js';
import { watchedProject } from '../../breaks/gather/sources.js';
import { TimelineReader } from '../../breaks/gather/timeline-reader.js';
import type { Branch } from '../../breaks/timeline/branch-pipeline.js';
import { isOn } from '../../breaks/timeline/break-links.js';
import { outagesByStreak } from '../../breaks/timeline/outages.js';
import type { Streak, Timeline } from '../../breaks/timeline/streaks.js';
import { investigateBranch, recordBreaks } from '../../diagnosis/gather/record-breaks.js';
import { isDenied, isUnavailable } from '../../gitlab/errors.js';
import type { Context } from '../context.js';

/** A failure that a change is tied to is part of no outage, so those that seem to be are searched first. */
export async function timelinesWithTies(context: Context, searched: Branch[] = []): Promise<Timeline[]> {
  const timelines = await recentTimelines(context);
  const outages = outagesByStreak(branchStreaks(timelines));
  const mayBeTied = ({ fix, first }: Streak): boolean => !fix && first.attempt.unreachable !== undefined;
  const due = timelines
    .filter(({ streaks }) => streaks.some((each) => outages.has(each) && mayBeTied(each)))
    .flatMap(({ branch }) => (searched.some(isOn(branch)) ? [] : branch));
  for (const branch of due) {
    const [project, gitlab] = [await watchedProject(context, branch.projectId), await context.reads.reader()];
    try {
      // The branch's own task may be halfway through, and not have read the last pass yet.
      const reader = project && (await TimelineReader.open(context, gitlab, project, branch.ref));
      const read = await reader?.follow((streaks) => streaks.filter(mayBeTied));
      const { found = [] } = read ? await investigateBranch(context, gitlab, await withLasting(context, read)) : {};
      if (found.length > 0) await recordBreaks(context, branch, { found });
    } catch (error) {
      // One project that does not answer must not keep an outage from being reported.
      if (!isDenied(error) && !isUnavailable(error)) throw error;
    }
  }
  return due.length > 0 ? timelinesWithTies(context, [...searched, ...due]) : timelines;
}
