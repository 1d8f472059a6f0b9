import type { LogFacts } from '../../breaks/timeline/job-failures.js';
import type { LogReader } from '../../history/log-reader.js';
import type { FailedJob, LogState } from '../../model/pipeline.js';
import type { Finding, FindingJob } from '../analysis.js';
import { detailOf, findingOf, mergeFindings } from '../judge/group-findings.js';

/** How many of the leading findings are quoted. */
const DETAILED_FINDINGS = 5;
const WORTH_ANOTHER_TRY = new Set<LogState>(['empty', 'forbidden', 'unavailable']);

export interface FindingSources {
  failedJobs: FailedJob[];
  /** What the thread already says. It stays, even when its log or link has since gone. */
  posted: Finding[];
  /** Take the posted jobs' verdicts anew wherever their logs can still be read. */
  reread: boolean;
  logs: Pick<LogReader, 'read'>;
  /** The projects whose logs may be quoted. What was withheld from one of them is read again. */
  quotable: number[];
}

/** One finding for each way in which the jobs failed, reading only the logs that the thread does not cover yet. */
export async function gatherFindings({
  failedJobs,
  posted,
  reread,
  logs,
  quotable,
}: FindingSources): Promise<Finding[]> {
  const failedJobOf = new Map(failedJobs.map((failedJob) => [failedJob.job.id, failedJob]));
  const readable = new Set<number>();
  for (const failedJob of reread ? failedJobs : []) {
    if ((await logs.read(failedJob)).log === 'read') readable.add(failedJob.job.id);
  }
  const isStale = (job: FindingJob): boolean => {
    const failedJob = failedJobOf.get(job.id);
    if (!failedJob) return false;
    return (
      readable.has(job.id) ||
      WORTH_ANOTHER_TRY.has(job.log) ||
      (job.name === null && quotable.includes(failedJob.project.id))
    );
  };
  const kept = posted
    .map((finding) => ({
      ...finding,
      jobs: finding.jobs
        .filter((job) => !isStale(job))
        .map((job) => ({ ...job, retry: failedJobOf.get(job.id)?.retry ?? job.retry })),
    }))
    .filter((finding) => finding.jobs.length > 0);

  const covered = new Set(kept.flatMap((finding) => finding.jobs.map((job) => job.id)));
  const fresh = await Promise.all(
    failedJobs
      .filter(({ job }) => !covered.has(job.id))
      .map(async (failedJob) => {
        const { project, job, retry } = failedJob;
        const { log, verdict } = await logs.read(failedJob);
        return findingOf(
          project,
          job.ref,
          { id: job.id, pipelineId: job.pipelineId, name: job.name, log, retry },
          verdict,
        );
      }),
  );

  return mergeFindings([...kept, ...fresh]);
}

/** Only the leading findings are quoted, and those that were quoted before. */
export async function withDetail(
  finding: Finding,
  rank: number,
  { failedJobs, posted, logs }: FindingSources,
): Promise<Finding> {
  if (finding.course?.beside) return finding;
  if (rank >= DETAILED_FINDINGS && !posted.some(({ key, detail }) => detail && key === finding.key))
    return { ...finding, detail: null };
  const failedJob = failedJobs.find(({ job }) => job.id === finding.jobs[0]?.id);
  if (finding.detail || !failedJob) return finding;
  // It has moved up since it was first read.
  const { log, verdict } = await logs.read(failedJob);
  return log === finding.jobs[0]?.log ? { ...finding, detail: detailOf(verdict) } : finding;
}

/** The verdicts that the posted findings hold whole, by job id. */
export function recalledVerdicts(posted: Finding[]): Map<number, LogFacts> {
  return new Map(
    posted.flatMap(({ detail, jobs, cluster = null, ...finding }) => {
      if (!detail?.clues || !detail.quote || !detail.sole) return [];
      const verdict = {
        ...finding,
        ...detail.clues,
        cluster,
        excerpt: detail.quote.excerpt,
        evidence: { line: 0, text: detail.quote.line },
      };
      // Other jobs may have failed the same way in other tests.
      const told =
        detail.clues.tests.length > 0
          ? jobs.slice(0, 1)
          : jobs.filter(({ pipelineId }) => pipelineId === jobs[0]?.pipelineId);
      return told.flatMap(({ id, log }) => (log === 'read' ? [[id, verdict] as const] : []));
    }),
  );
}
