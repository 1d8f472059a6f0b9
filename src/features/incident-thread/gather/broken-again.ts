import { storedTimeline } from '../../../breaks/gather/timeline-reader.js';
import type { Analysis } from '../../../diagnosis/analysis.js';
import { hasRecovered } from '../../../diagnosis/judge/recovery.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { Context } from '../../context.js';
import { routedTo } from '../decide/routed.js';

/** A late "green again" must not follow the alarm for the branch's next break. It asks only the database. */
export async function webhooksBrokenAgain(
  context: Context,
  analysis: Analysis,
  { announced }: ThreadRecord,
): Promise<string[]> {
  const variables: string[] = [];
  for (const variable of announced ? Object.keys(context.writer.chatReadyAt) : [])
    if (await isBrokenAgain(context, routedTo(variable, analysis, context.config) ?? analysis))
      variables.push(variable);
  return variables;
}

async function isBrokenAgain(context: Context, analysis: Analysis): Promise<boolean> {
  if (!hasRecovered(analysis)) return false;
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
