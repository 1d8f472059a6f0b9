import { CiReader } from '../../breaks/gather/ci-reader.js';
import { branchBreaks, recentTimelines } from '../../breaks/gather/recent-breaks.js';
import type { BreakSources } from '../../breaks/gather/sources.js';
import { isScheduled } from '../../breaks/timeline/branch-pipeline.js';
import { isOn } from '../../breaks/timeline/break-links.js';
import type { TimelineBreak } from '../../breaks/timeline/breaks.js';
import { lastFailedAt } from '../../breaks/timeline/breaks.js';
import { outageAround, transientCause } from '../../breaks/timeline/outages.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { Instant } from '../../model/time.js';
import type { Outage } from '../analysis.js';

/** The outage that any of these breaks is part of, going by every branch that has failed lately. */
export async function findOutage(sources: BreakSources, own: TimelineBreak[]): Promise<Outage | null> {
  const transient = own
    .filter((each) => transientCause(each.break) !== null && !each.origin)
    .map((each) => ({ branch: each.timeline.branch, break: each.break }));
  if (transient.length === 0) return null;
  const elsewhere = (await recentTimelines(sources)).filter(
    ({ branch }) => !own.some(({ timeline }) => isOn(branch)(timeline.branch)),
  );
  const all = branchBreaks([...new Set(own.map(({ timeline }) => timeline)), ...elsewhere]);
  const hit = [...new Set(transient.flatMap((each) => outageAround(each, all)))];
  if (hit.length === 0) return null;

  const projectIds = [...new Set(hit.map(({ branch }) => branch.projectId))];
  const last = Math.max(...hit.map((each) => lastFailedAt(each.break)));
  const wanted = sources.config.automation.retry && own.some((each) => !each.break.fix);
  const seemsOver =
    hit.some((each) => (each.break.fix?.at ?? 0) > last) || (wanted && (await passedSince(sources, projectIds, last)));
  return { projectIds, lastFailedAt: last, seemsOver };
}

/** A scheduled pipeline may be the bot's own, on a runner that the outage never reached. */
async function passedSince(sources: BreakSources, projectIds: number[], since: Instant): Promise<boolean> {
  for (const projectId of projectIds) {
    const passed = await unlessDenied(
      new CiReader(sources).list(projectId, { status: 'success', updatedAfter: since }, () => true),
    );
    if (passed?.some((pipeline) => pipeline.createdAt > since && !isScheduled(pipeline))) return true;
  }
  return false;
}
