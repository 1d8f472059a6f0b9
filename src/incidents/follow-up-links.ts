import { findChangeLinks, findIssueLink } from '../gitlab/ci-links.js';
import type { FollowUpRecord } from '../history/incident-record.js';
import type { Note } from '../model/incident.js';

const MOST_LINKS = 10;
const CODE = /```[\s\S]*?```|`[^`\n]*`/g;
const ADDRESS = /https?:\/\/[^\s<>()[\]]*\w/g;
/** "Pipeline #12" means no issue, though GitLab links it to one. */
const ISSUE_REFERENCE =
  /(?<![\w./+&#-]|\b(?:pipeline|job|build|attempt|retry|run|step|shard) )([\w.+-]{1,255}(?:\/[\w.+-]{1,255}){0,20})?#(\d{1,15})\b/gi;

export type FollowUpLink = Pick<FollowUpRecord, 'kind' | 'projectPath' | 'iid' | 'linkedAt'>;

/** The issues and merge requests that the replies link to, by address or by reference, each once. */
export function followUpLinks(replies: Note[], homePath: string, bases: readonly string[]): FollowUpLink[] {
  const links = new Map<string, FollowUpLink>();
  for (const { body, createdAt } of replies) {
    for (const link of linksIn(body.replace(CODE, ' '), homePath, bases)) {
      const key = `${link.kind} ${link.projectPath.toLowerCase()} ${link.iid}`;
      if (!links.has(key)) links.set(key, { ...link, linkedAt: createdAt });
    }
  }
  return [...links.values()].slice(0, MOST_LINKS);
}

function linksIn(marked: string, homePath: string, bases: readonly string[]): Omit<FollowUpLink, 'linkedAt'>[] {
  // A link's text is no reference: `[#12](address)` may well lead to another project.
  const text = marked.replace(/\[[^\]\n]{0,500}\](?=\()/g, '[]');
  // As in GitLab, a project without its namespace is a neighbour of the incident's.
  const pathOf = (path?: string): string =>
    path?.includes('/') ? path : homePath.replace(/[^/]+$/, (own) => path ?? own);
  const issues = [
    ...(text.match(ADDRESS) ?? []).flatMap((address) => findIssueLink(address, bases) ?? []),
    ...[...text.replace(ADDRESS, ' ').matchAll(ISSUE_REFERENCE)].map(([, path, iid]) => ({
      projectPath: pathOf(path),
      iid: Number(iid),
    })),
  ];
  return [
    ...issues.map((issue) => ({ kind: 'issue' as const, ...issue })),
    ...findChangeLinks(text, bases).flatMap((link) =>
      'iid' in link
        ? [{ kind: 'merge_request' as const, projectPath: link.projectPath ?? homePath, iid: link.iid }]
        : [],
    ),
  ];
}
