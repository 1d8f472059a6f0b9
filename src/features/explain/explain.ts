import type { FailureOrigin } from '../../breaks/timeline/branch-pipeline.js';
import type { Analysis, FixedBy, Guess } from '../../diagnosis/analysis.js';
import { jobIdsOf } from '../../diagnosis/analysis.js';
import { analyse } from '../../diagnosis/gather/analyse.js';
import { FROM_SCRATCH } from '../../diagnosis/gather/analysis-request.js';
import type { Move } from '../../diagnosis/moves.js';
import { isProven, type PipelineLink } from '../../diagnosis/suspects.js';
import { tieView } from '../../diagnosis/view/guess-view.js';
import { threadView, unpostedThread } from '../../diagnosis/view/thread-view.js';
import { findCiLinks, findIssueLink } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { analysisRequestFor } from '../../incidents/analysis-request.js';
import { readConversation } from '../../incidents/conversation.js';
import { correctionsIn } from '../../incidents/corrections.js';
import { settledAbout } from '../../incidents/gather/read-settled.js';
import { restoreCorrections } from '../../incidents/gather/restore-corrections.js';
import { UsageError } from '../../model/errors.js';
import { jobUrl } from '../../model/pipeline.js';
import { causeById } from '../../model/root-cause.js';
import type { Instant } from '../../model/time.js';
import type { Confidence, Verdict } from '../../model/verdict.js';
import type { Context } from '../context.js';

export interface ExplainResult {
  rootCause: string;
  label: string;
  confidence: Confidence;
  /** Sentences, in Markdown. */
  reasons: string[];
  suspects: {
    iid: number | null;
    url: string;
    title: string | null;
    author: string | null;
    confidence: Confidence;
    /** Proven by a bisection, or by a revert that fixed the break. */
    confirmed: boolean;
    reasons: string[];
  }[];
  jobs: ExplainedJob[];
  /** The leading one first. */
  breaks: {
    /** The same from any pipeline that shows it, and in the dashboard and the SQL view. */
    id: string;
    jobs: ExplainedJob[];
    test: string | null;
    state: 'failing' | 'fixed';
    /** Only for a merge request's pipeline. */
    origin?: FailureOrigin;
    since: string | null;
    firstFailure: PipelineLink | null;
    /** How many changes landed between the last pass and the first failure, and GitLab's comparison of them. */
    range: { changes: number; url: string } | null;
    rootCause: string;
    confidence: Confidence;
    suspects: ExplainResult['suspects'];
    /** What moved outside the repository since the last pass. */
    environment: Move[];
    /** `url` is the change's or, without one, the pipeline's. */
    fixedBy: { kind: FixedBy['kind']; iid: number | null; url: string; pipeline: PipelineLink; at: string } | null;
  }[];
}

type ExplainedJob = Verdict & { source: string; label: string; job: string };

/** Analyses a pipeline, a job or an incident as the thread would, and posts nothing. */
export async function analyseAddress(context: Context, address: string): Promise<Analysis> {
  const { gitlab, scope } = context;
  const addresses = await scope.addresses();

  if (findCiLinks(address, addresses).length > 0) return analysePipeline(context, address);

  const link = findIssueLink(address, addresses);
  const project = link && (await scope.locate({ path: link.projectPath }));
  if (!project)
    throw new UsageError(`Expected the address of a pipeline, job or incident on ${gitlab.url}, not ${address}`);
  if (typeof project === 'string')
    throw new Error(`GitLab has no project ${link.projectPath} that GITLAB_TOKEN can see.`);
  const ref = { projectId: project.id, iid: link.iid };
  const [issue, discussions, identity] = await Promise.all([
    gitlab.issues.show(ref),
    gitlab.issues.discussions(ref),
    gitlab.accounts.identity(),
  ]);
  const conversation = readConversation(discussions, identity);
  const request = analysisRequestFor(project, issue, conversation, identity);
  const corrections = correctionsIn(conversation);
  await restoreCorrections(context, corrections, request.posted);
  return analyse(context, { ...FROM_SCRATCH, ...request, corrections });
}

async function analysePipeline(context: Context, address: string): Promise<Analysis> {
  const request = { ...FROM_SCRATCH, texts: [address] };
  const analysis = await analyse(context, request);
  const unsettled = analysis.breaks.filter(
    ({ regression, since }) =>
      regression &&
      !regression.attribution &&
      since &&
      (regression.suspects.length > 0 || context.config.bisect.jobs.length > 0),
  );
  const settled = unsettled.length > 0 && (await unlessDenied(settledAbout(context, unsettled)));
  if (!settled || settled.attributions.length + settled.cleared.length === 0) return analysis;
  return analyse(context, { ...request, corrections: { ...settled, categories: {}, tracked: {} } });
}

export function renderAnalysis({ templates, scheme }: Context, analysis: Analysis): string {
  return templates.render('explanation', threadView(unpostedThread(analysis), scheme));
}

export async function explainResult({ templates, scheme, logs }: Context, analysis: Analysis): Promise<ExplainResult> {
  const { guess, leading, gaps } = threadView(unpostedThread(analysis), scheme);
  const jobs = new Map<number, ExplainedJob>();
  for (const failedJob of analysis.failedJobs) {
    const { project, job } = failedJob;
    const { verdict } = await logs.read(failedJob);
    jobs.set(job.id, {
      source: jobUrl(project, job),
      ...verdict,
      label: causeById(scheme, verdict.rootCause).label,
      job: job.name,
    });
  }
  const suspectsOf = ({ suspects }: Guess): ExplainResult['suspects'] =>
    suspects.map(({ iid, url, title, author, confidence, ties }) => ({
      iid,
      url,
      title: title ?? null,
      author,
      confidence,
      confirmed: isProven({ ties }),
      reasons: ties.map((tie) => templates.render('tie', { tie: tieView(tie) })),
    }));
  const iso = (instant: Instant): string => new Date(instant).toISOString();
  return {
    rootCause: analysis.guess.cause,
    label: guess.label,
    confidence: guess.confidence,
    reasons: [
      ...(leading?.failure
        ? [
            leading.reason.blamed ? templates.render('blamed', { blamed: leading.reason.blamed }) : '',
            templates.render('reason', { reason: leading.reason, job: leading.failure.job }),
            templates.render('failed', { failure: leading.failure }),
          ]
        : []),
      ...gaps.map((gap) => templates.render('gap', { gap })),
    ].filter(Boolean),
    suspects: suspectsOf(analysis.guess),
    jobs: [...jobs.values()],
    breaks: analysis.breaks.map((diagnosis) => {
      const { id, symptoms, origin, since, began, guess, fixedBy: fix } = diagnosis;
      const range = diagnosis.regression?.range;
      return {
        id,
        jobs: [...new Set(jobIdsOf(diagnosis))].flatMap((jobId) => jobs.get(jobId) ?? []),
        test: symptoms[0].test,
        origin,
        state: fix ? 'fixed' : 'failing',
        since: since === null ? null : iso(since),
        firstFailure: began,
        range: range ? { changes: range.changes, url: range.url } : null,
        rootCause: guess.cause,
        confidence: guess.confidence,
        suspects: suspectsOf(guess),
        environment: (diagnosis.regression?.moves ?? []).map(({ evidence, ...move }) =>
          guess.basis === 'moved' ? { ...move, evidence } : { ...move, role: 'unrelated' },
        ),
        fixedBy: fix
          ? {
              kind: fix.kind,
              iid: fix.change?.iid ?? null,
              url: fix.change?.url ?? fix.pipeline.url,
              pipeline: fix.pipeline,
              at: iso(fix.at),
            }
          : null,
      };
    }),
  };
}
