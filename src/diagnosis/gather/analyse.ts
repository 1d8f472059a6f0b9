import { BranchReaders } from '../../breaks/gather/branch-readers.js';
import { CiReader } from '../../breaks/gather/ci-reader.js';
import type { BreakSources } from '../../breaks/gather/sources.js';
import { MAX_PIPELINES, PipelineWalk } from '../../gitlab/pipeline-walk.js';
import type { Readers } from '../../gitlab/readers.js';
import { currentClusterer, type Sources } from '../../history/sources.js';
import type { FailedJob, Gap } from '../../model/pipeline.js';
import type { Analysis, Finding } from '../analysis.js';
import { withCategory } from '../judge/corrections.js';
import { guessRootCause } from '../judge/guess.js';
import { judgeBreaks } from '../judge/judge-breaks.js';
import { rankFindings } from '../judge/rank-findings.js';
import type { TiedFinding } from '../judge/tie-to-breaks.js';
import { tieToBreaks } from '../judge/tie-to-breaks.js';
import { withSuspects } from './diagnose.js';
import { findBreaks } from './find-breaks.js';
import { historyOf } from './finding-history.js';
import type { FindingSources } from './findings.js';
import { gatherFindings, recalledVerdicts, withDetail } from './findings.js';
import type { Inquiry } from './inquiry.js';
import { findOutage } from './outage.js';
import { type Evidence, withhold } from './withhold.js';

/** As many as get a row of their own in the thread. */
const FINDINGS_WITH_HISTORY = 8;

/** Reads what the incident is about. What cannot be read becomes a gap, so there is always something to post. */
export async function analyse(sources: BreakSources, inquiry: Inquiry): Promise<Analysis> {
  const reader = new CiReader(sources, inquiry.afresh ? new Map() : recalledVerdicts(inquiry.posted));
  const walk = new PipelineWalk(reader, sources.scope, MAX_PIPELINES + inquiry.breakLinks.length);
  const { own, all, linked, gaps: timelineGaps } = await findBreaks(new BranchReaders(sources, reader), walk, inquiry);

  const evidence = {
    failedJobs: walk.failedJobs,
    posted: inquiry.posted.filter(({ course }) => !course?.beside),
    reread: inquiry.afresh,
    logs: reader,
    quotable: await inquiry.readers.quotable([...new Set(walk.failedJobs.map(({ project }) => project))]),
  };
  // Where the branch could not be followed, what the thread says of it stands.
  const tied = all ? tieToBreaks(await gatherFindings(evidence), own, all) : await asPosted(evidence, inquiry.posted);
  for (const each of tied) each.finding = await corrected(sources, each.finding, inquiry);
  const ranked = await Promise.all(
    rankFindings(tied.map(({ finding }) => finding)).map(async (finding, rank) => ({
      tie: tied.find((each) => each.finding === finding)?.tie ?? null,
      finding: await withHistory(sources, await withDetail(finding, rank, evidence), rank, walk.failedJobs, inquiry),
    })),
  );
  const diagnosed = await withSuspects(sources, ranked, walk.failedJobs, inquiry);
  const gaps: Gap[] = [...walk.gaps, ...timelineGaps];
  if (diagnosed.length === 0 && gaps.length === 0) gaps.push({ kind: linked ? 'no_failed_job' : 'no_link' });
  const shown = judged(await withhold(sources.scope, inquiry.readers, { findings: diagnosed, gaps }, inquiry.posted));
  const jobIds = new Set(shown.findings.flatMap(({ jobs }) => jobs.map(({ id }) => id)));
  return {
    ...shown,
    failedJobs: walk.failedJobs.filter(({ job }) => jobIds.has(job.id)),
    failing: own.filter((each) => !each.break.fix),
    outage: await findOutage(sources, own),
  };
}

/** An analysis as more people may read it than it was made for. `posted` is what those are shown already. */
export async function analysisFor(
  { scope }: Pick<Sources, 'scope'>,
  readers: Readers,
  analysis: Analysis,
  posted: Finding[] = [],
): Promise<Analysis> {
  return { ...analysis, ...judged(await withhold(scope, readers, analysis, posted)) };
}

function judged({ findings, gaps }: Evidence): Pick<Analysis, 'findings' | 'gaps' | 'guess'> {
  const breaks = judgeBreaks(findings, gaps);
  const guess = breaks[0]?.guess ?? guessRootCause([], gaps).guess;
  return { findings: breaks.flatMap((each) => each.findings), gaps, guess };
}

async function corrected(
  { store, categories }: BreakSources,
  finding: Finding,
  { corrections }: Inquiry,
): Promise<Finding> {
  const id =
    corrections?.categories[finding.key] ??
    (finding.cluster && (await store.corrections.of(finding.project.id)).get(finding.cluster));
  return withCategory(
    finding,
    categories.find((category) => category.id === id),
  );
}

async function asPosted(evidence: FindingSources, posted: Finding[]): Promise<TiedFinding[]> {
  const known = new Set(posted.flatMap(({ jobs }) => jobs.map(({ id }) => id)));
  const untouched =
    !evidence.reread &&
    evidence.failedJobs.every(({ job }) => known.has(job.id)) &&
    posted.some(({ course }) => course);
  return (untouched ? posted : await gatherFindings(evidence)).map((finding) => ({ finding, tie: null }));
}

/**
 * Where the database knows nothing, as in a run without one, the counts that the thread gave before stand.
 * The issues that it named do not: they may have become confidential.
 */
async function withHistory(
  sources: Sources,
  finding: Finding,
  rank: number,
  failedJobs: FailedJob[],
  inquiry: Inquiry,
): Promise<Finding> {
  const job = failedJobs.find((failedJob) => failedJob.job.id === finding.jobs[0]?.id)?.job;
  if (rank >= FINDINGS_WITH_HISTORY || !job) return finding;
  const history = await historyOf(sources, finding, {
    ...inquiry,
    clusterer: await currentClusterer(sources),
    failedAt: job.createdAt ?? sources.now(),
  });
  const before = finding.history ?? inquiry.posted.find(({ key }) => key === finding.key)?.history;
  return { ...finding, history: history ?? (before && { ...before, knownIssue: null, duplicateOf: null }) };
}
