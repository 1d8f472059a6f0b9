import { storedTimeline } from '../../../breaks/gather/timeline-reader.js';
import { isScheduled } from '../../../breaks/timeline/branch-pipeline.js';
import { endOf, type Streak } from '../../../breaks/timeline/streaks.js';
import type { Analysis } from '../../../diagnosis/analysis.js';
import { hasRecovered } from '../../../diagnosis/judge/recovery.js';
import { NO_END } from '../../../history/red-hours.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { Context } from '../../context.js';
import { routedTo } from '../decide/routed.js';

/** "Green again" must not be said while the branch has another break. It asks only the database. */
export async function webhooksBrokenAgain(
  context: Context,
  analysis: Analysis,
  { announced }: ThreadRecord,
): Promise<string[]> {
  const variables: string[] = [];
  for (const variable of announced ? Object.keys(context.writer.chatReadyAt) : [])
    if ((await failingAfterRecovery(context, routedTo(variable, analysis, context.config) ?? analysis)).length > 0)
      variables.push(variable);
  return variables;
}

/** The branch did not turn green with the fix: it has a break that is no newer, and may be about to join the incident. */
export async function staysRed(context: Context, analysis: Analysis): Promise<boolean> {
  const fixes = analysis.breaks.flatMap(({ fixedBy }) => fixedBy ?? []);
  return (await failingAfterRecovery(context, analysis)).some(({ since, first }) =>
    fixes.some(({ at, pipeline }) => since <= at || first.pipeline.id === pipeline.id),
  );
}

async function failingAfterRecovery(context: Context, analysis: Analysis): Promise<Streak[]> {
  if (!hasRecovered(analysis)) return [];
  const branches = new Map(
    analysis.breaks.flatMap(({ symptoms: [{ project }], branch }) =>
      branch ? [[`${project.id} ${branch}`, { projectId: project.id, ref: branch }] as const] : [],
    ),
  );
  const timelines = await Promise.all([...branches.values()].map((branch) => storedTimeline(context, branch)));
  // A nightly job can be red for weeks, and must not keep back every other recovery.
  const counts = ({ first, occurrences }: Streak): boolean =>
    occurrences.some(({ pipeline }) => !isScheduled(pipeline)) ||
    analysis.breaks.some(({ fixedBy }) => fixedBy?.pipeline.id === first.pipeline.id);
  return timelines.flatMap((timeline) =>
    timeline.streaks.filter((each) => endOf(each, timeline) === NO_END && counts(each)),
  );
}
