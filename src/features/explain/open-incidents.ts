import type { BreakLink } from '../../breaks/timeline/break-links.js';
import { type Diagnosis, jobIdsOf } from '../../diagnosis/analysis.js';
import { analyse } from '../../diagnosis/gather/analyse.js';
import { type AnalysisRequest, FROM_SCRATCH } from '../../diagnosis/gather/analysis-request.js';
import { asChosen } from '../../diagnosis/judge/as-chosen.js';
import { judge } from '../../diagnosis/judge/guess.js';
import { changesIn, withoutChanges } from '../../diagnosis/judge/withheld.js';
import { findCiLinks } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { analysisRequestFor } from '../../incidents/analysis-request.js';
import { type Conversation, readConversation } from '../../incidents/conversation.js';
import { correctionsIn } from '../../incidents/corrections.js';
import { isMasterBroken } from '../../incidents/selection.js';
import type { Issue } from '../../model/incident.js';
import { causeOfLabel } from '../../model/root-cause.js';
import { mayOpen, mayReadLogs, type Viewer } from '../../model/viewer.js';
import type { Context } from '../context.js';
import type { BreakDetail } from './answers.js';
import { breakAnswers } from './break-answers.js';

/** Each takes a call. Those that changed last are read. */
const MOST_INCIDENTS = 30;

export interface OpenIncident {
  issue: Issue;
  conversation: Conversation;
  links: BreakLink[];
}

/** Oldest first, from GitLab alone. A confidential one is never named, as on the dashboard. */
export async function readOpenIncidents({ gitlab, scope, config }: Context, viewer?: Viewer): Promise<OpenIncident[]> {
  const [home, identity, addresses] = await Promise.all([scope.home(), gitlab.accounts.identity(), scope.addresses()]);
  const found: OpenIncident[] = [];
  for (const type of new Set(['incident', ...config.incidents.types])) {
    for await (const issue of gitlab.issues.list(home.id, { type, state: 'opened', newestChangeFirst: true })) {
      if (found.length === MOST_INCIDENTS) break;
      if (issue.confidential || !mayOpen(viewer, 'issues', issue.url)) continue;
      if (!isMasterBroken(issue, config.incidents, identity)) continue;
      const discussions = await unlessDenied(gitlab.issues.discussions({ projectId: home.id, iid: issue.iid }));
      const conversation = readConversation(discussions ?? [], identity);
      const { breakLinks, posted, texts } = analysisRequestFor(home, issue, conversation, identity);
      const inTexts = texts.map((text) => findCiLinks(text, addresses)).find((links) => links.length > 0) ?? [];
      // The ids of pipelines and jobs are unique in all of GitLab, so no branch is needed.
      const link = (pipelineId: number, jobIds: number[] | null): BreakLink => ({
        ...{ projectId: 0, ref: '', apartFrom: [] },
        ...{ pipelineId, jobIds },
      });
      const links = [
        ...posted.map((each) => link(each.began.id, jobIdsOf(each))),
        ...inTexts.map(({ kind, id }) => (kind === 'job' ? link(0, [id]) : link(id, null))),
      ];
      found.push({ issue, conversation, links: breakLinks.length > 0 ? breakLinks : links });
    }
  }
  return found.sort((a, b) => a.issue.iid - b.issue.iid);
}

/** Diagnoses breaks as their incident's thread does, with what people have settled there. A stored search is used again. */
export async function diagnoseFor(
  context: Context,
  what: Partial<AnalysisRequest>,
  incident: OpenIncident | undefined,
  viewer?: Viewer,
): Promise<BreakDetail[]> {
  const corrections = incident && correctionsIn(incident.conversation);
  const found = await analyse(context, { ...FROM_SCRATCH, searchesAgain: false, corrections, ...what });
  const chosen = incident?.issue.labels.map((label) => causeOfLabel(context.scheme, label)).find(Boolean);
  const shown = viewer ? { ...found, ...judge({ ...found, breaks: readableBy(viewer, found.breaks) }) } : found;
  const analysis = chosen ? asChosen(shown, chosen, context.scheme) : shown;
  const bisections = incident?.conversation.thread?.record.bisections;
  return breakAnswers(context, { ...analysis, bisections }, incident?.issue.url);
}

/** A job may have failed downstream, in another project than the branch's or the suspects'. */
function readableBy(viewer: Viewer, breaks: Diagnosis[]): Diagnosis[] {
  return breaks
    .filter(({ symptoms }) => symptoms.every(({ project }) => mayReadLogs(viewer, project.id)))
    .map((each) => {
      const ofCode = [
        ...each.symptoms.map(({ project }) => `${project.url}/`),
        ...[...changesIn(each), each.regression?.range].flatMap((link) => link?.url ?? []),
      ];
      return ofCode.every((url) => mayOpen(viewer, 'code', url)) ? each : withoutChanges(each);
    });
}
