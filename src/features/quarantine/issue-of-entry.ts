import { findIssueLink } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { Readers } from '../../gitlab/readers.js';
import type { Issue, IssueRef } from '../../model/incident.js';
import type { Project } from '../../model/pipeline.js';
import type { Context } from '../context.js';

export interface LocatedIssue {
  ref: IssueRef;
  issue: Issue;
  project: Project;
}

/** Null unless it is an issue of a project that the bot works in. Anybody who edits the file can write any address. */
export async function issueAt({ gitlab, scope }: Context, address: string): Promise<LocatedIssue | null> {
  const link = findIssueLink(address, await scope.addresses());
  const project = link && (await scope.locate({ path: link.projectPath }));
  if (!project || typeof project === 'string') return null;
  const ref = { projectId: project.id, iid: link.iid };
  const issue = await unlessDenied(gitlab.issues.show(ref));
  return issue && { ref, issue, project };
}

export async function mayNameIssue(context: Context, readers: Readers[], address: string): Promise<boolean> {
  const found = await issueAt(context, address);
  if (!found) return false;
  for (const each of readers) if (!(await each.mayName(found.issue, found.project))) return false;
  return true;
}
