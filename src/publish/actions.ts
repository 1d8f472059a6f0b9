import type { HookSpec, LabelSpec } from '../gitlab/administration.js';
import type { IssueChange, NewIssue, NoteRef } from '../gitlab/issues.js';
import type { MergeRequestRef } from '../model/change.js';
import type { Issue, IssueRef } from '../model/incident.js';
import type { JobRef, Project } from '../model/pipeline.js';
import type { Writer } from './writer.js';

/** A change to make in GitLab, already put into words. */
export type Action =
  /** A dry run has no issue to go on with, and shows the `sequel` instead. */
  | { type: 'create-issue'; projectId: number; issue: NewIssue; sequel?: () => Promise<string> }
  | { type: 'edit-issue'; issue: IssueRef; change: IssueChange }
  | { type: 'discard-issue'; issue: IssueRef }
  | { type: 'edit-note'; issue: IssueRef; note: NoteRef; body: string }
  /** `ifOpen` takes its place at once, should GitLab post it as an open note. */
  | { type: 'post-internal-note'; issue: IssueRef; body: string; ifOpen: string }
  | { type: 'delete-note'; issue: IssueRef; note: NoteRef }
  | { type: 'save-merge-request-note'; request: MergeRequestRef; noteId: number | null; body: string }
  | { type: 'delete-merge-request-note'; request: MergeRequestRef; noteId: number }
  /** `cancel` is its pipeline, if that has not finished. */
  | { type: 'end-probe'; projectId: number; branch: string; cancel: number | null }
  | { type: 'retry-job'; job: JobRef }
  | { type: 'create-label'; projectId: number; label: LabelSpec }
  | { type: 'save-hook'; project: Project; hookId: number | null; hook: HookSpec };

/** Carries the actions out in order. Returns the issues that were created, which in a dry run is none. */
export async function publish(writer: Writer, actions: Action[]): Promise<Issue[]> {
  const created: Issue[] = [];
  for (const action of actions) {
    const issue = await carryOut(writer, action);
    if (issue) created.push(issue);
  }
  return created;
}

async function carryOut(writer: Writer, action: Action): Promise<Issue | null> {
  if (action.type === 'create-issue') return writer.createIssue(action.projectId, action.issue, action.sequel);
  if (action.type === 'edit-issue') await writer.editIssue(action.issue, action.change);
  else if (action.type === 'discard-issue') await writer.discardIssue(action.issue);
  else if (action.type === 'edit-note') await writer.editNote(action.issue, action.note, action.body);
  else if (action.type === 'post-internal-note')
    await writer.postInternalNote(action.issue, action.body, action.ifOpen);
  else if (action.type === 'delete-note') await writer.deleteNote(action.issue, action.note);
  else if (action.type === 'save-merge-request-note')
    await writer.saveMergeRequestNote(action.request, action.noteId, action.body);
  else if (action.type === 'delete-merge-request-note')
    await writer.deleteMergeRequestNote(action.request, action.noteId);
  else if (action.type === 'end-probe') await writer.endProbe(action.projectId, action.branch, action.cancel);
  else if (action.type === 'retry-job') await writer.retryJob(action.job, false);
  else if (action.type === 'create-label') await writer.createLabel(action.projectId, action.label);
  else await writer.saveHook(action.project, action.hookId, action.hook);
  return null;
}
