import type { IssueQuery } from '../../gitlab/issues.js';
import type { Sources } from '../../history/sources.js';
import type { MarkerKind } from '../../markdown/marker.js';
import { possibleAuthors } from '../../model/incident.js';
import type { OurIssue } from '../our-issue.js';
import { ourMarkerOn } from '../selection.js';

/** The bot's own issues of a kind, oldest first. By author and marker, so neither a renaming nor a namesake misleads it. */
export async function ourIssues(
  { gitlab, scope }: Sources,
  kind: MarkerKind,
  query: Partial<IssueQuery>,
): Promise<OurIssue[]> {
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const found = new Map<number, OurIssue>();
  for (const author of possibleAuthors(identity)) {
    for await (const issue of gitlab.issues.list(home.id, { type: 'issue', ...query, author })) {
      const marker = ourMarkerOn(issue, identity);
      if (marker?.kind === kind)
        found.set(issue.iid, { ref: { projectId: home.id, iid: issue.iid }, issue, data: marker.data });
    }
  }
  return [...found.values()].sort((a, b) => a.issue.iid - b.issue.iid);
}
