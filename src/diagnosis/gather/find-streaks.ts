import type { BranchTimelines, FollowedBranch } from '../../breaks/gather/branch-timelines.js';
import { mayPassByItself } from '../../breaks/gather/test-runs.js';
import type { BreakLink } from '../../breaks/timeline/break-links.js';
import { isOn, watchOver } from '../../breaks/timeline/break-links.js';
import { breaksOf } from '../../breaks/timeline/breaks.js';
import type { Occurrence } from '../../breaks/timeline/shows-absent.js';
import type { Streak } from '../../breaks/timeline/streaks.js';
import { isUnavailable, unlessDenied } from '../../gitlab/errors.js';
import type { PipelineWalk } from '../../gitlab/pipeline-walk.js';
import type { Gap } from '../../model/pipeline.js';
import { mergeRequestOfRef } from '../../model/pipeline.js';
import type { Diagnosis, Investigation } from '../analysis.js';
import { jobIdsOf } from '../analysis.js';
import type { InvestigatedBreak } from '../judge/investigation.js';
import type { AnalysisRequest } from './analysis-request.js';
import { investigate } from './investigate.js';
import { SUSPECT_BUDGET } from './ranges.js';
import { findStartingPoints, walkTo } from './starting-points.js';
import { type TracedStreak, traceOrigins } from './trace-origins.js';

export interface FoundStreaks {
  own: TracedStreak[];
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

    const tested = request.incident ? null : await mergeRequestStreaks(branches, walk, request);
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
      watches: await Promise.all(
        followed.map(async ({ timeline, streaks }) => {
          const mayPass = await mayPassByItself(branches.sources, streaks, timeline);
          return watchOver(timeline.branch, streaks, timeline.streaks, openUntil, mayPass);
        }),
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

/** Null unless the walk began at a merge request's pipelines. */
async function mergeRequestStreaks(
  branches: BranchTimelines,
  walk: PipelineWalk,
  { tested, searchesAgain }: AnalysisRequest,
): Promise<TracedStreak[] | null> {
  const { sources, reader } = branches;
  const found: TracedStreak[] = [];
  const tops = walk.visited.filter(({ triggers }) => triggers.length === 0);
  for (const { project, pipelineId } of tops) {
    const pipeline = await reader.pipeline({ projectId: project.id, pipelineId });
    const iid = mergeRequestOfRef(pipeline.ref)?.iid;
    const request = tested?.request ?? (iid && (await unlessDenied(reader.mergeRequest(project.id, iid))));
    if (!request) return null;
    const { timeline, target, origins } = await traceOrigins(branches, tested?.project ?? project, request, pipeline);

    // A failure of the target has the id and the suspects of its break there.
    const shared = origins.flatMap((each) => (each.origin === 'target_branch' && each.shared?.streak) || []);
    const parts: InvestigatedBreak[] = [];
    for (const whole of breaksOf(target.streaks).filter(({ streaks }) =>
      streaks.some((each) => shared.includes(each)),
    )) {
      const known = await sources.store.investigations.beganIn<Investigation>([whole.streaks[0].first.pipeline.id]);
      const budgeted = reader.withBudget(SUSPECT_BUDGET);
      const investigator = { sources, reader: budgeted, known, cleared: [], searchesAgain, findsSuspects: true };
      parts.push(...(await investigate(investigator, target, whole)));
    }
    for (const { own, origin, trace, shared } of origins) {
      const isAlike = (each: Occurrence): boolean =>
        Boolean(shared?.streak.occurrences.includes(each)) && each.failure.signature === own.first.failure.signature;
      const holding = (fits: typeof isAlike): InvestigatedBreak | undefined =>
        parts.find(({ streaks }) => streaks.some(({ occurrences }) => occurrences.some(fits)));
      const part = holding(isAlike) ?? holding((each) => each === shared?.streak.first);
      const inherited = part && { breakId: part.id, regression: part.investigation.regression };
      found.push({ timeline, streak: own, origin, trace: { ...trace, ...inherited } });
    }
  }
  return tops.length > 0 ? found : null;
}
