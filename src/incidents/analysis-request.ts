import type { AnalysisRequest } from '../diagnosis/gather/analysis-request.js';
import type { BotIdentity, Issue } from '../model/incident.js';
import type { Project } from '../model/pipeline.js';
import type { Conversation } from './conversation.js';
import { incidentMarkerOn } from './incident-marker.js';

export function analysisRequestFor(
  home: Project,
  issue: Issue,
  { thread, comments }: Conversation,
  identity: BotIdentity,
): Omit<AnalysisRequest, 'rereadsLogs' | 'searchesAgain' | 'followsBreaks' | 'decided' | 'readers'> {
  const breakLinks = incidentMarkerOn(issue, identity)?.breaks ?? [];
  return {
    incident: { projectId: home.id, iid: issue.iid, title: issue.title, createdAt: issue.createdAt },
    texts: [issue.description, comments.flatMap(({ internal, body }) => (internal ? [] : body)).join('\n')],
    breakLinks,
    // The bot's own incidents name each break that joins them.
    openUntil: breakLinks.length > 0 ? 0 : (issue.closed?.at ?? Number.MAX_SAFE_INTEGER),
    posted: thread?.record.breaks ?? [],
  };
}
