import type { BranchReaders } from '../../breaks/gather/branch-readers.js';
import { findOrigins } from '../../breaks/gather/merge-request-origins.js';
import type { BreakLink } from '../../breaks/timeline/break-links.js';
import { isOn, watchOver } from '../../breaks/timeline/break-links.js';
import type { Break, TimelineBreak } from '../../breaks/timeline/breaks.js';
import { isUnavailable, unlessDenied } from '../../gitlab/errors.js';
import type { PipelineWalk } from '../../gitlab/pipeline-walk.js';
import type { Gap } from '../../model/pipeline.js';
import { mergeRequestOfRef } from '../../model/pipeline.js';
import type { Finding } from '../analysis.js';
import type { Inquiry } from './inquiry.js';
import { findStartingPoints, walkTo } from './starting-points.js';

export interface FoundBreaks {
  own: TimelineBreak[];
  /** Every break of their branches. Null where those were not followed. */
  all: Break[] | null;
  /** The incident points at something. */
  linked: boolean;
  gaps: Gap[];
}

/** Finds an incident's breaks, and leaves the walk at a failed job of each. */
export async function findBreaks(branches: BranchReaders, walk: PipelineWalk, inquiry: Inquiry): Promise<FoundBreaks> {
  const { onFound, openUntil } = inquiry;
  const none = { own: [], all: null, linked: true, gaps: [] };
  try {
    const { links: found, linked } = await findStartingPoints(branches, walk, inquiry);
    const links = [...found, ...(inquiry.breakLinks.length > 0 ? [] : linksToPosted(inquiry.posted, found, walk))];
    // Until the state is known, any event on these branches is news.
    const unknown = links
      .filter((link, index) => links.findIndex(isOn(link)) === index)
      .map((link) => ({ branch: link, links: links.filter(isOn(link)), openUntil, state: '' }));
    await onFound?.({ pipelines: walk.pipelines, watches: inquiry.followsBreaks ? unknown : null });
    if (!inquiry.followsBreaks) return { ...none, linked };

    const tested = inquiry.incident ? null : await mergeRequestBreaks(branches, walk);
    if (tested) return { own: tested, all: tested.map((each) => each.break), linked, gaps: [] };

    const followed = await branches.follow(links, openUntil);
    const own = followed.flatMap(({ timeline, breaks }) => breaks.map((each) => ({ timeline, break: each })));
    const walked = new Set(walk.failedJobs.map(({ job }) => job.id));
    const joiners = own.filter((each) => !each.break.occurrences.some(({ attempt }) => walked.has(attempt.job.id)));
    await walkTo(
      branches,
      walk,
      joiners.map(({ timeline, break: { first } }) => ({
        projectId: timeline.branch.projectId,
        pipelineId: first.pipeline.id,
      })),
    );
    await onFound?.({
      pipelines: walk.pipelines,
      watches: followed.map(({ timeline, breaks }) => watchOver(timeline.branch, breaks, timeline.breaks, openUntil)),
    });
    const gaps: Gap[] = followed.some(({ cutShort }) => cutShort) ? [{ kind: 'catching_up' }] : [];
    return { own, all: followed.flatMap(({ timeline }) => timeline.breaks), linked, gaps };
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
function linksToPosted(posted: Finding[], found: BreakLink[], walk: PipelineWalk): BreakLink[] {
  return posted.flatMap(({ project, branch, jobs, course }) => {
    const link = {
      projectId: project.id,
      ref: branch ?? '',
      pipelineId: course?.began.id ?? jobs[0]?.pipelineId ?? 0,
      jobIds: jobs.map(({ id }) => id),
      apartFrom: [],
    };
    const walked = walk.failedJobs.some(({ job }) => link.jobIds.includes(job.id));
    return !walked && found.some(isOn(link)) ? [link] : [];
  });
}

/** Null unless the walk began at a merge request's pipeline. */
async function mergeRequestBreaks(branches: BranchReaders, walk: PipelineWalk): Promise<TimelineBreak[] | null> {
  const { project, pipelineId } = walk.visited[0]?.linked ?? {};
  const pipeline = project && pipelineId && (await branches.reader.pipeline({ projectId: project.id, pipelineId }));
  const tested = pipeline && mergeRequestOfRef(pipeline.ref);
  const request =
    tested && (await unlessDenied(branches.sources.gitlab.repository.mergeRequest(project.id, tested.iid)));
  if (!request) return null;
  const { timeline, origins } = await findOrigins(branches, project, request, pipeline);
  return origins.map(({ own, origin }) => ({ timeline, break: own, origin }));
}
