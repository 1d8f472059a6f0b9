import { withLasting } from '../../breaks/gather/recent-timelines.js';
import { becameDefaultBranch, firstOfDefaultBranch } from '../../breaks/gather/renamed-branch.js';
import { watchedProject } from '../../breaks/gather/sources.js';
import { TimelineReader } from '../../breaks/gather/timeline-reader.js';
import { linkedStreaks, stateOf } from '../../breaks/timeline/break-links.js';
import { endOf, RECENT } from '../../breaks/timeline/streaks.js';
import type { Config } from '../../config/schema.js';
import { outlivedRevert } from '../../diagnosis/gather/outlived-revert.js';
import { investigateBranch, recordBreaks } from '../../diagnosis/gather/record-breaks.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import { isGuarded } from '../../incidents/selection.js';
import type { Project } from '../../model/pipeline.js';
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
  const gitlab = await context.reads.reader();
  const isDefault = project && ref === project.defaultBranch;
  const next = (isDefault && (await unlessDenied(followRename(context, gitlab, project)))) || [];
  const reader = project && ref && (await unlessDenied(TimelineReader.open(context, gitlab, project, ref)));
  if (!reader) return {};
  const applies = async (setting: Config['history' | 'openIncidents']): Promise<boolean> =>
    (await scope.find(project.id, setting)) !== null;
  const countsHours = ref === project.defaultBranch && (await applies(config.history));

  const known = new Set(reader.timeline.pipelines.map(({ id }) => id));
  const stillRed = countsHours ? await store.redSpans.stillRed(reader.branch) : [];
  await reader.reread([...reader.stale, ...stillRed.filter((id) => !known.has(id))]);
  await reader.read(reader.listed.filter(({ updatedAt }) => updatedAt >= now() - RECENT).slice(0, RECENT_PIPELINES));
  const { pipelines } = reader.timeline;
  // A fixed break too: if only its last day were read, as after an upgrade, that would be recorded as a second break.
  const read = await reader.follow((all) => all.filter((each) => endOf(each, { pipelines }) >= now() - RECENT));
  const timeline = await withLasting(context, read);
  const { streaks } = timeline;
  const opensIncidents = isGuarded(config, project, ref) && (await applies(config.openIncidents));
  // Before the incidents are woken, which then need no search of their own.
  const { found, unfinished } = countsHours
    ? await investigateBranch(context, gitlab, timeline)
    : { found: [], unfinished: false };
  await recordBreaks(context, reader.branch, { countsHours, found });

  for (const { incident, links, openUntil, state, mayPass, closed } of await store.incidentPipelines.watching(
    reader.branch,
  )) {
    const linked = linkedStreaks(streaks, links, openUntil);
    // With no link left, its failed jobs are gone from GitLab, and any pipeline may be the end of its breaks.
    let isOutdated = stateOf(linked, mayPass) !== state || (links.length === 0 && !closed);
    for (const streak of closed ? [] : linked)
      isOutdated ||= await outlivedRevert(context, gitlab, { timeline, streak });
    if (isOutdated) next.push({ kind: 'incident', ...incident });
  }
  if (streaks.some(({ fix }) => !fix) && opensIncidents) next.push({ kind: 'open-incidents' });
  return { next, branches: [reader.branch], lookAgainAt: reader.cutShort || unfinished ? now() + MINUTE : null };
}

/** Gives the default branch what is stored under its former name. Returns the incidents that waited on that. */
async function followRename({ store }: Context, gitlab: GitLabReader, project: Project): Promise<Task[]> {
  const first = await firstOfDefaultBranch(gitlab, project);
  if (!first) return [];
  const tasks: Task[] = [];
  for (const former of await store.branches.endedBefore(project.id, first.id)) {
    const [last] = await store.branches.of(former);
    if (former.ref === first.ref || !(await becameDefaultBranch(gitlab, project, last?.pipeline))) continue;
    for (const { incident } of await store.incidentPipelines.watching(former))
      tasks.push({ kind: 'incident', ...incident });
    await store.branches.rename(former, first.ref);
  }
  return tasks;
}
