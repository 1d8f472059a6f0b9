import { CiReader } from '../../breaks/gather/ci-reader.js';
import { recordBreaks } from '../../breaks/gather/record-red-hours.js';
import { watchedProject } from '../../breaks/gather/sources.js';
import { TimelineReader } from '../../breaks/gather/timeline-reader.js';
import { linkedBreaks, stateOf } from '../../breaks/timeline/break-links.js';
import { lastFailedAt, RECENT } from '../../breaks/timeline/breaks.js';
import type { Config } from '../../config/schema.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { LONGEST_RED_SPAN } from '../../history/red-hours.js';
import { isGuarded } from '../../incidents/selection.js';
import type { Outcome, Task } from '../../model/task.js';
import { MINUTE } from '../../model/time.js';
import type { Context } from '../context.js';

/** Anything older is read only where a break needs it. */
const RECENT_PIPELINES = 20;

/** Brings a branch's timeline up to date, and wakes the incidents whose breaks have changed. */
export async function updateBranch(context: Context, task: { projectId: number; ref?: string }): Promise<Outcome> {
  const { scope, config, store, now } = context;
  const project = await watchedProject(context, task.projectId);
  const ref = task.ref ?? project?.defaultBranch;
  const reader =
    project && ref && (await unlessDenied(TimelineReader.open(context, new CiReader(context), project, ref)));
  if (!reader) return {};
  const applies = async (setting: Config['history' | 'openIncidents']): Promise<boolean> =>
    (await scope.find(project.id, setting)) !== null;
  const countsHours = ref === project.defaultBranch && (await applies(config.history));

  const known = new Set(reader.timeline.pipelines.map(({ id }) => id));
  const stillRed = countsHours ? await store.redSpans.stillRed(reader.branch, now() - LONGEST_RED_SPAN) : [];
  await reader.reread([...reader.stale, ...stillRed.filter((id) => !known.has(id))]);
  await reader.read(reader.listed.filter(({ updatedAt }) => updatedAt >= now() - RECENT).slice(0, RECENT_PIPELINES));
  const { breaks } = await reader.follow((all) =>
    all.filter((each) => !each.fix && lastFailedAt(each) >= now() - LONGEST_RED_SPAN),
  );
  await recordBreaks(context, reader.branch, { countsHours });

  const changed = (await store.incidentPipelines.watching(reader.branch)).filter(
    ({ links, openUntil, state }) => stateOf(linkedBreaks(breaks, links, openUntil)) !== state,
  );
  const next = changed.map(({ incident }): Task => ({ kind: 'incident', ...incident }));
  if (breaks.some(({ fix }) => !fix) && isGuarded(config, project, ref) && (await applies(config.openIncidents)))
    next.push({ kind: 'open-incidents' });
  return { next, branches: [reader.branch], lookAgainAt: reader.cutShort ? now() + MINUTE : null };
}
