import type { Config } from '../config/schema.js';
import type { Inquiry } from '../diagnosis/gather/inquiry.js';
import type { BotIdentity, Issue } from '../model/incident.js';
import type { Project } from '../model/pipeline.js';
import { Readers } from '../model/visibility.js';
import type { Conversation } from './conversation.js';
import { incidentMarkerOn } from './incident-marker.js';

export function inquiryAbout(
  home: Project,
  issue: Issue,
  { thread, comments }: Conversation,
  identity: BotIdentity,
  config: Config,
): Omit<Inquiry, 'afresh' | 'followsBreaks' | 'decided'> {
  const breakLinks = incidentMarkerOn(issue, identity)?.breaks ?? [];
  return {
    incident: { projectId: home.id, iid: issue.iid, title: issue.title, createdAt: issue.createdAt },
    texts: [issue.description, comments.map((comment) => comment.body).join('\n')],
    breakLinks,
    // The bot's own incidents name each break that joins them.
    openUntil: breakLinks.length > 0 ? 0 : (issue.closed?.at ?? Number.MAX_SAFE_INTEGER),
    posted: thread?.record.findings ?? [],
    readers: Readers.of(home, config, issue.confidential),
  };
}
