import { branchStreaks, recentTimelines } from '../../breaks/gather/recent-timelines.js';
import type { BreakSources } from '../../breaks/gather/sources.js';
import { isScheduled } from '../../breaks/timeline/branch-pipeline.js';
import { isOn } from '../../breaks/timeline/break-links.js';
import { outagesByStreak, transientCause } from '../../breaks/timeline/outages.js';
import type { TimelineStreak } from '../../breaks/timeline/streaks.js';
import { lastFailedAt } from '../../breaks/timeline/streaks.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import type { Instant } from '../../model/time.js';
import type { Outage } from '../analysis.js';

/** The outage that any of these breaks is part of, going by every branch that has failed lately. */
export async function findOutage(
  sources: BreakSources,
  reader: GitLabReader,
  own: TimelineStreak[],
): Promise<Outage | null> {
  const transient = own
    .filter((each) => transientCause(each.streak) !== null && !each.origin)
    .map((each) => ({ branch: each.timeline.branch, streak: each.streak }));
  if (transient.length === 0) return null;
  const elsewhere = (await recentTimelines(sources)).filter(
    ({ branch }) => !own.some(({ timeline }) => isOn(branch)(timeline.branch)),
  );
  const all = branchStreaks([...new Set(own.map(({ timeline }) => timeline)), ...elsewhere]);
  const outages = outagesByStreak(all);
  const hit = [...new Set(transient.flatMap(({ streak }) => outages.get(streak) ?? []))];
  if (hit.length === 0) return null;

  const projectIds = [...new Set(hit.map(({ branch }) => branch.projectId))];
  const last = Math.max(...hit.map((each) => lastFailedAt(each.streak)));
  const wanted = sources.config.automation.retry && own.some((each) => !each.streak.fix);
  const seemsOver =
    hit.some((each) => (each.streak.fix?.at ?? 0) > last) || (wanted && (await passedSince(reader, projectIds, last)));
  return { projectIds, lastFailedAt: last, seemsOver };
}

/** A scheduled pipeline may be the bot's own, on a runner that the outage never reached. */
async function passedSince(reader: GitLabReader, projectIds: number[], since: Instant): Promise<boolean> {
  for (const projectId of projectIds) {
    const passed = await unlessDenied(reader.pipelines(projectId, { status: 'success', updatedAfter: since }));
    if (passed?.some((pipeline) => pipeline.createdAt > since && !isScheduled(pipeline))) return true;
  }
  return false;
}
