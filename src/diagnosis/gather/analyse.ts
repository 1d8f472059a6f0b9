import { findCiLinks } from '../../gitlab/ci-links.js';
import { PipelineWalk } from '../../gitlab/pipeline-walk.js';
import type { Scope } from '../../gitlab/scope.js';
import { currentClusterer, type Sources } from '../../history/sources.js';
import type { IssueRef } from '../../model/incident.js';
import type { FailedJob, Gap, PipelineRef, Project } from '../../model/pipeline.js';
import type { Readers } from '../../model/visibility.js';
import type { Analysis, Finding } from '../analysis.js';
import { withheld } from '../judge/group-findings.js';
import { guessRootCause } from '../judge/guess.js';
import { withLaterPasses, withRegressions } from './diagnose.js';
import { historyOf } from './finding-history.js';
import { gatherFindings } from './findings.js';

/** As many as get a row of their own in the thread. */
const FINDINGS_WITH_HISTORY = 8;

export interface Found {
  pipelines: PipelineRef[];
  failedJobs: FailedJob[];
}

export interface Inquiry {
  incident: IssueRef | null;
  /** Texts that may hold links. Each is tried only if those before it led to no failed job. */
  texts: string[];
  posted: Finding[];
  /** Read again what was posted, as after a change of rules. */
  afresh: boolean;
  /** Look at the pipelines that came after the failure. */
  lookAhead: boolean;
  /** Called once the failed jobs are known, before anything else is read about them. */
  onFound?: (found: Found) => Promise<void>;
  /** Who will read the result. Logs that fewer people can see are not quoted. */
  readers: Readers;
}

/** Reads what the links lead to. What cannot be read becomes a gap, so there is always something to post. */
export async function analyse(sources: Sources, inquiry: Inquiry): Promise<Analysis> {
  const { gitlab, scope, logs } = sources;
  const { mayQuote } = inquiry.readers;
  const addresses = await scope.addresses();
  const linksByText = inquiry.texts.map((text) => findCiLinks(text, addresses));

  const walk = new PipelineWalk(gitlab.ci, scope, mayQuote);
  for (const links of linksByText) {
    if (walk.failedJobs.length === 0) await walk.follow(links);
  }

  const { failedJobs, pipelines } = walk;
  await inquiry.onFound?.({ failedJobs, pipelines });
  const gathered = await gatherFindings({ failedJobs, posted: inquiry.posted, reread: inquiry.afresh, logs, mayQuote });
  const diagnosis = { failedJobs, mayQuote, lookAhead: inquiry.lookAhead };
  const traced = await withRegressions(sources, await withHistory(sources, gathered, failedJobs, inquiry), diagnosis);
  const lessVisible = await lessVisibleProjects(gathered, scope, mayQuote);
  const findings = (await withLaterPasses(sources, traced, diagnosis)).map((finding) =>
    lessVisible.has(finding.project.id) ? withheld(finding) : finding,
  );

  const gaps: Gap[] = [
    ...walk.gaps,
    ...[...lessVisible.values()].map((project) => ({ kind: 'less_visible' as const, project })),
  ];
  if (findings.length === 0 && gaps.length === 0) {
    gaps.push({ kind: linksByText.flat().length > 0 ? 'no_failed_job' : 'no_link' });
  }
  return { ...guessRootCause(findings, gaps), gaps, failedJobs };
}

/** Checks what was posted earlier too, since a confidential incident can be made public. */
async function lessVisibleProjects(
  findings: Finding[],
  scope: Scope,
  mayQuote: (project: Project) => boolean,
): Promise<Map<number, string>> {
  const lessVisible = new Map<number, string>();
  for (const where of new Map(findings.map(({ project }) => [project.id, project])).values()) {
    const project = await scope.locate(where);
    if (typeof project !== 'string' && !mayQuote(project)) lessVisible.set(project.id, project.path);
  }
  return lessVisible;
}

/**
 * Where the database knows nothing, as in a run without one, the counts that the thread gave before stand.
 * The issues that it named do not: they may have become confidential.
 */
async function withHistory(
  sources: Sources,
  findings: Finding[],
  failedJobs: FailedJob[],
  inquiry: Inquiry,
): Promise<Finding[]> {
  const clusterer = await currentClusterer(sources);
  return Promise.all(
    findings.map(async (finding, rank) => {
      const job = failedJobs.find((failedJob) => failedJob.job.id === finding.jobs[0]?.id)?.job;
      if (rank >= FINDINGS_WITH_HISTORY || !job) return finding;
      const history = await historyOf(sources, finding, {
        ...inquiry,
        clusterer,
        failedAt: job.createdAt ?? sources.now(),
      });
      return {
        ...finding,
        history: history ?? (finding.history && { ...finding.history, knownIssue: null, duplicateOf: null }),
      };
    }),
  );
}
