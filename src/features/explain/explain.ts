import type { FailureOrigin } from '../../breaks/timeline/branch-pipeline.js';
import type { Analysis, FixedBy, Guess, OriginTrace } from '../../diagnosis/analysis.js';
import { jobIdsOf } from '../../diagnosis/analysis.js';
import { analyse } from '../../diagnosis/gather/analyse.js';
import { FROM_SCRATCH } from '../../diagnosis/gather/analysis-request.js';
import { openRevertOf } from '../../diagnosis/gather/existing-revert.js';
import type { Move } from '../../diagnosis/moves.js';
import { isProven, type PipelineLink } from '../../diagnosis/suspects.js';
import { tieView } from '../../diagnosis/view/guess-view.js';
import { type ThreadView, threadView, unpostedThread } from '../../diagnosis/view/thread-view.js';
import { findCiLinks, findIssueLink } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { lastPipelines } from '../../gitlab/last-pipelines.js';
import { analysisRequestFor } from '../../incidents/analysis-request.js';
import { readConversation } from '../../incidents/conversation.js';
import { correctionsIn } from '../../incidents/corrections.js';
import { settledAbout } from '../../incidents/gather/read-settled.js';
import { restoreCorrections } from '../../incidents/gather/restore-corrections.js';
import type { Templates } from '../../markdown/templates.js';
import { jobUrl, type Project, pipelineUrl } from '../../model/pipeline.js';
import { causeById } from '../../model/root-cause.js';
import { isoTime } from '../../model/time.js';
import type { Confidence, Verdict } from '../../model/verdict.js';
import type { Context } from '../context.js';
import { mergeRequestAt, projectAt, projectIfVisible, projectNamed, wrongAddress } from './address.js';
import type { BreakDetail } from './answers.js';
import { besideDefaultBranch } from './topic-branch.js';

export interface ExplainResult {
  rootCause: string;
  label: string;
  confidence: Confidence;
  /** Sentences, in Markdown. */
  reasons: string[];
  suspects: BreakDetail['suspects'];
  jobs: ExplainedJob[];
  /** The leading one first. */
  breaks: {
    /** The same from any pipeline that shows it, and in the dashboard and the SQL view. */
    id: string;
    jobs: ExplainedJob[];
    test: string | null;
    state: 'failing' | 'fixed';
    /** For a merge request's pipeline, and for a topic branch that fails as the default branch does. */
    origin?: FailureOrigin;
    /** The target's last pipeline with the job, where later ones have skipped it. */
    lastRun?: OriginTrace['lastRun'];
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

/** Analyses a merge request, a pipeline, a job or an incident as the thread would, and posts nothing. */
export async function analyseAddress(context: Context, address: string): Promise<Analysis> {
  const analysis = await analyseWhatIsAt(context, address);
  const [leading] = analysis.breaks;
  return { ...analysis, openRevert: leading && (await openRevertOf(context, leading)) };
}

async function analyseWhatIsAt(context: Context, address: string): Promise<Analysis> {
  const { gitlab, scope } = context;
  const addresses = await scope.addresses();

  if (findCiLinks(address, addresses).length > 0)
    return besideDefaultBranch(context, await analysePipeline(context, address));

  const requested = mergeRequestAt(address, addresses);
  if (requested) return analyseMergeRequest(context, await projectNamed(context, requested.projectPath), requested.iid);

  const link = findIssueLink(address, addresses);
  if (!link) throw wrongAddress(address, gitlab.url);
  const project = await projectNamed(context, link.projectPath);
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

async function analyseMergeRequest(context: Context, project: Project, iid: number): Promise<Analysis> {
  const reader = await context.reads.reader();
  const mergeRequest = await unlessDenied(reader.mergeRequest(project.id, iid));
  if (!mergeRequest) throw new Error(`${project.path} has no merge request !${iid} that GITLAB_TOKEN can see.`);
  const last = await lastPipelines(reader, project.id, await reader.mergeRequestPipelines(project.id, iid));
  if (!last[0]) throw new Error(`${project.path}!${iid} has no pipeline that GITLAB_TOKEN can see.`);
  const addresses = await context.scope.addresses();
  const links: string[] = [];
  for (const { id, projectId, url } of last) {
    const fork = (projectId ?? project.id) === project.id ? undefined : projectAt(url, addresses);
    if (fork) await projectIfVisible(context, fork);
    links.push(fork ? url : pipelineUrl(project, id));
  }
  return analyse(context, { ...FROM_SCRATCH, texts: [links.join(' ')], tested: { project, request: mergeRequest } });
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

/** An answer is given once, so it promises no update and no further try. */
function answerView(analysis: Analysis, scheme: Context['scheme']): ThreadView {
  const view = threadView(unpostedThread(analysis), scheme);
  return { ...view, gaps: view.gaps.map((gap) => ({ ...gap, once: true })) };
}

/** What could not be read, or why there is nothing to explain, in Markdown. */
export function gapSentences({ templates, scheme }: Context, analysis: Analysis): string[] {
  return answerView(analysis, scheme).gaps.map((gap) => templates.render('gap', { gap }));
}

export function renderAnalysis(context: Context, analysis: Analysis): string {
  const gaps = analysis.breaks.length === 0 && analysis.failedJobs.length === 0 ? gapSentences(context, analysis) : [];
  return gaps.join('\n\n') || context.templates.render('explanation', answerView(analysis, context.scheme));
}

export async function explainResult({ templates, scheme, logs }: Context, analysis: Analysis): Promise<ExplainResult> {
  const { guess, leading, gaps } = answerView(analysis, scheme);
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
    suspects: explainedSuspects(templates, analysis.guess),
    jobs: [...jobs.values()],
    breaks: analysis.breaks.map((diagnosis) => {
      const { id, symptoms, origin, since, began, guess, fixedBy: fix } = diagnosis;
      const range = diagnosis.regression?.range;
      return {
        id,
        jobs: [...new Set(jobIdsOf(diagnosis))].flatMap((jobId) => jobs.get(jobId) ?? []),
        test: symptoms[0].test,
        origin,
        lastRun: diagnosis.trace?.lastRun,
        state: fix ? 'fixed' : 'failing',
        since: since === null ? null : isoTime(since),
        firstFailure: began,
        range: range ? { changes: range.changes, url: range.url } : null,
        rootCause: guess.cause,
        confidence: guess.confidence,
        suspects: explainedSuspects(templates, guess),
        environment: (diagnosis.regression?.moves ?? []).map(({ evidence, ...move }) =>
          guess.basis === 'moved' ? { ...move, evidence } : { ...move, role: 'unrelated' },
        ),
        fixedBy: fix
          ? {
              kind: fix.kind,
              iid: fix.change?.iid ?? null,
              url: fix.change?.url ?? fix.pipeline.url,
              pipeline: fix.pipeline,
              at: isoTime(fix.at),
            }
          : null,
      };
    }),
  };
}

export function explainedSuspects(templates: Templates, { suspects }: Guess): ExplainResult['suspects'] {
  return suspects.map(({ iid, url, title, author, confidence, ties }) => ({
    iid,
    url,
    title: title ?? null,
    author,
    confidence,
    confirmed: isProven({ ties }),
    reasons: ties.map((tie) => templates.render('tie', { tie: tieView(tie) })),
  }));
}
