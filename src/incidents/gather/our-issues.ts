import type { Context } from '../../features/context.js';
import type { IssueQuery } from '../../gitlab/issues.js';
import type { Marker, MarkerKind } from '../../markdown/marker.js';
import type { Issue } from '../../model/incident.js';
import { ourMarkerOn } from '../selection.js';

export interface OurIssue {
  issue: Issue;
  data: Marker['data'];
}

/** The bot's own issues of a kind, oldest first. By author and marker, so neither a renaming nor a namesake misleads it. */
export async function ourIssues(
  { gitlab, scope }: Context,
  kind: MarkerKind,
  query: Partial<IssueQuery>,
): Promise<OurIssue[]> {
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const found = new Map<number, OurIssue>();
  for (const author of [identity.id, ...identity.former]) {
    for await (const issue of gitlab.issues.list(home.id, { type: 'issue', ...query, author })) {
      const marker = ourMarkerOn(issue, identity);
      if (marker?.kind === kind) found.set(issue.iid, { issue, data: marker.data });
    }
  }
  return [...found.values()].sort((a, b) => a.issue.iid - b.issue.iid);
}

/** Of issues that should be one, the one that people answered or else the first. Unanswered extras are discarded. */
export async function onlyOne({ scope, writer }: Context, doubles: OurIssue[]): Promise<OurIssue | undefined> {
  const [kept, ...extras] = doubles.toSorted((a, b) => Number(!a.issue.commentCount) - Number(!b.issue.commentCount));
  for (const { issue } of extras.filter((extra) => !extra.issue.commentCount && !extra.issue.closed)) {
    await writer.discardIssue({ projectId: (await scope.home()).id, iid: issue.iid });
  }
  return kept;
}
