import type { BranchTimelines } from '../../breaks/gather/branch-timelines.js';
import { findOrigins, type MergeRequestStreaks, type StreakOrigin } from '../../breaks/gather/merge-request-origins.js';
import { readBranchPipeline } from '../../breaks/gather/read-branch-pipeline.js';
import { hasRun, inBranchOrder } from '../../breaks/timeline/branch-pipeline.js';
import { isBareStatus, sameOnTarget } from '../../breaks/timeline/origins.js';
import { showsAbsent } from '../../breaks/timeline/shows-absent.js';
import { type Streak, streaksIn, type Timeline, type TimelineStreak } from '../../breaks/timeline/streaks.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { MergeRequest } from '../../model/change.js';
import { mergeRequestOfRef, type Pipeline, type Project } from '../../model/pipeline.js';
import type { OriginTrace } from '../analysis.js';
import { symptomOfFailure, symptomOfLog } from '../judge/symptoms.js';
import { isAccused, isTied, NO_REVIEW, type Regression, type Suspect } from '../suspects.js';
import { changeOfRequest, firstParentLine } from './changes.js';
import { findSuspects } from './find-suspects.js';
import { SUSPECT_BUDGET } from './ranges.js';

/** Fewer untested merges are the rule with `rules: changes`, and worth a word only if one is tied to the failure. */
const LONG_SKIPPED = 5;
/** Each takes a search for suspects. */
const FAILURES_TRACED = 3;

export type TracedOrigin = StreakOrigin & { trace: OriginTrace };

export type TracedStreak = TimelineStreak & { trace?: OriginTrace };
export type TracedRequest = Omit<MergeRequestStreaks, 'origins'> & { origins: TracedOrigin[] };

interface Tested {
  branches: BranchTimelines;
  project: Project;
  request: MergeRequest;
  pipeline: Pipeline;
  target: Timeline;
}

type Traced = Pick<StreakOrigin, 'origin'> & Pick<OriginTrace, 'regression' | 'lastRun'>;

/** `findOrigins`, and for what that leaves to the merge request, the other changes that were first tested with it. */
export async function traceOrigins(
  branches: BranchTimelines,
  project: Project,
  request: MergeRequest,
  pipeline: Pipeline,
): Promise<TracedRequest> {
  const found = await findOrigins(branches, project, request, pipeline);
  const tested = { branches, project, request, pipeline, target: found.target };
  const open = found.origins
    .filter(({ origin, own }) => origin === 'own' && own.first.attempt.projectId === project.id)
    // What is not listed cannot be accounted for.
    .filter(({ own }) => !own.fix && !own.occurrences.some(({ attempt }) => attempt.partial))
    .slice(0, FAILURES_TRACED);
  const trace = async ({ own }: StreakOrigin): Promise<Traced | null> =>
    (await unlessDenied(inCarsAhead(tested, own))) ?? unlessDenied(inUntestedMerges(tested, own));

  const origins: TracedOrigin[] = [];
  for (const each of found.origins) {
    const { origin = each.origin, ...traced } = (open.includes(each) && (await trace(each))) || {};
    const fixed = Boolean(each.shared?.streak.fix);
    const unsure = origin === 'target_branch' && isBareStatus(each.own.first) && { unsure: true };
    origins.push({ ...each, origin, trace: { target: request.targetBranch, fixed, ...unsure, ...traced } });
  }
  return { ...found, origins };
}

/** A car's commit holds those of the cars ahead, whose pipelines tell which merge requests they are. */
async function inCarsAhead(tested: Tested, own: Streak): Promise<Traced | null> {
  const { branches, project, request, pipeline, target } = tested;
  const { sources, reader } = branches;
  const start = request.diff?.base ?? inBranchOrder(target.pipelines).at(-1)?.sha;
  if (mergeRequestOfRef(pipeline.ref)?.mode !== 'train' || !start) return null;
  const line = firstParentLine((await reader.compare(project.id, start, pipeline.sha)).commits, pipeline.sha);
  const listed = await reader.pipelines(project.id, { source: 'merge_request_event' });
  const cars = line.flatMap(({ sha }) => {
    const ran = listed.find((each) => each.sha === sha);
    const car = ran && mergeRequestOfRef(ran.ref);
    return ran && car?.mode === 'train' && car.iid !== request.iid ? { ran, iid: car.iid } : [];
  });
  const blaming = async (iid: number, ties: Suspect['ties']): Promise<Traced> => {
    const ahead = await reader.mergeRequest(project.id, iid);
    const change = { ...changeOfRequest(project, ahead), fromFork: ahead.fromFork, review: NO_REVIEW };
    return { origin: 'merge_train', regression: regressionOf(pipeline, { ...change, confidence: 'medium', ties }) };
  };

  // From the nearest car forward, until one shows that the failure was not there yet.
  let firstFailing: number | undefined;
  let passedOn: string | undefined;
  for (const { ran, iid } of cars.toReversed()) {
    const read = (await readBranchPipeline(sources, reader, project, ran)).pipeline;
    if (sameOnTarget(own, streaksIn([read])).some(({ fix }) => !fix)) firstFailing = iid;
    else if (showsAbsent(read, own.first, true) !== null) passedOn = ran.sha;
    if (passedOn) break;
  }
  if (firstFailing) return blaming(firstFailing, [{ kind: 'fails_alike', file: null, namedFile: null, weight: 1 }]);
  const nearest = cars.at(-1)?.ran.sha;
  if (!nearest) return null;
  if (passedOn === nearest) return { origin: 'own' };
  const { suspect } = await tiedAmong(tested, own, passedOn ?? start, nearest);
  // One with a number has been merged, and is no longer a car.
  const car = suspect?.iid === null && isAccused(suspect) && cars.find(({ ran }) => suspect.shas?.includes(ran.sha));
  return car ? blaming(car.iid, suspect.ties) : null;
}

/** The target's pipelines have skipped the job, so this one is the first to run it on what was merged since. */
async function inUntestedMerges(tested: Tested, own: Streak): Promise<Traced | null> {
  const { branches, project, request, pipeline, target } = tested;
  const before = inBranchOrder(target.pipelines).filter(({ createdAt }) => createdAt <= pipeline.createdAt);
  const last = before.findLast((each) => hasRun(each, own.first.job));
  const isSkipped = last && before.slice(before.indexOf(last) + 1).some(({ running }) => !running);
  if (!isSkipped) return null;

  const isMerged = (mergeRequestOfRef(pipeline.ref)?.mode ?? 'detached') !== 'detached';
  const base = isMerged ? (await branches.reader.commit(project.id, pipeline.sha)).parents[0] : request.diff?.base;
  if (!base) return null;
  const merges = firstParentLine((await branches.reader.compare(project.id, last.sha, base)).commits, base).length;
  if (merges === 0) return null;
  const { suspect, isOwn } = await tiedAmong(tested, own, last.sha, base);
  if (!suspect && merges < LONG_SKIPPED) return null;
  const lastRun = { url: last.url, merges };
  return { origin: isOwn ? 'own' : 'untested_target', lastRun, regression: suspect && regressionOf(pipeline, suspect) };
}

/** The change between `from` and `base` that the failure points at, unless it points as much at the merge request's own. */
async function tiedAmong(
  { branches: { sources, reader }, project, request, pipeline }: Tested,
  { first, occurrences }: Streak,
  from: string,
  base: string,
): Promise<{ suspect?: Suspect; isOwn: boolean }> {
  const { attempt } = first;
  const { log, verdict } = await sources.logs.read({ project, job: attempt.job, hasLog: attempt.hasLog });
  const inJob = occurrences.filter((each) => each.attempt === attempt);
  const ofLog = symptomOfLog(project, attempt, log, verdict, sources.categories);
  const isWholeLog = inJob.length === attempt.failures.length;
  const symptom = isWholeLog ? ofLog : symptomOfFailure(ofLog, first, inJob);
  const onlyTests = isWholeLog ? undefined : inJob.flatMap(({ failure }) => failure.test?.id ?? []);
  const search = (start: string, to: string): ReturnType<typeof findSuspects> => {
    const range = { reader: reader.withBudget(SUSPECT_BUDGET), project, branch: request.targetBranch, from: start, to };
    const clues = { jobProject: project, onlyTests, shards: [attempt.job.name] };
    return findSuspects(sources, { ...range, ...clues, stillFailsOn: to }, symptom, attempt.job);
  };
  const strength = ({ ties }: Suspect): number => Math.max(0, ...ties.map(({ weight }) => weight));

  const [likeliest] = (await search(from, base)).suspects;
  const suspect = likeliest && isTied(likeliest) ? likeliest : undefined;
  const ofRequest = await search(base, pipeline.sha);
  const ownTies = ofRequest.suspects.filter(isTied);
  const isUnread = (['changes', 'budget', 'unavailable'] as const).some((what) => ofRequest.missing.has(what));
  const isOwn = isUnread || ownTies.some((each) => !suspect || strength(each) >= strength(suspect));
  return { suspect: isOwn ? undefined : suspect, isOwn };
}

function regressionOf({ id, url }: Pipeline, suspect: Suspect): Regression {
  return {
    lastPass: null,
    firstFailure: { id, url },
    unchanged: false,
    ships: false,
    suspects: [suspect],
    missing: [],
  };
}
