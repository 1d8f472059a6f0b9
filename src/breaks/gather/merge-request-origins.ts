import { GitLabError, unlessDenied } from '../../gitlab/errors.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import { explainsFailures, type TestRun } from '../../history/records/flakiness.js';
import type { Commit, MergeRequest } from '../../model/change.js';
import { isReland } from '../../model/change.js';
import type { FileDiff } from '../../model/diff.js';
import type { Pipeline, Project } from '../../model/pipeline.js';
import type { FailedAttempt, FailureOrigin } from '../timeline/branch-pipeline.js';
import { mayAddHost, mayHaveEndedRSpec } from '../timeline/doubts.js';
import { testsOf, touchesFailure } from '../timeline/flakes.js';
import { failsAlike } from '../timeline/lasting.js';
import { comesFromEnvironment, endsOtherwise, hasErrorBeyond, sameOnTarget } from '../timeline/origins.js';
import { transientCause } from '../timeline/outages.js';
import type { Occurrence } from '../timeline/shows-absent.js';
import type { Streak, Timeline, TimelineStreak } from '../timeline/streaks.js';
import { isConfirmed, latestOf, streaksIn } from '../timeline/streaks.js';
import type { BranchTimelines } from './branch-timelines.js';
import { lastingInRequest } from './lasting-in-request.js';
import { readRequestPipeline } from './read-branch-pipeline.js';
import { readTarget, withStatuses } from './read-target.js';
import { recentTimelines, withLasting } from './recent-timelines.js';
import { corrector } from './sources.js';
import { readKnownFlake, readTestRuns } from './test-runs.js';

/** An excuse lets a change be merged, so one flake elsewhere is not enough. */
const FLAKES_FOR_AN_EXCUSE = 2;

export interface StreakOrigin {
  /** In the merge request's pipeline. */
  own: Streak;
  origin: FailureOrigin;
  /** The branch's break that it shares, or the outage's. */
  shared: TimelineStreak | null;
}

export interface MergeRequestStreaks {
  /** Of its one pipeline. */
  timeline: Timeline;
  target: Timeline;
  origins: StreakOrigin[];
}

/** Where each failure of a merge request's pipeline comes from. A false excuse lets a bug through, so in doubt it is its own. */
export async function findOrigins(
  branches: BranchTimelines,
  project: Project,
  request: MergeRequest,
  listed: Pipeline,
): Promise<MergeRequestStreaks> {
  const { sources, reader } = branches;
  const { pipeline: read, incomplete } = await readRequestPipeline(sources, reader, project, listed);
  if (incomplete) throw new GitLabError(`GitLab failed to send a part of pipeline ${listed.id}.`, null);
  const pipeline = (await corrector(sources))(read);
  const timeline = {
    branch: { projectId: project.id, ref: listed.ref },
    pipelines: [pipeline],
    streaks: streaksIn([pipeline]),
  };
  const none = { branch: { projectId: project.id, ref: request.targetBranch }, pipelines: [], streaks: [] };
  const target =
    timeline.streaks.length > 0
      ? await withLasting(
          sources,
          await readTarget(branches, await branches.of(project, request.targetBranch), timeline.streaks, pipeline),
        )
      : none;

  const origins: StreakOrigin[] = [];
  for (const own of timeline.streaks)
    origins.push({ own, ...(await originOf(branches, project, own, request, target)) });
  const excusesRSpec = origins.some(({ own, origin }) => origin !== 'own' && isRSpec(own.first));
  const diffs = (excusesRSpec && (await unlessDenied(reader.mergeRequestDiffs(project.id, request.iid)))?.diffs) || [];
  return { timeline, target, origins: withoutDoubtfulExcuses(origins, target, diffs) };
}

const isRSpec = ({ attempt }: Occurrence): boolean => attempt.verdict.category === 'rspec_failure';

/** Neither the target nor a flake excuses a job that shows signs of a further error, unless a failure of its own may account for that. */
function withoutDoubtfulExcuses(origins: StreakOrigin[], target: Timeline, diffs: FileDiff[]): StreakOrigin[] {
  const shared = origins.flatMap((each) => each.shared?.streak ?? []);
  const accountedFor = new Set(
    origins.flatMap(({ own, origin }) => (origin === 'own' ? own.occurrences.map(({ attempt }) => attempt) : [])),
  );
  const attemptsOf = (streaks: Streak[], { job }: Occurrence): FailedAttempt[] =>
    streaks.flatMap(({ occurrences }) => occurrences.flatMap((each) => (each.job === job ? each.attempt : [])));
  const isDoubtful = (seen: Occurrence): boolean =>
    hasErrorBeyond(seen, shared) ||
    (seen.attempt.retry === null &&
      (endsOtherwise(seen.attempt, attemptsOf(target.streaks, seen)) ||
        (isRSpec(seen) && mayHaveEndedRSpec(diffs, seen.attempt, attemptsOf(shared, seen)))));
  return origins.map((each) =>
    (each.origin === 'target_branch' || each.origin === 'flaky') &&
    each.own.occurrences.some((seen) => !accountedFor.has(seen.attempt) && isDoubtful(seen))
      ? { own: each.own, origin: 'own', shared: null }
      : each,
  );
}

async function originOf(
  branches: BranchTimelines,
  project: Project,
  own: Streak,
  request: MergeRequest,
  target: Timeline,
): Promise<Omit<StreakOrigin, 'own'> & Partial<StreakOrigin>> {
  const { reader } = branches;
  const { projectId } = target.branch;
  // What is not listed cannot be accounted for.
  if (own.occurrences.some(({ attempt }) => attempt.partial)) return { origin: 'own', shared: null };
  const excuse = transientCause(own) === null ? null : await originOfTransient(branches, project, own, request, target);
  if (excuse) return excuse;
  const lacksStatus =
    own.first.attempt.job.standIn?.kind === 'status' && sameOnTarget(own, target.streaks).length === 0;
  const timeline = lacksStatus
    ? await withStatuses(branches, await branches.of(project, request.targetBranch))
    : target;
  const [same] = sameOnTarget(own, timeline.streaks);
  if (same && (await inherits(reader, projectId, own, same, request)))
    return { origin: 'target_branch', shared: { timeline, streak: same } };
  const passedOnRetry = own.fix !== null && own.first.failure.test !== null;
  // Its author has been told that the target fails alike, and that the target has passed since is no reason to blame them.
  const failedAlongside = (same?.fix?.at ?? 0) >= own.first.pipeline.createdAt;
  const flakes = failedAlongside ? 1 : FLAKES_FOR_AN_EXCUSE;
  return {
    origin: passedOnRetry || (await isExcusedAsFlake(branches, own, request, target, flakes)) ? 'flaky' : 'own',
    shared: null,
  };
}

/** Null where its log is too unsure to tell. */
async function originOfTransient(
  branches: BranchTimelines,
  project: Project,
  own: Streak,
  request: MergeRequest,
  target: Timeline,
): Promise<StreakOrigin | null> {
  const timelines = [target, ...(await recentTimelines(branches.sources))];
  const lasting = await lastingInRequest(branches, project, request, own, timelines);
  const same =
    lasting === 'tied' ? undefined : target.streaks.findLast((each) => each.lasting && failsAlike(own, each));
  if (same && (await inherits(branches.reader, project.id, own, same, request)))
    return {
      own: { ...own, lasting: same.lasting },
      origin: 'target_branch',
      shared: { timeline: target, streak: same },
    };
  if (lasting || (same && !same.fix))
    return { own: { ...own, lasting: lasting ?? same?.lasting }, origin: 'own', shared: null };

  const recent = timelines.flatMap((timeline) => timeline.streaks.map((streak) => ({ timeline, streak })));
  const shared = recent.find(({ streak }) => !streak.fix && transientCause(streak) === transientCause(own)) ?? null;
  const elsewhere = recent.map(({ streak }) => streak);
  const { verdict, unreachable = [] } = own.first.attempt;
  const isOfHost = verdict.family === 'network' || unreachable.some(({ kind }) => kind === 'host');
  const changed = isOfHost ? await unlessDenied(branches.reader.mergeRequestDiffs(project.id, request.iid)) : null;
  const addsHost = mayAddHost(changed?.diffs ?? [], own, project.ciConfigPath);
  return comesFromEnvironment(own, elsewhere, addsHost) ? { own, origin: 'environment', shared } : null;
}

/** Whether the commit that was tested had the break in it: the culprit, and nothing that has undone it since. */
async function inherits(
  reader: GitLabReader,
  projectId: number,
  own: Streak,
  same: Streak,
  request: MergeRequest,
): Promise<boolean> {
  const tested = own.first.pipeline.sha;
  const commitsBetween = async (from: string, to: string): Promise<Commit[] | undefined> =>
    (await unlessDenied(reader.compare(projectId, from, to)))?.commits;
  const contains = async (sha: string): Promise<boolean> => (await commitsBetween(tested, sha))?.length === 0;
  if (isReland(request.title)) return false;

  const last = latestOf(same).pipeline.sha;
  // One that began and ended with no change reached every commit alike.
  if (same.start?.sha === same.first.pipeline.sha)
    return (same.fix?.at ?? Number.POSITIVE_INFINITY) > own.first.pipeline.createdAt;
  if (same.fix && (await contains(same.fix.pipeline.sha))) return false;
  const lacking = (await commitsBetween(tested, same.first.pipeline.sha))?.length;
  const inRange = same.start && lacking ? (await commitsBetween(same.start.sha, same.first.pipeline.sha))?.length : 1;
  // A base from within the range may have the culprit, and one from before it cannot.
  if (lacking === undefined || inRange === undefined || lacking >= inRange) return false;
  // The revert's own pipeline may not have ended yet, so the break can seem open to a reland on top of it.
  return (await commitsBetween(last, tested))?.every(({ reverts, title }) => !reverts && !isReland(title)) ?? false;
}

/** It is a known flake by what happened elsewhere, has not failed again on retry, and the change leaves it alone. */
async function isExcusedAsFlake(
  { sources, reader }: BranchTimelines,
  own: Streak,
  { iid }: MergeRequest,
  target: Timeline,
  fewestFlakes: number,
): Promise<boolean> {
  const { job, projectId } = own.first.attempt;
  const isOwn = ({ mergeRequest, ref }: TestRun): boolean => mergeRequest === iid || ref === job.ref;
  const flakiness = !isConfirmed(own) && (await readKnownFlake(sources, own, [target], (run) => !isOwn(run)));
  if (!flakiness || flakiness.flakes < fewestFlakes) return false;

  for (const testId of testsOf(own)) {
    const runs = await readTestRuns(sources, { projectId, testId }, flakiness.since, [target]);
    const earlier = runs.filter((run) => isOwn(run) && run.pipelineId < job.pipelineId);
    const inARow = earlier.length - earlier.findLastIndex(({ passed }) => passed);
    if (!explainsFailures(flakiness, inARow)) return false;
  }
  const changed = await unlessDenied(reader.mergeRequestDiffs(target.branch.projectId, iid));
  return changed?.complete === true && !touchesFailure(changed.diffs, own);
}
