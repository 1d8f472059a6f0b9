import type { Config } from '../config/schema.js';
import type { Inquiry } from '../diagnosis/gather/analyse.js';
import type { Issue } from '../model/incident.js';
import type { Project } from '../model/pipeline.js';
import { Readers } from '../model/visibility.js';
import type { Conversation } from './conversation.js';

export function inquiryAbout(
  home: Project,
  issue: Issue,
  { thread, comments }: Conversation,
  config: Config,
): Omit<Inquiry, 'afresh' | 'lookAhead'> {
  return {
    incident: { projectId: home.id, iid: issue.iid },
    texts: [issue.description, comments.map((comment) => comment.body).join('\n')],
    posted: thread?.record.findings ?? [],
    readers: Readers.of(home, config, issue.confidential),
  };
}
