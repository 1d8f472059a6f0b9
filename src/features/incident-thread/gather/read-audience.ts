import { type Analysis, symptomsIn } from '../../../diagnosis/analysis.js';
import { analysisFor } from '../../../diagnosis/gather/analyse.js';
import { hiddenFrom } from '../../../diagnosis/gather/withhold.js';
import { isUnavailable } from '../../../gitlab/errors.js';
import { mayWriteInternalNotes, Readers } from '../../../gitlab/readers.js';
import type { Conversation } from '../../../incidents/conversation.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { Issue } from '../../../model/incident.js';
import type { Gap, Hidden, Project } from '../../../model/pipeline.js';
import type { Context } from '../../context.js';
import type { Shown, Situation } from '../decide/situation.js';
import type { Step } from '../decide/step.js';
import type { StepAudience } from '../view/private-text.js';
import type { RevertEvidence } from '../view/revert-request.js';

interface IncidentReaders {
  thread: Readers;
  /** The fewest that the bot can write for. The analysis is made for them. */
  fewest: Readers;
}

/** An internal note that somebody deleted, or that GitLab made an open one, is not posted again. */
export function readersOf(
  context: Context,
  home: Project,
  issue: Issue,
  { internalNote }: Conversation,
  stored: ThreadRecord,
): IncidentReaders {
  const thread = Readers.ofIssue(context, home, issue);
  const usable = internalNote ? internalNote.note.internal : !stored.internalNote;
  return { thread, fewest: usable ? Readers.ofInternalNote(context, home) : thread };
}

/** Shares the analysis out between the thread and, if its readers may see more, an internal note. */
export async function shareOut(
  context: Context,
  readers: IncidentReaders,
  analysis: Analysis,
  { thread, internalNote }: Conversation,
): Promise<Shown> {
  const inThread = await analysisFor(context, readers.thread, analysis, thread?.shown);
  const isInUse = Boolean(internalNote?.breaks.length);
  const tellsMore = (gap: Gap): boolean => {
    if (gap.kind !== 'less_visible' || readers.fewest === readers.thread) return false;
    const own = hiddenIn(analysis, gap.project);
    if (gap.hidden === 'unknown' || own === 'unknown') return isInUse;
    // A title alone is not worth a second note.
    return gap.hidden !== 'mergeRequests' && own !== gap.hidden;
  };
  const usesNote = inThread.gaps.some(tellsMore) && (isInUse || (await mayWriteNote(context)));
  const gaps = inThread.gaps.map((gap) => (usesNote && tellsMore(gap) ? { ...gap, inInternalNote: true } : gap));
  return {
    thread: { ...inThread, gaps },
    internalNote: usesNote ? analysis : null,
    hidden: await hiddenProjects(context, readers.thread, inThread),
  };
}

/** A revert is read by everybody who reads its project's merge requests, and a retry can reach further projects. */
export async function audienceOfSteps(
  context: Context,
  readers: IncidentReaders,
  steps: Step[],
  { issue, analysis }: Pick<Situation, 'issue' | 'analysis'>,
): Promise<StepAudience> {
  const reverts = new Map<number, RevertEvidence>();
  for (const { plan } of steps.filter((step) => step.type === 'revert')) {
    const ofRevert = Readers.ofMergeRequest(context, plan.project);
    reverts.set(plan.project.id, {
      analysis: await analysisFor(context, ofRevert, analysis),
      namesIncident: await ofRevert.mayName(issue, await context.scope.home()),
    });
  }
  const retries = steps.flatMap((step) => ('reply' in step && step.reply.details?.retry) || []);
  const jobs = retries.flatMap(({ starts, held }) => [
    ...starts,
    ...held.flatMap((each) => [...each.jobs, ...each.because]),
  ]);
  return { reverts, quotable: await readers.thread.quotable([...new Set(jobs.map(({ project }) => project))]) };
}

function hiddenIn({ gaps }: Analysis, path: string): Hidden | undefined {
  return gaps.flatMap((gap) => (gap.kind === 'less_visible' && gap.project === path ? gap.hidden : []))[0];
}

/** A gap tells only of a project from which the thread had something to withhold. A reply may have more. */
async function hiddenProjects({ scope }: Context, readers: Readers, analysis: Analysis): Promise<Shown['hidden']> {
  const paths = [
    ...symptomsIn(analysis.breaks).map(({ project }) => project.path),
    ...analysis.gaps.flatMap((gap) => (gap.kind === 'less_visible' ? gap.project : [])),
  ];
  const found: Shown['hidden'] = [];
  for (const path of new Set(paths)) {
    const known = symptomsIn(analysis.breaks).find(({ project }) => project.path === path)?.project;
    const hidden = await hiddenFrom(readers, await scope.locate(known ?? { path }));
    if (hidden) found.push({ path, id: known?.id ?? null, hidden });
  }
  return found;
}

async function mayWriteNote(context: Context): Promise<boolean> {
  return mayWriteInternalNotes(context, await context.scope.home()).catch((error) =>
    isUnavailable(error) ? false : Promise.reject(error),
  );
}
