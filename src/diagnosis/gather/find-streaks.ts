import type { BranchTimelines, FollowedBranch } from '../../breaks/gather/branch-timelines.js';
import { findOrigins } from '../../breaks/gather/merge-request-origins.js';
import type { BreakLink } from '../../breaks/timeline/break-links.js';
import { isOn, watchOver } from '../../breaks/timeline/break-links.js';
import type { Streak, TimelineStreak } from '../../breaks/timeline/streaks.js';
import { isUnavailable, unlessDenied } from '../../gitlab/errors.js';
import type { PipelineWalk } from '../../gitlab/pipeline-walk.js';
import type { Gap } from '../../model/pipeline.js';
import { mergeRequestOfRef } from '../../model/pipeline.js';
import type { Diagnosis } from '../analysis.js';
import { jobIdsOf } from '../analysis.js';
import type { AnalysisRequest } from './analysis-request.js';
import { findStartingPoints, walkTo } from './starting-points.js';

export interface FoundStreaks {
  own: TimelineStreak[];
  /** Every break of their branches. Null where those were not followed. */
  all: Streak[] | null;
  followed?: FollowedBranch[];
  /** The incident points at something. */
  linked: boolean;
  gaps: Gap[];
}

/** Finds an incident's breaks, and leaves the walk at a failed job of each. */
export async function findStreaks(
  branches: BranchTimelines,
  walk: PipelineWalk,
  request: AnalysisRequest,
): Promise<FoundStreaks> {
  const { onFound, openUntil } = request;
  const none = { own: [], all: null, linked: true, gaps: [] };
  try {
    const { links: found, linked } = await findStartingPoints(branches, walk, request);
    const links = [...found, ...(request.breakLinks.length > 0 ? [] : linksToPosted(request.posted, found, walk))];
    // Until the state is known, any event on these branches is news.
    const unknown = links
      .filter((link, index) => links.findIndex(isOn(link)) === index)
      .map((link) => ({ branch: link, links: links.filter(isOn(link)), openUntil, state: '' }));
    await onFound?.({ pipelines: walk.pipelines, watches: request.followsBreaks ? unknown : null });
    if (!request.followsBreaks) return { ...none, linked };

    const tested = request.incident ? null : await mergeRequestStreaks(branches, walk);
    if (tested) return { own: tested, all: tested.map((each) => each.streak), linked, gaps: [] };

    const followed = await branches.follow(links, openUntil);
    const own = followed.flatMap(({ timeline, streaks }) => streaks.map((each) => ({ timeline, streak: each })));
    const walked = new Set(walk.failedJobs.map(({ job }) => job.id));
    const joiners = own.filter((each) => !each.streak.occurrences.some(({ attempt }) => walked.has(attempt.job.id)));
    await walkTo(
      branches,
      walk,
      joiners.map(({ timeline, streak: { first } }) => ({
        projectId: timeline.branch.projectId,
        pipelineId: first.pipeline.id,
      })),
    );
    await onFound?.({
      pipelines: walk.pipelines,
      watches: followed.map(({ timeline, streaks }) =>
        watchOver(timeline.branch, streaks, timeline.streaks, openUntil),
      ),
    });
    const gaps: Gap[] = followed.some(({ cutShort }) => cutShort) ? [{ kind: 'catching_up' }] : [];
    return { own, all: followed.flatMap(({ timeline }) => timeline.streaks), followed, linked, gaps };
  } catch (error) {
    if (!isUnavailable(error)) throw error;
    const project = (walk.failedJobs[0]?.project ?? (await branches.sources.scope.home())).path;
    return {
      ...none,
      gaps: walk.gaps.some(({ kind }) => kind === 'unavailable') ? [] : [{ kind: 'unavailable', project }],
    };
  }
}

/** What the thread tells of stays in it, even when the link that led there is gone. */
function linksToPosted(posted: Diagnosis[], found: BreakLink[], walk: PipelineWalk): BreakLink[] {
  return posted.flatMap((diagnosis) => {
    const link = {
      projectId: diagnosis.symptoms[0].project.id,
      ref: diagnosis.branch ?? '',
      pipelineId: diagnosis.began.id,
      jobIds: jobIdsOf(diagnosis),
      apartFrom: [],
    };
    const walked = walk.failedJobs.some(({ job }) => link.jobIds.includes(job.id));
    return !walked && (found.some(isOn(link)) || (walk.metDeleted && link.ref !== '')) ? [link] : [];
  });
}

/** Null unless the walk began at a merge request's pipeline. */
async function mergeRequestStreaks(branches: BranchTimelines, walk: PipelineWalk): Promise<TimelineStreak[] | null> {
  const { project, pipelineId } = walk.visited[0]?.linked ?? {};
  const pipeline = project && pipelineId && (await branches.reader.pipeline({ projectId: project.id, pipelineId }));
  const tested = pipeline && mergeRequestOfRef(pipeline.ref);
  const request =
    tested && (await unlessDenied(branches.sources.gitlab.repository.mergeRequest(project.id, tested.iid)));
  if (!request) return null;
  const { timeline, origins } = await findOrigins(branches, project, request, pipeline);
  return origins.map(({ own, origin }) => ({ timeline, streak: own, origin }));
}
