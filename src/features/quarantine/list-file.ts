import { createHash } from 'node:crypto';
import { withMarker } from '../../markdown/marker.js';
import type { MergeRequest } from '../../model/change.js';
import { UsageError } from '../../model/errors.js';
import type { Project } from '../../model/pipeline.js';
import { branchNames, type RequestResult } from '../../publish/open-request.js';
import { QUARANTINE_FILE, type QuarantineEntry } from '../../quarantine/entry.js';
import { parseQuarantine } from '../../quarantine/file.js';
import type { Context } from '../context.js';
import type { RequestView } from './view.js';

/** A project's quarantine file at one commit. */
export interface ListFile {
  project: Project;
  ref: string;
  /** Null if there is none. */
  text: string | null;
  entries: QuarantineEntry[];
}

/** Null if it is malformed. */
export async function readListFile(
  { gitlab }: Context,
  project: Project,
  ref = project.defaultBranch ?? 'HEAD',
): Promise<ListFile | null> {
  const text = await gitlab.repository.file(project.id, QUARANTINE_FILE, ref);
  try {
    return { project, ref, text, entries: parseQuarantine(text ?? '') };
  } catch (error) {
    if (error instanceof UsageError) return null;
    throw error;
  }
}

/** The same for the same tests, whatever their errors. It is how a second try finds the first one's branch. */
export function idOfTests(entries: QuarantineEntry[]): string {
  const names = [...new Set(entries.map((entry) => `${entry.test}\0${entry.in ?? ''}`))].sort();
  return createHash('sha256').update(names.join('\n')).digest('hex').slice(0, 10);
}

export function branchFor({ config }: Context, entries: QuarantineEntry[], purpose: 'add' | 'release'): string {
  return config.quarantineBranch.replaceAll('{id}', (purpose === 'release' ? 'end-' : '') + idOfTests(entries));
}

/** In any state. Anybody can give a fork's branch the same name. */
export async function requestsFrom({ gitlab }: Context, project: Project, branch: string): Promise<MergeRequest[]> {
  const lists = branchNames(branch).map((name) => gitlab.repository.mergeRequests(project.id, { source_branch: name }));
  return (await Promise.all(lists)).flat().filter(({ fromFork }) => !fromFork);
}

/** Opens the merge request that edits the file. `by_hand` is a file that cannot be edited without harm to the rest. */
export async function proposeEdit(
  { writer, templates }: Context,
  { project, ref, text }: ListFile,
  { branch, edit, view }: { branch: string; edit: (text: string) => string; view: RequestView },
): Promise<RequestResult | { outcome: 'by_hand' }> {
  // Bytes that are not UTF-8 would be lost.
  if (text?.includes('\ufffd')) return { outcome: 'by_hand' };
  let after: string;
  try {
    after = edit(text ?? '');
  } catch (error) {
    if (error instanceof UsageError) return { outcome: 'by_hand' };
    throw error;
  }
  // A test's name stays out of the message, where GitLab obeys "[skip ci]" and "Closes #1".
  const message = view.release ? 'Release a test from quarantine' : 'Quarantine a flaky test';
  return writer.openRequest({
    projectId: project.id,
    sourceBranch: branch,
    targetBranch: ref,
    change: { path: QUARANTINE_FILE, before: text, after, message },
    title: templates.renderTitle('quarantine-title', view),
    description: withMarker('quarantine-request', {}, templates.render('quarantine-request', view)),
  });
}
