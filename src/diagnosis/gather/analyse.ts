import { BranchTimelines } from '../../breaks/gather/branch-timelines.js';
import { timelinesOfJobs } from '../../breaks/gather/read-branch-pipeline.js';
import type { BreakSources } from '../../breaks/gather/sources.js';
import { transientCauseOf } from '../../breaks/timeline/outages.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { MAX_PIPELINES, PipelineWalk } from '../../gitlab/pipeline-walk.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import type { Readers } from '../../gitlab/readers.js';
import { currentClusterer, type Sources } from '../../history/sources.js';
import { countsForBranch, type Gap } from '../../model/pipeline.js';
import { type Analysis, type Diagnosis, jobIdsOf, type Symptom, symptomsIn, withSymptoms } from '../analysis.js';
import { judge } from '../judge/guess.js';
import { withLaterPass } from '../judge/vanished.js';
import type { AnalysisRequest } from './analysis-request.js';
import { diagnose } from './diagnose.js';
import { type FoundStreaks, findStreaks } from './find-streaks.js';
import { findOutage } from './outage.js';
import { recalledVerdicts, type SymptomSources, withDetail } from './read-symptoms.js';
import { historyOf } from './symptom-history.js';
import { withhold } from './withhold.js';

const SYMPTOMS_QUOTED = 5;
/** As many as get a row of their own in the thread. */
const SYMPTOMS_WITH_HISTORY = 8;

/** Reads what the incident is about. What cannot be read becomes a gap, so there is always something to post. */
export async function analyse(given: BreakSources, request: AnalysisRequest): Promise<Analysis> {
  const posted = symptomsIn(request.posted);
  const sources = request.rereadsLogs ? given : { ...given, recalled: recalledVerdicts(posted) };
  const reader = await sources.reads.reader();
  const postedJobs = posted.flatMap(({ jobs }) => jobs);
  const walk = new PipelineWalk(reader, sources.scope, {
    maxPipelines: MAX_PIPELINES + request.breakLinks.length,
    now: sources.now,
    seenBefore: [
      ...[...request.breakLinks, ...postedJobs].map(({ pipelineId }) => ({
        kind: 'pipeline' as const,
        id: pipelineId,
      })),
      ...request.posted.map(({ began }) => ({ kind: 'pipeline' as const, id: began.id })),
      ...postedJobs.map(({ id }) => ({ kind: 'job' as const, id })),
    ],
  });
  const found = await findStreaks(new BranchTimelines(sources, reader), walk, request);
  const from = { sources, linked: walk.failedJobs, posted, rereadsLogs: request.rereadsLogs };

  const onBranches = await diagnose(from, reader, found.own, request, true);
  await request.onDiagnosed?.(onBranches, [...new Set(found.own.map(({ timeline }) => timeline.branch))]);
  const diagnosed = [...onBranches, ...(await offBranches(from, reader, found, request))];
  const gaps: Gap[] = [...walk.gaps, ...found.gaps];
  if (diagnosed.length === 0 && gaps.length === 0) gaps.push({ kind: found.linked ? 'no_failed_job' : 'no_link' });

  const breaks = await withEvidence(from, judge({ breaks: diagnosed, gaps }).breaks, request);
  const shown = judge(await withhold(sources.scope, request.readers, { breaks, gaps }, request.posted));
  const jobIds = new Set(shown.breaks.flatMap(jobIdsOf));
  return {
    ...shown,
    failedJobs: walk.failedJobs.filter(({ job }) => jobIds.has(job.id)),
    runningJobs: walk.visited.flatMap(({ jobs }) => jobs.filter(({ status }) => status === 'running')),
    failing: found.own.filter(({ streak }) => !streak.fix),
    outage: symptomsIn(breaks).some(transientCauseOf) ? await findOutage(sources, reader, found.own) : null,
  };
}

/** An analysis as more people may read it than it was made for. `posted` is what those are shown already. */
export async function analysisFor(
  { scope }: Pick<Sources, 'scope'>,
  readers: Readers,
  analysis: Analysis,
  posted: Diagnosis[] = [],
): Promise<Analysis> {
  return { ...analysis, ...judge(await withhold(scope, readers, analysis, posted)) };
}

/** The failures that no timeline has: those of a tag, and those whose branch or link is gone or cannot be read now. */
async function offBranches(
  from: SymptomSources,
  reader: GitLabReader,
  { all, followed = [] }: FoundStreaks,
  request: AnalysisRequest,
): Promise<Diagnosis[]> {
  const onBranch = new Set(all?.flatMap(({ occurrences }) => occurrences.map(({ attempt }) => attempt.job.id)));
  const loose = from.linked.filter(({ job }) => !onBranch.has(job.id));
  const looseIds = new Set(loose.map(({ job }) => job.id));
  // What the thread says of a branch stands while that cannot be followed.
  const kept = request.posted.filter((diagnosis) => {
    const ids = jobIdsOf(diagnosis);
    const isReadAgain = ids.some((id) => looseIds.has(id)) && all !== null && !diagnosis.regression;
    return !ids.some((id) => onBranch.has(id)) && !isReadAgain;
  });
  const told = new Set(kept.flatMap(jobIdsOf));
  const timelines = await timelinesOfJobs(
    from.sources,
    reader,
    loose.filter(({ job }) => !told.has(job.id)),
  );
  const streaks = timelines.flatMap((timeline) => timeline.streaks.map((streak) => ({ timeline, streak })));
  const followedUp = kept.map((diagnosis) => {
    const ids = jobIdsOf(diagnosis);
    const own = followed.find(({ links }) =>
      links.some(
        ({ pipelineId, jobIds }) => pipelineId === diagnosis.began.id || jobIds?.some((id) => ids.includes(id)),
      ),
    );
    return withLaterPass(diagnosis, own?.timeline.pipelines ?? []);
  });
  const found = await diagnose(from, reader, streaks, request, false);
  if (all === null) return [...followedUp, ...found];
  return [...followedUp, ...(await Promise.all(found.map((each) => withBranchIfItCounts(reader, each))))];
}

/** A dangling pipeline, or a child that nothing waits for, has a branch's name and does not make that branch red. */
async function withBranchIfItCounts(reader: GitLabReader, diagnosis: Diagnosis): Promise<Diagnosis> {
  const ref = { projectId: diagnosis.symptoms[0].project.id, pipelineId: diagnosis.began.id };
  const pipeline = await unlessDenied(reader.pipeline(ref));
  return !pipeline || countsForBranch(pipeline) ? diagnosis : { ...diagnosis, branch: null };
}

/** Quotes the leading symptoms, and looks them up in the history. */
async function withEvidence(from: SymptomSources, ranked: Diagnosis[], request: AnalysisRequest): Promise<Diagnosis[]> {
  const all = symptomsIn(ranked);
  const clusterer = await currentClusterer(from.sources);
  const complete = async (symptom: Symptom, { tests, regression }: Diagnosis): Promise<Symptom> => {
    const rank = all.indexOf(symptom);
    const quoted = await withDetail(from, symptom, rank < SYMPTOMS_QUOTED);
    const job = from.linked.find((each) => each.job.id === symptom.jobs[0]?.id)?.job;
    if (rank >= SYMPTOMS_WITH_HISTORY || !job) return quoted;
    const failedAt = job.createdAt ?? from.sources.now();
    const history = await historyOf(from.sources, quoted, { ...request, clusterer, failedAt, isOneTest: tests === 1 });
    // In a run without a database the counts that the thread gave stand. The issues may have become confidential.
    const before = from.posted.find(({ key }) => key === symptom.key)?.history;
    const kept = before && {
      ...before,
      knownIssue: null,
      duplicateOf: null,
      ...(regression?.confirmed && { flaky: null }),
    };
    return { ...quoted, history: history ?? kept };
  };
  return Promise.all(
    ranked.map(async (each) => withSymptoms(each, await Promise.all(each.symptoms.map((one) => complete(one, each))))),
  );
}
