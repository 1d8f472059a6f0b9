import { storedTimeline } from '../../../breaks/gather/timeline-reader.js';
import type { Analysis } from '../../../diagnosis/analysis.js';
import { hasRecovered } from '../../../diagnosis/judge/recovery.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { Context } from '../../context.js';

/** A late "green again" must not follow the alarm for the branch's next break. It asks only the database. */
export async function isBrokenAgain(
  context: Context,
  analysis: Analysis,
  { announced }: ThreadRecord,
): Promise<boolean> {
  if (!announced || !hasRecovered(analysis)) return false;
  const fixedAt = Math.max(...analysis.breaks.map(({ fixedBy }) => fixedBy?.at ?? 0));
  const branches = new Map(
    analysis.breaks.flatMap(({ symptoms: [{ project }], branch }) =>
      branch ? [[`${project.id} ${branch}`, { projectId: project.id, ref: branch }] as const] : [],
    ),
  );
  for (const branch of branches.values()) {
    const { streaks } = await storedTimeline(context, branch);
    if (streaks.some(({ since, fix }) => !fix && since > fixedAt)) return true;
  }
  return false;
}
