import { type BreakSources, watchedProject } from '../../breaks/gather/sources.js';
import { type BranchPipeline, pipelineOfJob } from '../../breaks/timeline/branch-pipeline.js';
import type { TimelineStreak } from '../../breaks/timeline/streaks.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import type { Project } from '../../model/pipeline.js';

/** The most API calls for finding the suspects and the fixes of one incident. */
export const SUSPECT_BUDGET = 150;

/** A project, and the reader that its commits and pipelines are read through. */
export interface Repository {
  reader: GitLabReader;
  project: Project;
}

/** The commits of a branch after `from`, up to `to`. */
export interface CommitRange extends Repository {
  branch: string;
  from: string;
  to: string;
}

/**
 * The commits between two pipelines of a break: in the project where its job ran or, if that is downstream and
 * did not change, in the one that triggered it. Null if nothing changed.
 */
export async function rangeBetween(
  sources: BreakSources,
  { reader, project }: Repository,
  { timeline, streak: { first } }: TimelineStreak,
  ...ends: [BranchPipeline, BranchPipeline]
): Promise<CommitRange | null> {
  const { projectId, ref } = timeline.branch;
  const [from, to] = project.id === projectId ? [] : ends.map((end) => pipelineOfJob(end, first.job));
  const downstream = from && to && (await Promise.all([reader.pipeline(from), reader.pipeline(to)]));
  if (downstream && downstream[0].sha !== downstream[1].sha)
    return { reader, project, branch: downstream[1].ref, from: downstream[0].sha, to: downstream[1].sha };

  const top = project.id === projectId ? project : await watchedProject(sources, projectId);
  return top && ends[0].sha !== ends[1].sha
    ? { reader, project: top, branch: ref, from: ends[0].sha, to: ends[1].sha }
    : null;
}
