import { withLasting } from '../../breaks/gather/recent-timelines.js';
import { TimelineReader } from '../../breaks/gather/timeline-reader.js';
import { isScheduled } from '../../breaks/timeline/branch-pipeline.js';
import { endOf, type Streak, type Timeline } from '../../breaks/timeline/streaks.js';
import { isGuarded } from '../../incidents/selection.js';
import type { Pipeline, Project } from '../../model/pipeline.js';
import type { Context } from '../context.js';

/** Later pipelines may have skipped the job that failed, so the newest alone does not tell. */
const READ = { newest: 3, failed: 10, schedules: 3 };
const MOST_BRANCHES = 1000;

export interface BranchReading {
  timeline: Timeline;
  failing: Streak[];
  /** Newest first. */
  listed: Pipeline[];
  cutShort: boolean;
}

/** The default branch, and those that `openIncidents.branches` names. */
export async function watchedBranchesOf({ config, reads }: Context, project: Project): Promise<string[]> {
  const { defaultBranch, ciDisabled } = project;
  if (ciDisabled) return [];
  if (defaultBranch && config.openIncidents.branches.length === 0) return [defaultBranch];
  const reader = await reads.reader();
  const latest = await reader.pipelines(project.id, { scope: 'branches' }, ({ length }) => length >= MOST_BRANCHES);
  if (!defaultBranch && latest.length > 0) throw new Error('GITLAB_TOKEN may not see its default branch.');
  const guarded = latest.map(({ ref }) => ref).filter((ref) => isGuarded(config, project, ref));
  return [...new Set([...(defaultBranch ? [defaultBranch] : []), ...guarded])];
}

/** Reads as much of a branch as it takes to tell what fails there now. */
export async function readBranch(context: Context, project: Project, ref: string): Promise<BranchReading> {
  const gitlab = await context.reads.reader();
  const reader = await TimelineReader.open(context, gitlab, project, ref);
  const listed = reader.listed.filter(({ status }) => status !== 'skipped');
  const schedules = listed.length > 0 ? await gitlab.pipelines(project.id, { ref, source: 'schedule' }) : [];
  const failingIn = (streaks: Streak[]): Streak[] =>
    streaks.filter((each) => !each.fix && endOf(each, reader.timeline) > context.now());
  // What the database holds as failing may since have passed on retry.
  const stored = failingIn(reader.timeline.streaks).flatMap(({ occurrences }) => occurrences);
  const lastPass = listed.findIndex((each) => each.status === 'success' && !isScheduled(each));
  await reader.read([
    ...listed.slice(0, READ.newest),
    ...listed.filter(({ id }) => stored.some(({ pipeline }) => pipeline.id === id)),
    // One that is cancelled, blocked or running may hold a failed job too.
    ...listed.slice(0, lastPass < 0 ? undefined : lastPass + 1).slice(0, READ.failed),
    ...listed.filter(({ status }) => status === 'failed').slice(0, READ.failed),
    ...schedules.filter(isScheduled).slice(0, READ.schedules),
  ]);
  const timeline = await withLasting(context, await reader.follow(failingIn));
  return { timeline, failing: failingIn(timeline.streaks), listed, cutShort: reader.cutShort };
}
