import type { Analysis } from '../../diagnosis/analysis.js';
import { analyse } from '../../diagnosis/gather/analyse.js';
import { threadView } from '../../diagnosis/view/thread-view.js';
import { findCiLinks, findIssueLink } from '../../gitlab/ci-links.js';
import { readConversation } from '../../incidents/conversation.js';
import { inquiryAbout } from '../../incidents/inquiry.js';
import { UsageError } from '../../model/errors.js';
import { causeById } from '../../model/root-cause.js';
import type { Confidence, Verdict } from '../../model/verdict.js';
import { Readers } from '../../model/visibility.js';
import type { Context } from '../context.js';

export interface ExplainResult {
  rootCause: string;
  label: string;
  confidence: Confidence;
  /** Sentences, in Markdown. */
  reasons: string[];
  suspects: { iid: number | null; url: string; reasons: string[] }[];
  jobs: (Verdict & { source: string; label: string; job: string })[];
}

/** Analyses a pipeline, a job or an incident as the thread would, and posts nothing. */
export async function analyseAddress(context: Context, address: string): Promise<Analysis> {
  const { gitlab, scope } = context;
  const addresses = await scope.addresses();
  const always = { afresh: true, lookAhead: true, readers: Readers.TOKEN_HOLDER } as const;
  if (findCiLinks(address, addresses).length > 0)
    return analyse(context, { ...always, incident: null, texts: [address], posted: [] });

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
  return analyse(context, {
    ...inquiryAbout(project, issue, readConversation(discussions, identity), context.config),
    ...always,
  });
}

export function renderAnalysis({ templates, scheme }: Context, analysis: Analysis): string {
  return templates.render('thread', viewOf(analysis, scheme));
}

function viewOf(analysis: Analysis, scheme: Context['scheme']): ReturnType<typeof threadView> {
  return threadView(
    { analysis, guess: null, chosen: null, awaitsFindings: false, continued: false, mentionAuthors: false },
    scheme,
  );
}

export async function explainResult({ templates, scheme, logs }: Context, analysis: Analysis): Promise<ExplainResult> {
  const { guess, reason, lead, unrecognised, gaps } = viewOf(analysis, scheme);
  const jobs = analysis.failedJobs.map(async (failedJob) => {
    const { verdict } = await logs.read(failedJob);
    const { project, job } = failedJob;
    return {
      source: `${project.url}/-/jobs/${job.id}`,
      ...verdict,
      label: causeById(scheme, verdict.rootCause).label,
      job: job.name,
    };
  });
  return {
    rootCause: analysis.guess.cause,
    label: guess.label,
    confidence: guess.confidence,
    reasons: [
      ...(lead
        ? [templates.render('reason', { reason, job: lead.job }), templates.render('failed', { lead, unrecognised })]
        : []),
      ...gaps.map((gap) => templates.render('gap', { gap })),
    ].filter(Boolean),
    suspects: analysis.guess.suspects.map(({ iid, url, ties }) => ({
      iid,
      url,
      reasons: ties.map((tie) => templates.render('tie', { tie })),
    })),
    jobs: await Promise.all(jobs),
  };
}
