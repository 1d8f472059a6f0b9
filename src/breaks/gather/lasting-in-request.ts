import { unlessDenied } from '../../gitlab/errors.js';
import type { MergeRequest } from '../../model/change.js';
import { isFinished, type Project } from '../../model/pipeline.js';
import { lastingAmong } from '../timeline/lasting.js';
import { type Streak, streaksIn, type Timeline } from '../timeline/streaks.js';
import { addedBy } from '../timeline/unreachable.js';
import type { BranchTimelines } from './branch-timelines.js';
import { readRequestPipeline } from './read-branch-pipeline.js';
import { branchStreaks } from './recent-timelines.js';

const EARLIER_PIPELINES = 2;

/** Whether a merge request's failure only looks transient, going by its diff, its earlier pipelines and the branches. */
export async function lastingInRequest(
  { sources, reader }: BranchTimelines,
  project: Project,
  { iid }: MergeRequest,
  own: Streak,
  branches: Timeline[],
): Promise<Streak['lasting']> {
  const { pipeline, attempt } = own.first;
  const unreachable = own.occurrences.flatMap((each) => each.attempt.unreachable ?? []);
  const diff = unreachable.length > 0 ? await unlessDenied(reader.mergeRequestDiffs(project.id, iid)) : undefined;
  // A diff that cannot be read may be tied too.
  const isTied =
    diff !== undefined && (!diff?.complete || addedBy(diff.diffs, unreachable, project.ciConfigPath) !== null);

  const pipelines = [pipeline];
  const listed = (await unlessDenied(reader.mergeRequestPipelines(project.id, iid))) ?? [];
  const earlier = listed
    .filter(({ id, ref, status }) => id < pipeline.id && ref === attempt.job.ref && isFinished(status))
    .sort((a, b) => b.id - a.id);
  for (const each of earlier.slice(0, EARLIER_PIPELINES)) {
    if (each.status === 'success') break;
    pipelines.push((await readRequestPipeline(sources, reader, project, each)).pipeline);
  }
  const streak =
    streaksIn(pipelines).find(({ occurrences }) => occurrences.some((each) => each.attempt === attempt)) ?? own;
  const elsewhere = branchStreaks(branches).filter((each) => !each.streak.lasting);
  const here = { branch: { projectId: project.id, ref: `!${iid}` }, streak };
  return lastingAmong([here, ...elsewhere], (each) => each === streak && isTied).get(streak);
}
