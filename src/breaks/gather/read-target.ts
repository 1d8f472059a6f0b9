import { unlessDenied } from '../../gitlab/errors.js';
import type { Pipeline } from '../../model/pipeline.js';
import { type BranchPipeline, hasRun, isScheduled, jobKey } from '../timeline/branch-pipeline.js';
import { sameOnTarget } from '../timeline/origins.js';
import { transientCause } from '../timeline/outages.js';
import { type Streak, streaksIn, type Timeline } from '../timeline/streaks.js';
import type { BranchTimelines } from './branch-timelines.js';
import { readBranchPipeline } from './read-branch-pipeline.js';
import type { TimelineReader } from './timeline-reader.js';

/** Of the target's pipelines. A job that none of the last `skipped` ran is taken to be for merge requests only. */
const READ = { newest: 2, before: 5, merges: 3, skipped: 50, forStatuses: 10 };

/** As much of a merge request's target branch as it takes to tell which of these failures it has too. */
export async function readTarget(
  branches: BranchTimelines,
  target: TimelineReader,
  own: Streak[],
  { createdAt }: BranchPipeline,
): Promise<Timeline> {
  const pushes = target.listed.filter((each) => !isScheduled(each));
  const before = pushes.filter((each) => each.createdAt <= createdAt);
  await target.read([...pushes.slice(0, READ.newest), ...before.slice(0, READ.before)]);
  const shared = (streaks: Streak[]): Streak[] => own.flatMap((each) => sameOnTarget(each, streaks).slice(0, 1));
  await target.follow(shared);
  const scripted = own.filter((each) => each.first.attempt.hasLog && transientCause(each) === null);
  for (const job of new Set(scripted.map(({ first }) => first.job))) await readLastRun(branches, target, before, job);
  return target.follow(shared);
}

/** A job that the target has skipped lately is looked for further back, where it may have failed already. */
async function readLastRun(
  branches: BranchTimelines,
  target: TimelineReader,
  before: Pipeline[],
  job: string,
): Promise<void> {
  for (const [index, listed] of before.slice(0, READ.skipped).entries()) {
    if (index === READ.before && (await ranOnlyBeforeMerge(branches, target, before.slice(0, READ.merges), job)))
      return;
    const isOfChild = job.includes('\n');
    if (target.isUnread(listed) && (isOfChild || (await ran(branches, target, listed, job))))
      await target.read([listed]);
    if (target.cutShort || target.timeline.pipelines.some((each) => each.id === listed.id && hasRun(each, job))) return;
  }
}

/** A merged change was tested with the job, and the target's pipeline for that same change went without it. */
async function ranOnlyBeforeMerge(
  branches: BranchTimelines,
  target: TimelineReader,
  withoutJob: Pipeline[],
  job: string,
): Promise<boolean> {
  const { reader } = branches;
  const { projectId, ref } = target.branch;
  for (const { sha } of withoutJob.filter(({ status }) => status === 'success')) {
    const requests = await unlessDenied(reader.mergeRequestsWith(projectId, sha));
    const merged = requests?.find(({ mergedAt, targetBranch }) => mergedAt && targetBranch === ref);
    const [last] = (merged && (await unlessDenied(reader.mergeRequestPipelines(projectId, merged.iid)))) ?? [];
    if (last && (await ran(branches, target, last, job))) return true;
  }
  return false;
}

/** One call, and no log, unless the job is one of a triggered pipeline. */
async function ran(
  { sources, reader }: BranchTimelines,
  { project }: TimelineReader,
  listed: Pipeline,
  job: string,
): Promise<boolean> {
  if (job.includes('\n')) return hasRun((await readBranchPipeline(sources, reader, project, listed)).pipeline, job);
  const jobs = (await unlessDenied(reader.jobs({ projectId: project.id, pipelineId: listed.id }))) ?? [];
  return jobs.some(({ name, status }) => jobKey(project.id, [], name) === job && /^(?:success|failed)$/.test(status));
}

/** A default branch's timeline lacks the commit statuses that fail beside a job. This copy has them, and is not stored. */
export async function withStatuses({ sources, reader }: BranchTimelines, target: TimelineReader): Promise<Timeline> {
  const { timeline, project, listed } = target;
  const pipelines = new Map(timeline.pipelines.map((each) => [each.id, each]));
  for (const each of listed
    .filter(({ id, status }) => status === 'failed' && pipelines.has(id))
    .slice(0, READ.forStatuses))
    pipelines.set(each.id, (await readBranchPipeline(sources, reader, project, each, { everyStatus: true })).pipeline);
  return { ...timeline, pipelines: [...pipelines.values()], streaks: streaksIn([...pipelines.values()]) };
}
